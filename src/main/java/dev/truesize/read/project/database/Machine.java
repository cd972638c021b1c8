package dev.truesize.read.project.database;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.Host;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a command builds for.
 *
 * @param triple in the compiler's words; empty for the machine that the compiler runs on
 * @param target the one whose rules hold there; null if truesize has none
 */
record Machine(String triple, @Nullable Target target) {
    private static final Pattern PLAIN_TRIPLE = Pattern.compile("[\\w.-]+");

    /** The last words of the triples that mean glibc, with the floating point of truesize's targets. */
    private static final Set<String> GLIBC = Set.of("linux", "gnu", "gnueabihf");

    /** What a command's flags say of its machine. Each part is empty where they say nothing. */
    static final class Clues {
        String triple = "";
        String architecture = "";
        String wordSize = "";
        String deploymentFlag = "";
        String sdkName = "";

        Machine machine(Host host) {
            String spelled = architecture.isEmpty() ? withWordSize(host) : architecture + "-" + systemOf(triple);
            // Neither -arch nor a triple for Darwin says which of Apple's systems is meant.
            if (spelled.contains("-apple-darwin") && !appleSystem().equals("macos")) {
                spelled = spelled.substring(0, spelled.indexOf("darwin")) + appleSystem();
            }
            return new Machine(spelled, spelled.isEmpty() ? host.target() : targetOf(spelled));
        }

        private String withWordSize(Host host) {
            if (wordSize.isEmpty()) {
                return triple;
            }
            String base = triple.isEmpty() ? host.target().triple() : triple;
            String processor = base.split("-", -1)[0];
            boolean isIntel = Arch.X86_64.goesBy(processor) || Arch.I386.goesBy(processor);
            return switch (wordSize) {
                case "-m64" -> isIntel ? "x86_64-" + systemOf(base) : base;
                case "-m32" ->
                    isIntel || triple.isEmpty()
                            ? "i686-" + systemOf(base)
                            : "32-bit code for " + base.replace('-', ' ');
                default -> wordSize.substring("-m".length()) + " code";
            };
        }

        private String systemOf(String whole) {
            return whole.isEmpty() ? "apple-" + appleSystem() : whole.substring(whole.indexOf('-') + 1);
        }

        private String appleSystem() {
            String hint = (deploymentFlag.isEmpty() ? sdkName : deploymentFlag).toLowerCase(Locale.ROOT);
            String simulator = hint.contains("simulator") ? "-simulator" : "";
            if (hint.startsWith("-mios") || hint.startsWith("iphone")) {
                return "ios" + simulator;
            }
            if (hint.startsWith("-mwatchos") || hint.startsWith("watch")) {
                return "watchos" + simulator;
            }
            if (hint.startsWith("-mtvos") || hint.startsWith("appletv")) {
                return "tvos" + simulator;
            }
            return hint.startsWith("xr") ? "xros" + simulator : "macos";
        }
    }

    /** The triple itself, where it defines macros that the target's own does not: a system's version, or a simulator. */
    List<String> flags() {
        boolean saysMore = target != null
                && (target.os().isApple() || target.os() == Os.ANDROID)
                && !target.triple().startsWith(triple)
                && !triple.contains("-darwin");
        return saysMore ? List.of("--target=" + triple) : List.of();
    }

    /** Whether the triple names a variant of Linux, such as one with uClibc, whose headers are not the target's. */
    boolean isUnknownVariant() {
        return target != null
                && target.os() == Os.LINUX
                && !triple.isEmpty()
                && !GLIBC.contains(triple.substring(triple.lastIndexOf('-') + 1));
    }

    /** All of Apple's systems and simulators on one 64-bit processor lay out types alike. */
    private static @Nullable Target targetOf(String triple) {
        if (!PLAIN_TRIPLE.matcher(triple).matches()) {
            return null;
        }
        Target exact = Targets.find(triple).orElse(null);
        if (exact != null || !triple.contains("-apple-") || triple.contains("-none")) {
            return exact;
        }
        String processor = triple.substring(0, triple.indexOf('-'));
        return Arch.X86_64.goesBy(processor)
                ? Targets.X86_64_MACOS
                : Arch.ARM64.goesBy(processor) ? Targets.ARM64_IOS : null;
    }
}
