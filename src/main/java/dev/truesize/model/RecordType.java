package dev.truesize.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A struct, a union or a C++ class.
 *
 * @param tag null for a record declared without one
 * @param stored the compiler's layout, where the model's rules do not reproduce it; null for any other record
 * @param cpp null for a record that C could declare
 */
public record RecordType(
        Kind kind,
        @Nullable String tag,
        List<Field> fields,
        Attributes attributes,
        @Nullable CppClass cpp,
        @Nullable Stored stored)
        implements CType {
    public RecordType {
        fields = List.copyOf(fields);
    }

    public RecordType(Kind kind, @Nullable String tag, List<Field> fields, Attributes attributes) {
        this(kind, tag, fields, attributes, null, null);
    }

    /**
     * A layout as a compiler gave it.
     *
     * @param bitOffsets one for each field
     * @param baseOffsets in bytes, in the order of {@link CppClass#placedBases}; those of virtual bases may be missing
     */
    public record Stored(
            long size, long align, List<Long> bitOffsets, List<Long> baseOffsets, List<HiddenMember> hidden) {
        public Stored {
            bitOffsets = List.copyOf(bitOffsets);
            baseOffsets = List.copyOf(baseOffsets);
            hidden = List.copyOf(hidden);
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
     * @param aligned the strictest alignment that it asks for
     * @param lastAligned the last one, where it asks for several
     * @param gccStruct whether GCC would not follow {@code ms_struct} here, though this clang does
     */
    public record Attributes(
            boolean packed, long aligned, long lastAligned, long pack, boolean msStruct, boolean gccStruct) {
        public static final Attributes NONE = new Attributes(false, NATURAL, NATURAL, false);

        public Attributes(boolean packed, long aligned, long pack, boolean msStruct) {
            this(packed, aligned, aligned, pack, msStruct, false);
        }

        public Attributes withPacking(boolean isPacked, long packValue) {
            return new Attributes(isPacked, aligned, lastAligned, packValue, msStruct, gccStruct);
        }
    }

    public boolean isUnion() {
        return kind == Kind.UNION;
    }

    public String keyword() {
        return asClass().classKey() ? "class" : kind.keyword();
    }

    /** To C++, a C struct is a class with nothing added. */
    public CppClass asClass() {
        return cpp == null ? CppClass.PLAIN : cpp;
    }

    /** Whether it is a C++ struct that declares nothing at all. It takes one byte, or as many as it is aligned to. */
    public boolean isBareClass() {
        return cpp != null && cpp.isPlain() && fields.isEmpty() && stored == null;
    }

    public RecordType withFields(List<Field> replacement) {
        return new RecordType(kind, tag, replacement, attributes, cpp, null);
    }

    public RecordType withStored(Stored layout) {
        return new RecordType(kind, tag, fields, attributes, cpp, layout);
    }

    public RecordType withAttributes(Attributes replacement) {
        return new RecordType(kind, tag, fields, replacement, cpp, null);
    }

    public RecordType withCpp(@Nullable CppClass replacement) {
        return new RecordType(kind, tag, fields, attributes, replacement, null);
    }

    /** Whether both stand for one declaration. Two classes with the same members are still two classes. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isSameAs(RecordType other) {
        return this == other;
    }
}
