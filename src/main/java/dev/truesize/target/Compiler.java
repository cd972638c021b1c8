package dev.truesize.target;

/**
 * The compiler whose rules the model follows.
 *
 * @param version its major version, by its maker's own numbering; 0 where no compiler is involved
 * @param alignsWideBitIntTo16 whether on arm64 a {@code _BitInt} of more than 64 bits is aligned to 16, as from LLVM 19,
 *     and not to 8. Apple numbers its versions itself, so the compiler is asked
 */
public record Compiler(Family family, int version, boolean alignsWideBitIntTo16) {
    /** For declarations that come from no compiler. */
    public static final Compiler CURRENT_CLANG = clang(0);

    /** The makers of compilers. */
    public enum Family {
        CLANG
    }

    /** A clang that has today's rules. */
    public static Compiler clang(int version) {
        return new Compiler(Family.CLANG, version, true);
    }

    public Compiler withWideBitIntAlignedTo16(boolean aligned) {
        return new Compiler(family, version, aligned);
    }
}
