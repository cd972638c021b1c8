package dev.truesize.layout;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A record at the offsets that a compiler gave it, by no rule of the model. */
final class StoredLayout {
    private StoredLayout() {}

    static RecordLayout of(RecordType record, RecordType.Stored stored, Layouts layouts) {
        List<FieldLayout> placed = new ArrayList<>();
        for (int i = 0; i < record.fields().size(); i++) {
            Field field = record.fields().get(i);
            long bitOffset = stored.bitOffsets().get(i);
            Shape shape = layouts.shapeOf(field.type());
            long bitSize = field.isBitField()
                    ? field.bitWidth().getAsInt()
                    : bits(layouts.cpp().roomOf(field));
            // A member is only as aligned as its type, its offset and its record all allow.
            long align = Long.lowestOneBit(shape.align() | bitOffset / Byte.SIZE | stored.align());
            placed.add(new FieldLayout(
                    field, bitOffset, bitSize, new Alignment(align, Alignment.Source.TYPE), Placement.STORED));
        }
        List<BaseLayout> bases = new ArrayList<>();
        List<CppClass.Base> declared =
                stored.baseOffsets().isEmpty() ? List.of() : record.asClass().placedBases();
        for (int i = 0; i < stored.baseOffsets().size(); i++) {
            CppClass.Base base = declared.get(i);
            long offset = stored.baseOffsets().get(i);
            // Without rules it is unknown whether a base's tail padding is reused, so a base ends with its last data.
            long size = Sizes.bytesFor(layouts.of(base.type()).usedBitEnd(false));
            boolean insideOther = base.virtual()
                    && bases.stream()
                            .anyMatch(other -> other.offset() <= offset && offset < other.offset() + other.size());
            bases.add(new BaseLayout(
                    base.type(), base.virtual(), offset, insideOther ? 0 : size, BaseLayout.Rule.STORED));
        }
        return new RecordLayout(
                record,
                stored.size(),
                stored.align(),
                1,
                placed,
                new ClassLayout(bases, stored.hidden(), stored.size(), stored.size(), stored.align(), Set.of()));
    }
}
