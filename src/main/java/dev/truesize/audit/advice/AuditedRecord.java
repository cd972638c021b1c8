package dev.truesize.audit.advice;

import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A struct or union on one target.
 *
 * @param definitions finds the declaration of a member's record type, if it was read too
 */
public record AuditedRecord(
        Prediction prediction, NamedRecord record, Function<CType, Optional<NamedRecord>> definitions)
        implements AuditedType {
    @Override
    public List<String> names() {
        return record.names();
    }

    @Override
    public String name() {
        return record.name();
    }

    @Override
    public Caveats caveats() {
        return record.caveats();
    }

    @Override
    public Location location() {
        return record.location();
    }

    @Override
    public List<FieldLayout> members() {
        return layout().fields();
    }

    @Override
    public long size() {
        return layout().size();
    }

    @Override
    public OptionalLong request() {
        return OptionalLong.of(size());
    }

    @Override
    public long memberBytes() {
        LongStream widths = members().stream().mapToLong(FieldLayout::bitSize);
        return bytesFor(record.record().isUnion() ? widths.max().orElse(0) : widths.sum())
                + layout().ofClass().bases().stream()
                        .mapToLong(BaseLayout::size)
                        .sum()
                + layout().ofClass().hidden().stream()
                        .mapToLong(HiddenMember::size)
                        .sum();
    }

    @Override
    public long largestSizeIn(long block) {
        return block & -layout().align();
    }

    @Override
    public long requestFor(long size) {
        return size;
    }

    @Override
    public AuditedRecord reordered(List<Integer> order) {
        return withRecord(record.record()
                .withFields(order.stream().map(record.record().fields()::get).toList()));
    }

    AuditedRecord withRecord(RecordType changed) {
        return new AuditedRecord(prediction, record.withType(record.type().withInnermost(changed)), definitions);
    }

    @Override
    public boolean isOpenEnded() {
        return isOpenEnded(record.type());
    }

    private static boolean isOpenEnded(CType type, Set<RecordType> seen) {
        return switch (type.unaliased()) {
            case CType.ArrayOf array -> array.length() == 0;
            case RecordType inner
            when seen.add(inner) ->
                inner.fields().reversed().stream()
                        .limit(inner.isUnion() ? Long.MAX_VALUE : 1)
                        .anyMatch(field -> isOpenEnded(field.type(), seen));
            default -> false;
        };
    }

    /** Whether data goes on past the end of a member of this type. */
    static boolean isOpenEnded(CType type) {
        return isOpenEnded(type, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    /** A {@code #pragma pack} that lowers no alignment, as in most of Windows' headers, does not count. */
    boolean isPacked() {
        return record.record().attributes().packed()
                || members().stream().anyMatch(member -> member.alignment().source() == Alignment.Source.PRAGMA_PACK);
    }

    OrderProblem problem() {
        return OrderProblem.ofMembers(
                Placer.of(record.record(), prediction.layouts()), members(), leastAlignment(), Placer::size);
    }

    /** Under Microsoft's rules a bit-field that shares a unit adds no alignment, so there the order has a say in it. */
    private long leastAlignment() {
        RecordType type = record.record();
        if (!target().usesMicrosoftLayout() && !prediction.layouts().abi().followsMsStruct(type.attributes())) {
            // To GCC a bit-field of a whole integer's width is more aligned in some places than in others.
            if (!prediction.layouts().abi().isGcc() || type.fields().stream().noneMatch(Field::isBitField)) {
                return layout().align();
            }
        }
        long withoutBits = prediction
                .layouts()
                .ofCandidate(type.withFields(type.fields().stream()
                        .filter(field -> !field.isBitField())
                        .toList()))
                .align();
        return prediction.layouts().abi().isGcc()
                ? withoutBits
                : Math.max(
                        withoutBits,
                        members().stream()
                                .filter(member -> member.field().isBitField() && member.bitSize() > 0)
                                .mapToLong(member -> member.alignment().bytes())
                                .min()
                                .orElse(1));
    }

    private RecordLayout layout() {
        return prediction.layouts().of(record);
    }
}
