package dev.truesize;

import static dev.truesize.model.Sizes.bits;
import static java.util.Objects.requireNonNull;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A struct or union declared in Java. Laying it out needs no clang and no native code. Instances are immutable, so
 * each method returns a changed copy.
 *
 * {@snippet :
 * NativeRecord event = NativeRecord.struct("event").member("kind", NativeType.CHAR).member("when", NativeType.LONG);
 * GroupLayout onWindows = event.on("x86_64-windows").memoryLayout();
 * }
 */
public final class NativeRecord {
    private final RecordType shell;
    private final List<Member> members;

    private record Member(String name, NativeType type, OptionalInt width) {}

    private NativeRecord(RecordType shell, List<Member> members) {
        this.shell = shell;
        this.members = members;
    }

    /**
     * {@return a struct with no members yet}
     *
     * @param name its tag
     */
    public static NativeRecord struct(String name) {
        return empty(RecordType.Kind.STRUCT, name);
    }

    /**
     * {@return a union with no members yet}
     *
     * @param name its tag
     */
    public static NativeRecord union(String name) {
        return empty(RecordType.Kind.UNION, name);
    }

    /**
     * {@return this record with one more member}
     *
     * @param name the member's name, which no other may have
     * @param type its type
     */
    public NativeRecord member(String name, NativeType type) {
        return with(new Member(name, type, OptionalInt.empty()));
    }

    /**
     * {@return this record with one more bit-field}
     *
     * @param name the member's name; empty for an unnamed bit-field
     * @param type an integer type
     * @param width in bits; 0 only for an unnamed one
     */
    public NativeRecord bitField(String name, NativeType type, int width) {
        if (width < (name.isEmpty() ? 0 : 1)) {
            throw new IllegalArgumentException("the bit-field '" + name + "' cannot have width " + width);
        }
        return with(new Member(name, type, OptionalInt.of(width)));
    }

    /** {@return this record with {@code __attribute__((packed))}} */
    public NativeRecord packed() {
        return with(true, shell.attributes().aligned(), shell.attributes().pack());
    }

    /**
     * {@return this record under {@code #pragma pack}}
     *
     * @param limit the greatest alignment of a member, a power of two
     */
    public NativeRecord pack(int limit) {
        return with(shell.attributes().packed(), shell.attributes().aligned(), powerOfTwo(limit));
    }

    /**
     * {@return this record with {@code __attribute__((aligned))}}
     *
     * @param alignment a power of two
     */
    public NativeRecord aligned(int alignment) {
        return with(
                shell.attributes().packed(),
                powerOfTwo(alignment),
                shell.attributes().pack());
    }

    /** {@return this record as the type of another's member} */
    public NativeType asType() {
        return new NativeType(this::resolve);
    }

    /**
     * {@return this record as it lies in memory on a target}
     *
     * @param target such as {@code "arm64-macos"}, or a clang triple
     * @throws IllegalArgumentException if the target is unknown, or the record is not valid C there
     */
    public NativeLayout on(String target) {
        Target resolved = Targets.named(target);
        String name = CSyntax.spell(shell);
        return new NativeLayout(NamedRecord.of(name, resolve(resolved), new Location(name, 0)), Abi.of(resolved));
    }

    private RecordType resolve(Target target) {
        RecordType.Attributes asked = shell.attributes();
        return shell.withFields(
                        members.stream().map(member -> field(member, target)).toList())
                .withAttributes(new RecordType.Attributes(
                        asked.packed(), asked.aligned(), asked.pack(), target.defaultsToMsStruct()));
    }

    private static Field field(Member member, Target target) {
        CType type = member.type().on(target);
        Field field = Field.of(member.name().isEmpty() ? null : member.name(), type);
        if (member.width().isEmpty()) {
            return field;
        }
        int width = member.width().getAsInt();
        if (!(type instanceof Scalar scalar)
                || scalar.kind() == Scalar.Kind.FLOATING
                || width
                        > (scalar == Scalar.BOOL
                                ? 1
                                : bits(target.shapeOf(scalar).size()))) {
            throw new IllegalArgumentException("on %s, %s cannot hold the bit-field '%s' of width %s"
                    .formatted(target, field.typeName(), member.name(), width));
        }
        return field.withBitWidth(width);
    }

    private static NativeRecord empty(RecordType.Kind kind, String name) {
        return new NativeRecord(
                new RecordType(kind, requireNonNull(name), List.of(), RecordType.Attributes.NONE), List.of());
    }

    private NativeRecord with(Member added) {
        if (added.name().isEmpty()
                ? added.width().isEmpty()
                : members.stream().anyMatch(member -> member.name().equals(added.name()))) {
            throw new IllegalArgumentException("a member needs a name of its own, and '" + added.name() + "' is none");
        }
        return new NativeRecord(
                shell, Stream.concat(members.stream(), Stream.of(added)).toList());
    }

    private NativeRecord with(boolean packed, long aligned, long pack) {
        return new NativeRecord(shell.withAttributes(new RecordType.Attributes(packed, aligned, pack, false)), members);
    }

    private static long powerOfTwo(int value) {
        if (value <= 0 || Integer.bitCount(value) != 1) {
            throw new IllegalArgumentException(value + " is not a power of two");
        }
        return value;
    }
}
