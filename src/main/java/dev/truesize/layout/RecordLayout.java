package dev.truesize.layout;

import dev.truesize.model.RecordType;
import java.util.List;

/**
 * A record laid out for one target.
 *
 * @param requiredAlign under Microsoft's rules, the alignment that no packing can take away; otherwise 1
 * @param fields in declaration order
 */
public record RecordLayout(RecordType record, long size, long align, long requiredAlign, List<FieldLayout> fields) {
    public RecordLayout {
        fields = List.copyOf(fields);
    }

    /** The end of the last bit that a member takes up. */
    public long usedBitEnd() {
        long end = 0;
        for (FieldLayout field : fields) {
            end = Math.max(end, field.bitEnd());
        }
        return end;
    }
}
