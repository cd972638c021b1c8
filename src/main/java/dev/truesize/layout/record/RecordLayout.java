package dev.truesize.layout.record;

import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A record laid out for one target.
 *
 * @param requiredAlign under Microsoft's rules, the alignment that no packing can take away; otherwise 1
 * @param fields in declaration order
 * @param ofClass what C++ adds
 */
public record RecordLayout(
        RecordType record, long size, long align, long requiredAlign, List<FieldLayout> fields, ClassLayout ofClass) {
    /** Of a C record, which as a base class takes its whole size. */
    public RecordLayout(RecordType record, long size, long align, long requiredAlign, List<FieldLayout> fields) {
        this(
                record,
                size,
                align,
                requiredAlign,
                fields,
                new ClassLayout(List.of(), List.of(), size, size, align, Set.of()));
    }

    public RecordLayout {
        fields = List.copyOf(fields);
    }

    /** The end of the last bit that a member or a base takes up. */
    public long usedBitEnd() {
        return usedBitEnd(true);
    }

    /** The same for a {@code whole} object, or for a base, whose virtual bases lie elsewhere. */
    public long usedBitEnd(boolean whole) {
        long end = 0;
        for (FieldLayout field : fields) {
            end = Math.max(end, field.bitEnd());
        }
        for (BaseLayout base : ofClass.bases()) {
            end = Math.max(
                    end, base.size() > 0 && (whole || !base.virtual()) ? Sizes.bits(base.offset() + base.size()) : 0);
        }
        for (HiddenMember hidden : ofClass.hidden(whole)) {
            end = Math.max(end, Sizes.bits(hidden.offset() + hidden.size()));
        }
        return end;
    }

    /** These offsets as a compiler's, in a record of this size and alignment. */
    public RecordType.Stored asStored(long storedSize, long storedAlign) {
        return new RecordType.Stored(storedSize, storedAlign, bitOffsets(), baseOffsets(), ofClass.hidden());
    }

    public List<Long> bitOffsets() {
        List<Long> offsets = new ArrayList<>(fields.size());
        for (FieldLayout placed : fields) {
            offsets.add(placed.bitOffset());
        }
        return offsets;
    }

    public List<Long> baseOffsets() {
        return ofClass.bases().isEmpty()
                ? List.of()
                : ofClass.bases().stream().map(BaseLayout::offset).toList();
    }
}
