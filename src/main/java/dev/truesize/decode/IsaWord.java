package dev.truesize.decode;

import static java.util.stream.Collectors.joining;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import java.util.stream.Stream;

/**
 * One way in which Apple's runtime packs a class pointer, flags and a retain count into an object's first word. The
 * figures are those of objc4's {@code isa.h}.
 *
 * @param countBit where the retain count starts, just above the bit that says that it has overflowed
 */
record IsaWord(long classMask, long magicMask, long magic, boolean hasDestructorBit, int weakBit, int countBit) {
    private static final IsaWord X86_64 =
            new IsaWord(0x00007ffffffffff8L, 0x001f800000000001L, 0x001d800000000001L, true, 53, 56);
    private static final IsaWord ARM64 =
            new IsaWord(0x0000000ffffffff8L, 0x000003f000000001L, 0x000001a000000001L, true, 42, 45);
    // With pointer authentication the bits above the address hold a signature.
    private static final IsaWord ARM64E_MAC = new IsaWord(0x00007ffffffffff8L, 1, 1, false, 2, 56);
    private static final IsaWord ARM64E_PHONE = new IsaWord(0x0000000ffffffff8L, 1, 1, false, 2, 56);
    private static final IsaWord INDEXED = new IsaWord(0x0001fffcL, 0x001e0001L, 0x001c0001L, false, 22, 25);

    static String describe(long word, Target target) {
        if (!target.os().isApple() || (word & 1) == 0) {
            return "class 0x" + Long.toHexString(word) + ", a plain pointer";
        }
        IsaWord format =
                switch (target.arch()) {
                    case X86_64 -> X86_64;
                    case ARM64_32 -> INDEXED;
                    default -> target.os() == Os.MACOS ? ARM64E_MAC : ARM64.fits(word) ? ARM64 : ARM64E_PHONE;
                };
        if (!format.fits(word)) {
            return "0x" + Long.toHexString(word) + ", which is no isa on " + target
                    + "; check --target and the address";
        }
        return format.describe(word)
                + (target.arch() == Arch.ARM64 && X86_64.fits(word)
                        ? " (but it looks like x86_64's; check --target)"
                        : "");
    }

    private boolean fits(long word) {
        return (word & magicMask) == magic;
    }

    private String describe(long word) {
        long place = word & classMask;
        return Stream.of(
                        equals(INDEXED) ? "class number " + (place >> 2) : "class 0x" + Long.toHexString(place),
                        "nonpointer",
                        flag(word, 1, "has_assoc"),
                        hasDestructorBit ? flag(word, 2, "has_cxx_dtor") : "",
                        equals(INDEXED) ? flag(word, 21, "has_cxx_dtor") : "",
                        flag(word, weakBit, "weakly_referenced"),
                        flag(word, countBit - 1, "has_sidetable_rc"),
                        "extra_rc " + (word >>> countBit))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String flag(long word, int bit, String name) {
        return (word >>> bit & 1) == 1 ? name : "";
    }
}
