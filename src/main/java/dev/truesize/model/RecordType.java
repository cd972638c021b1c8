package dev.truesize.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A struct or a union.
 *
 * @param tag null for a record declared without one
 * @param stored the compiler's layout, where the model's rules do not reproduce it; null for any other record
 */
public record RecordType(
        Kind kind,
        @Nullable String tag,
        List<Field> fields,
        Attributes attributes,
        @Nullable Stored stored) implements CType {
    public RecordType {
        fields = List.copyOf(fields);
    }

    public RecordType(Kind kind, @Nullable String tag, List<Field> fields, Attributes attributes) {
        this(kind, tag, fields, attributes, null);
    }

    /** A layout as a compiler gave it, with an offset for each field. */
    public record Stored(long size, long align, List<Long> bitOffsets) {
        public Stored {
            bitOffsets = List.copyOf(bitOffsets);
        }
    }

    /** The keyword that introduces a record. */
    public enum Kind {
        STRUCT,
        UNION;

        public String keyword() {
            return this == STRUCT ? "struct" : "union";
        }
    }

    /**
     * What was asked of the record as a whole.
     *
     * @param pack the {@code #pragma pack} value in force, or {@link CType#NATURAL}
     * @param msStruct whether bit-fields follow {@code ms_struct} rules on a target that is not Microsoft's
     */
    public record Attributes(boolean packed, long aligned, long pack, boolean msStruct) {
        public static final Attributes NONE = new Attributes(false, NATURAL, NATURAL, false);
    }

    public boolean isUnion() {
        return kind == Kind.UNION;
    }

    public RecordType withFields(List<Field> replacement) {
        return new RecordType(kind, tag, replacement, attributes);
    }

    public RecordType withStored(Stored layout) {
        return new RecordType(kind, tag, fields, attributes, layout);
    }

    public RecordType withAttributes(Attributes replacement) {
        return new RecordType(kind, tag, fields, replacement);
    }
}
