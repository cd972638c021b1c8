package dev.truesize.layout;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import java.util.IdentityHashMap;
import java.util.List;

/** Counts the bits of a type that hold no data, at any depth. A union counts its fullest member. */
final class Padding {
    private final Layouts layouts;

    /** The data in each record, without that of its virtual bases. */
    private final IdentityHashMap<RecordType, Long> known = new IdentityHashMap<>();

    Padding(Layouts layouts) {
        this.layouts = layouts;
    }

    long bitsIn(CType type) {
        return type.innermost() instanceof RecordType
                ? Math.max(0, Sizes.bits(layouts.shapeOf(type).size()) - dataIn(type))
                : 0;
    }

    private long dataIn(CType type) {
        long size = layouts.shapeOf(type).size();
        if (!(type.innermost() instanceof RecordType record) || size == 0) {
            return Sizes.bits(size);
        }
        RecordLayout layout = layouts.of(record);
        long data = ownData(record)
                + sizeOf(layout.ofClass().hidden(true))
                - sizeOf(layout.ofClass().hidden(false));
        for (BaseLayout base : layout.ofClass().bases()) {
            data += base.virtual() && base.size() > 0 && base.rule() != BaseLayout.Rule.PRIMARY
                    ? ownData(base.type())
                    : 0;
        }
        return layout.size() == 0 ? 0 : data * (size / layout.size());
    }

    private long ownData(RecordType record) {
        Long data = known.get(record);
        if (data == null) {
            RecordLayout layout = layouts.of(record);
            long sum = sizeOf(layout.ofClass().hidden(false));
            for (BaseLayout base : layout.ofClass().bases()) {
                sum += !base.virtual() || base.rule() == BaseLayout.Rule.PRIMARY ? ownData(base.type()) : 0;
            }
            for (FieldLayout placed : layout.fields()) {
                Field field = placed.field();
                long bits = field.isFiller() ? 0 : field.isBitField() ? placed.bitSize() : dataIn(field.type());
                sum = record.isUnion() ? Math.max(sum, bits) : sum + bits;
            }
            data = sum;
            known.put(record, data);
        }
        return data;
    }

    private static long sizeOf(List<HiddenMember> hidden) {
        return hidden.isEmpty()
                ? 0
                : Sizes.bits(hidden.stream().mapToLong(HiddenMember::size).sum());
    }
}
