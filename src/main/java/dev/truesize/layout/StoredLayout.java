package dev.truesize.layout;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.List;

/** A record at the offsets that a compiler gave it, by no rule of the model. */
final class StoredLayout {
    private StoredLayout() {}

    static RecordLayout of(RecordType record, RecordType.Stored stored, Layouts layouts) {
        List<FieldLayout> placed = new ArrayList<>();
        for (int i = 0; i < record.fields().size(); i++) {
            Field field = record.fields().get(i);
            long bitOffset = stored.bitOffsets().get(i);
            Shape shape = layouts.shapeOf(field.type());
            long bitSize =
                    field.isBitField() ? field.bitWidth().getAsInt() : field.sharesAddress() ? 0 : bits(shape.size());
            // A member is only as aligned as its type, its offset and its record all allow.
            long align = Long.lowestOneBit(shape.align() | bitOffset / Byte.SIZE | stored.align());
            placed.add(new FieldLayout(
                    field, bitOffset, bitSize, new Alignment(align, Alignment.Source.TYPE), Placement.STORED));
        }
        return new RecordLayout(record, stored.size(), stored.align(), 1, placed);
    }
}
