package dev.truesize.target;

import dev.truesize.model.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The compiler whose rules the model follows.
 *
 * @param version the major version of the clang that is involved, by its maker's own numbering; 0 where no compiler is involved
 * @param alignsWideBitIntTo16 whether on arm64 a {@code _BitInt} of more than 64 bits is aligned to 16, as from LLVM 19,
 *     and not to 8. Apple numbers its versions itself, so the compiler is asked
 */
public record Compiler(Family family, int version, boolean alignsWideBitIntTo16, Set<Quirk> quirks) {
    /** For declarations that come from no compiler. */
    public static final Compiler CURRENT_CLANG = clang(0);

    /** The makers of compilers. */
    public enum Family {
        CLANG("clang"),
        GCC("GCC");

        private final String title;

        Family(String title) {
            this.title = title;
        }

        public static Family named(String name) {
            return Arrays.stream(values())
                    .filter(family -> family.title.equalsIgnoreCase(name.strip()))
                    .findFirst()
                    .orElseThrow(() -> InputException.unknown("compiler", name, List.of("clang", "gcc")));
        }

        public String title() {
            return title;
        }

        public Family other() {
            return this == CLANG ? GCC : CLANG;
        }
    }

    public Compiler withFamily(Family other) {
        return new Compiler(
                other, version, alignsWideBitIntTo16, other == Family.GCC ? Set.of(Quirk.values()) : Set.of());
    }

    /** A clang that has today's rules. */
    public static Compiler clang(int version) {
        return new Compiler(Family.CLANG, version, true, Set.of());
    }

    public Compiler withWideBitIntAlignedTo16(boolean aligned) {
        return new Compiler(family, version, aligned, quirks);
    }
}
