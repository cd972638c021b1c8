package dev.truesize.profile;

import dev.truesize.heap.Bits;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Scalar;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change to some members that the values of one run would have allowed.
 *
 * @param members their positions in the type
 * @param replacement what takes their place; null if they go
 */
record Narrowing(List<Integer> members, @Nullable Field replacement, long savedBytes, String reason) {
    private static final Map<Long, Scalar> UNSIGNED =
            Map.of(8L, Scalar.UNSIGNED_CHAR, 16L, Scalar.UNSIGNED_SHORT, 32L, Scalar.UNSIGNED_INT);

    /** A negative value sets a member's top bit, so only members that were never negative are narrowed. */
    static List<Narrowing> of(LaidOutType type, Bits bits) {
        List<FieldLayout> members = type.members();
        List<Integer> plain = IntStream.range(0, members.size())
                .filter(i -> !members.get(i).field().isBitField()
                        && !members.get(i).field().isVolatile())
                .boxed()
                .toList();
        List<Integer> flags =
                plain.stream().filter(i -> isFlag(members.get(i), bits)).toList();
        List<Narrowing> found = new ArrayList<>();
        if (flags.size() > 1) {
            found.add(ofFlags(flags, members));
        }
        plain.stream()
                .filter(i -> flags.size() <= 1 || !flags.contains(i))
                .forEach(i -> ofMember(i, members.get(i), bits).ifPresent(found::add));
        return found;
    }

    static boolean isInteger(Field field) {
        return field.type().unaliased() instanceof CType.EnumType
                || (field.type().unaliased() instanceof Scalar scalar && scalar.kind() != Scalar.Kind.FLOATING);
    }

    private static boolean isFlag(FieldLayout member, Bits bits) {
        return member.field().type().unaliased() == Scalar.BOOL
                || (member.field().type().unaliased() instanceof Scalar
                        && isInteger(member.field())
                        && bits.usedIn(member.bitOffset(), member.bitSize()) == 1);
    }

    private static Narrowing ofFlags(List<Integer> flags, List<FieldLayout> members) {
        List<String> names =
                flags.stream().map(i -> members.get(i).field().label()).toList();
        long bytes = Math.ceilDiv(flags.size(), Byte.SIZE);
        return new Narrowing(
                flags,
                Field.of(String.join(", ", names), CType.ArrayOf.sized(Scalar.UNSIGNED_CHAR, bytes)),
                flags.stream().mapToLong(i -> members.get(i).byteSize()).sum() - bytes,
                String.join(", ", names) + " were only 0 or 1 and could share "
                        + (bytes == 1 ? "a byte" : bytes + " bytes"));
    }

    private static Optional<Narrowing> ofMember(int position, FieldLayout member, Bits bits) {
        Field field = member.field();
        long used = bits.usedIn(member.bitOffset(), member.bitSize());
        if (field.type().unaliased() == CType.Pointer.PLAIN && used == 0) {
            return Optional.of(new Narrowing(
                    List.of(position), null, member.byteSize(), field.label() + " was always null and could go"));
        }
        long width = Math.max(Byte.SIZE, Long.highestOneBit(Math.max(1, 2 * used - 1)));
        Scalar narrower = UNSIGNED.get(width);
        if (!isInteger(field) || narrower == null || width >= member.bitSize()) {
            return Optional.empty();
        }
        String name = (field.type().unaliased() instanceof CType.EnumType ? "the enum " : "") + field.label();
        return Optional.of(new Narrowing(
                List.of(position),
                field.withType(narrower),
                member.byteSize() - width / Byte.SIZE,
                name + (used == 0 ? " was always 0" : " never passed " + Words.number((1L << width) - 1))
                        + " and could be a uint" + width + "_t"));
    }

    static LaidOutType apply(List<Narrowing> changes, LaidOutType type) {
        List<@Nullable Field> fields =
                new ArrayList<>(type.members().stream().map(FieldLayout::field).toList());
        for (Narrowing change : changes) {
            change.members().forEach(position -> fields.set(position, null));
            fields.set(change.members().getFirst(), change.replacement());
        }
        return type.withMembers(fields.stream().flatMap(Stream::ofNullable).toList());
    }
}
