package dev.truesize.target;

import dev.truesize.model.Scalar;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A platform that code is compiled for. Its quirks are named questions, which the layout rules ask.
 *
 * @param triple clang's name for it
 * @param defaultAllocator the profile assumed when the target cannot be probed; null where none is known
 */
public record Target(
        Arch arch,
        Os os,
        String triple,
        Shape longDouble,
        long maxVectorAlign,
        BitFieldRules bitFields,
        @Nullable String defaultAllocator) {
    /** The shortest cache line of any target, in bytes, and the one that most source assumes. */
    public static final int COMMON_CACHE_LINE = 64;

    /** How a bit-field's declared type bears on alignment, outside Microsoft's rules. */
    public enum BitFieldRules {
        /** Only a named bit-field aligns the record. */
        SYSTEM_V,
        /** An unnamed one does too. */
        AAPCS,
        /** The type is ignored, but a zero-width bit-field aligns to at least 4. */
        APCS
    }

    public String name() {
        return arch.label() + "-" + os.name().toLowerCase(Locale.ROOT);
    }

    public int pointerSize() {
        return arch.pointerSize();
    }

    public Shape shapeOf(Scalar scalar) {
        return switch (scalar) {
            case BOOL, SIGNED_CHAR, UNSIGNED_CHAR -> Shape.natural(1);
            case SHORT, UNSIGNED_SHORT, HALF, BFLOAT16 -> Shape.natural(2);
            case INT, UNSIGNED_INT, FLOAT -> Shape.natural(4);
            case LONG, UNSIGNED_LONG -> Shape.natural(os.isWindows() ? 4 : pointerSize());
            case LONG_LONG, UNSIGNED_LONG_LONG, DOUBLE -> new Shape(8, arch == Arch.I386 && !os.isWindows() ? 4 : 8);
            case INT128, UNSIGNED_INT128, FLOAT128 -> new Shape(16, arch == Arch.S390X ? 8 : 16);
            case LONG_DOUBLE -> longDouble;
        };
    }

    /** False for the target of a binary whose rules the model lacks. */
    public boolean isKnown() {
        return os != Os.OTHER;
    }

    /** Whether a released GCC builds for it. */
    public boolean hasGcc() {
        return os.isLinux() || os == Os.FREEBSD || (os == Os.MINGW && arch.isIntel());
    }

    public boolean usesMicrosoftLayout() {
        return os == Os.WINDOWS;
    }

    /** Whether every record follows {@code ms_struct} unless it says otherwise. */
    public boolean defaultsToMsStruct() {
        return os == Os.MINGW;
    }

    /** Whether the widest vector register that the flags allow limits the alignment of vectors. */
    public boolean alignsVectorsToRegisters() {
        return os.isApple() && arch == Arch.X86_64;
    }

    /** Whether "plain old data", whose tail padding is never reused, means what it does in C++11 and not C++03. */
    public boolean takesPodFromCpp11() {
        return os.isApple() && arch != Arch.X86_64;
    }

    /**
     * Whether, as in clang before 16, {@code = default} or a move assignment makes a class no POD, and {@code packed} reaches
     * a member that is none. Apple keeps its ABI so.
     */
    public boolean keepsOldPodRules() {
        return os.isApple();
    }

    public boolean hasInt128() {
        return arch != Arch.I386 && arch != Arch.ARMV7;
    }

    public boolean passesVariadicFloatsAsIntegers() {
        return arch == Arch.ARMV7
                || arch == Arch.RISCV64
                || arch == Arch.PPC64LE
                || (os.isWindows() && arch != Arch.I386);
    }

    public boolean isBigEndian() {
        return arch.isBigEndian();
    }

    public int cacheLineSize() {
        return arch == Arch.S390X
                ? 256
                : arch == Arch.PPC64LE || (os.isApple() && arch == Arch.ARM64) ? 128 : COMMON_CACHE_LINE;
    }

    /** The address space, or less where an offset in bits would no longer fit a {@code long}. */
    public long maxObjectSize() {
        return pointerSize() == 4 ? 0xffff_ffffL : (1L << 60) - 1;
    }

    /** Written out, as the generated methods cost a short run a tenth of its time to link. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Target target && arch == target.arch && os == target.os;
    }

    @Override
    public int hashCode() {
        return 31 * arch.hashCode() + os.hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
