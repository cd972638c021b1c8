package dev.truesize.model;

/** Bytes of an object that no declaration names. The offset and the size are in bytes. */
public record HiddenMember(Kind kind, long offset, long size) {
    /** What the bytes hold. */
    public enum Kind {
        VTABLE_POINTER("vtable pointer"),
        /** Microsoft's pointer to the table of where the virtual bases are. */
        VBTABLE_POINTER("vbtable pointer"),
        /** Microsoft's correction for virtual calls into a virtual base while the object is under construction. */
        VTORDISP("vtordisp"),
        /** Debug information gives no constant offset for a virtual base. */
        VIRTUAL_BASES("virtual bases"),
        /** The inside of a type that the debug information names, but does not describe. */
        UNDESCRIBED("not described"),
        /** The alternatives of an enum with data, as Rust has. */
        VARIANTS("variants, not read"),
        /** What tells the cases of a Swift enum apart, where its payloads have no room for that. */
        ENUM_TAG("tag");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public boolean isPointer() {
            return this == VTABLE_POINTER || this == VBTABLE_POINTER;
        }

        /** Whether there may be padding in it that no figure counts. */
        public boolean hidesPadding() {
            return this == UNDESCRIBED || this == VARIANTS;
        }

        public String label() {
            return label;
        }
    }

    public HiddenMember movedBy(long bytes) {
        return new HiddenMember(kind, offset + bytes, size);
    }
}
