package dev.truesize.target;

import java.util.Arrays;
import java.util.Locale;

/** An instruction set, with what it decides of a layout and the names that other tools know it by. */
@SuppressWarnings("ImmutableEnumChecker") // Names is a record of strings.
public enum Arch {
    ARM64(8, 16, 16, 183, new Names("aarch64", "arm64", "aarch64", "aarch64", "__aarch64__", "arm64e")),
    X86_64(8, 8, 16, 62, new Names("x86_64", "amd64", "x86", "amd64", "__x86_64__", "x64 x86_64h")),
    I386(4, 4, 8, 3, new Names("i386", "i386", "x86", "i386", "__i386__", "i486 i586 i686 x86")),
    ARMV7(4, 8, 8, 40, new Names("arm", "armhf", "arm", "arm", "__arm__", "armv7a armv7l")),
    ARM64_32(4, 16, 16, 0, new Names("", "", "", "arm64_32", "__aarch64__", "aarch64_32")),
    RISCV64(8, 8, 16, 243, new Names("riscv64", "riscv64", "riscv", "riscv64", "__riscv", "riscv64gc")),
    PPC64LE(8, 8, 16, 21, new Names("ppc64le", "ppc64el", "powerpc", "ppc64le", "__powerpc64__", "powerpc64le")),
    S390X(8, 8, 16, 22, new Names("s390x", "s390x", "s390x", "s390x", "__s390x__", "")),

    // For a binary of any other processor, of which only the word size and the byte order are known.
    OTHER32LE(4),
    OTHER32BE(4),
    OTHER64LE(8),
    OTHER64BE(8);

    private final int pointerSize;
    private final int maxBitIntAlign;
    private final int maxAtomicSize;
    private final int elfMachine;
    private final Names names;

    /**
     * An architecture's name to qemu, to Debian, to zig's headers and to the JVM.
     *
     * @param macro what its compilers define
     * @param synonyms any more, with spaces between them
     */
    public record Names(String qemu, String debian, String zig, String jvm, String macro, String synonyms) {}

    Arch(int pointerSize, int maxBitIntAlign, int maxAtomicSize, int elfMachine, Names names) {
        this.pointerSize = pointerSize;
        this.maxBitIntAlign = maxBitIntAlign;
        this.maxAtomicSize = maxAtomicSize;
        this.elfMachine = elfMachine;
        this.names = names;
    }

    Arch(int pointerSize) {
        this(pointerSize, pointerSize, pointerSize, 0, new Names("", "", "", "", "", ""));
    }

    /** The architecture of an ELF file with this header. */
    public static Arch ofElf(int machine, int pointerSize, boolean bigEndian) {
        return Arrays.stream(values())
                .filter(arch -> arch.pointerSize == pointerSize && arch.isBigEndian() == bigEndian)
                .filter(arch -> !arch.isKnown() || (machine != 0 && arch.elfMachine == machine))
                .findFirst()
                .orElseThrow();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Names names() {
        return names;
    }

    /** Whether this word of a triple, in lower case, stands for this architecture. */
    public boolean goesBy(String word) {
        return !word.isEmpty()
                && (word.equals(label())
                        || word.equals(names.qemu)
                        || word.equals(names.debian)
                        || (" " + names.synonyms + " ").contains(" " + word + " "));
    }

    public boolean isKnown() {
        return compareTo(OTHER32LE) < 0;
    }

    public int pointerSize() {
        return pointerSize;
    }

    public int maxBitIntAlign() {
        return maxBitIntAlign;
    }

    /** The largest value that {@code _Atomic} pads to a power of two. */
    public int maxAtomicSize() {
        return maxAtomicSize;
    }

    /** The alignment of its widest scalar, or vector register without any flag. GCC calls it the biggest alignment. */
    public int biggestAlign() {
        return this == ARMV7 || this == S390X ? 8 : 16;
    }

    public boolean isIntel() {
        return this == X86_64 || this == I386;
    }

    public boolean isBigEndian() {
        return this == S390X || this == OTHER32BE || this == OTHER64BE;
    }
}
