package dev.truesize.read.binary.dwarf.unit;

/** What a unit was written in, as far as that decides the rules of its types. */
public enum SourceLanguage {
    /** Also Objective-C and assembly. */
    C,
    CPP,
    /** Rust, Go and any other whose compiler orders fields as it likes. */
    OTHER,
    /** A unit of types that others share may not say. */
    UNSTATED;

    static final int ASSEMBLY = 0x8001;

    static SourceLanguage of(long code) {
        return switch ((int) code) {
            case 0 -> UNSTATED;
            case 0x01, 0x02, 0x0c, 0x10, 0x1d, 0x2c, 0x3e, ASSEMBLY -> C;
            case 0x04, 0x11, 0x19, 0x1a, 0x21, 0x2a, 0x2b, 0x3a -> CPP;
            default -> OTHER;
        };
    }
}
