package dev.truesize.toolchain;

import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;

/** One source file, for one target. */
public record Compilation(Unit unit, Target target, SystemHeaders headers) {
    /** The flag that chooses GNU's Objective-C runtime, in place of Apple's. */
    public static final String GNU_RUNTIME = "-fobjc-runtime=gcc";

    /** Everything that clang needs but the input. The user's flags come last, so that they win. */
    public List<String> clangFlags() {
        // A system's version in the triple would win over the one that the flags ask for.
        boolean asksForVersion =
                target.os().isApple() && unit.flags().stream().anyMatch(flag -> flag.contains("-version-min="));
        List<String> flags = new ArrayList<>(
                List.of("--target=" + (asksForVersion ? target.triple().replaceFirst("\\d+$", "") : target.triple())));
        flags.addAll(unit.language().isCpp() && !unit.flags().contains("-nostdinc++") ? headers.cppFlags() : List.of());
        flags.addAll(headers.flags());
        flags.addAll(portableFlags());
        return flags;
    }

    /** The flags that mean the same to gcc. */
    public List<String> portableFlags() {
        List<String> flags = new ArrayList<>(List.of("-x", unit.language().clangName(), "-w"));
        flags.addAll(unit.language().isCpp() ? List.of(defaultCppStandard()) : List.of());
        flags.addAll(unit.flags());
        return flags;
    }

    /**
     * Compilers' own defaults differ, down to C++98 in Apple's clang, and a layout can depend on the
     * standard. A later {@code -std} or {@code -ansi} wins over this one.
     */
    private String defaultCppStandard() {
        return target.usesMicrosoftLayout() ? "-std=c++17" : "-std=gnu++17";
    }

    /** Whether the file is C++20 or later. */
    public boolean isCpp20() {
        return clangFlags().stream()
                .filter(flag -> flag.startsWith("-std=") || flag.startsWith("--std=") || flag.equals("-ansi"))
                .reduce("", (_, later) -> later)
                .contains("++2");
    }

    public Compilation withUnit(Unit other) {
        return new Compilation(other, target, headers);
    }

    public boolean usesGnuRuntime() {
        return unit.flags().contains(GNU_RUNTIME);
    }

    public boolean usesStandIn() {
        return unit.language().isObjC() && !headers.hasFrameworks() && !usesGnuRuntime();
    }
}
