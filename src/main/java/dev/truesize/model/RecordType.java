package dev.truesize.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A struct or a union.
 *
 * @param tag null for a record declared without one
 */
public record RecordType(Kind kind, @Nullable String tag, List<Field> fields, Attributes attributes) implements CType {
    public RecordType {
        fields = List.copyOf(fields);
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

    public RecordType withAttributes(Attributes replacement) {
        return new RecordType(kind, tag, fields, replacement);
    }
}
