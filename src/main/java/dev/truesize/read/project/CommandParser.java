package dev.truesize.read.project;

import dev.truesize.target.Compiler;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the words of one compiler's command line. */
final class CommandParser {
    private static final List<String> WITH_PATH = List.of(
            "-isystem", "-iquote", "-idirafter", "-iframework", "-include", "-imacros", "-ivfsoverlay", "-I", "-F");
    private static final List<String> WITH_VALUE = List.of("-D", "-U", "-x");
    private static final List<String> WITH_IGNORED_VALUE = List.of(
            "-o",
            "-MF",
            "-MT",
            "-MQ",
            "-MJ",
            "-Xlinker",
            "-Xassembler",
            "-mllvm",
            "--param",
            "-include-pch",
            "--serialize-diagnostics",
            "-index-store-path",
            "-index-unit-output-path",
            "-ivfsstatcache");
    private static final Pattern KEPT = Pattern.compile(
            "-std=.*|-ansi|-pthread|-undef|-O[0-3sgz]?|-m(no-)?ms-bitfields|-fobjc-runtime=.*|-fsanitize=(address|thread|memory)"
                    + "|-f(no-)?(pack-struct(=\\d+)?|short-enums|short-wchar|(un)?signed-char|ms-extensions|declspec|blocks|objc-arc|objc-weak"
                    + "|freestanding|exceptions|rtti|char8_t|pic|PIC)");

    /** They set the macros of a processor or a system, or the size of a type there. */
    private static final Pattern OF_MACHINE = Pattern.compile(
            "-nostdinc(\\+\\+)?|-m(arch|cpu|fpu)=.*|-m(no-)?(mmx|s?sse[\\d.a]*|avx\\w*|fma|f16c|bmi2?|popcnt|lzcnt|aes|pclmul|sha|cx16|thumb)"
                    + "|-mlong-double-(64|128)|-m(ios|iphoneos|macosx?|watchos)-version-min=[\\d.]+");

    private static final Pattern BEARS_ON_LAYOUT = Pattern.compile(
            "-m(align-double|abi=(?!lp64d?$|elfv2$|aapcs-linux$).*|big-endian|long-double-80|(96|128)bit-long-double|structure-size-boundary=.*"
                    + "|align-(natural|power|mac68k)|(no-)?bit-align|(ios|iphone|watchos)-?simulator-version-min=.*)"
                    + "|-f(plan9-extensions|sso-struct=.*|(unsigned|no-signed)-bitfields|short-double|abi-version=(?!0$).*|clang-abi-compat=.*|c\\+\\+-abi=.*"
                    + "|(xl|apple)-pragma-pack|no-bitfield-type-align|sanitize-address-field-padding=.*|randomize-layout-seed.*|plugin=.*rand.*)"
                    + "|-i(withprefix(before)?|withsysroot).*|--config(=.*)?|/Zp.*|/vm[bgmsv]|/vd\\d");
    private static final Pattern CROSS_COMPILER =
            Pattern.compile("(\\w+(?:-[\\w.]+)+)-(?:gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(?:-[\\w.-]+)?");
    private static final Pattern APPLE_TRIPLE = Pattern.compile("\\w+-apple-(ios|macosx?|watchos)(\\d[\\d.]*)");
    private static final Pattern WRAPPER = Pattern.compile("ccache|sccache|distcc|icecc|xcrun|env|\\w+=.*");

    private final Path directory;
    private final List<String> flags = new ArrayList<>();
    private final List<String> machineFlags = new ArrayList<>();
    private final List<String> unfollowed = new ArrayList<>();
    private final Set<String> architectures = new LinkedHashSet<>();
    private String triple = "";
    private String width = "";
    private Compiler.Family compiler = Compiler.Family.CLANG;
    private @Nullable Path sysroot;

    private CommandParser(Path directory) {
        this.directory = directory;
    }

    /** One for each {@code -arch}. */
    static List<CompileCommand> parse(List<String> words, Path directory, Host host) {
        CommandParser parser = new CommandParser(directory);
        List<String> command = words.stream()
                .dropWhile(word -> WRAPPER.matcher(programName(word)).matches() || word.matches("\\w+=.*"))
                .toList();
        String compiler = command.isEmpty() ? "" : programName(command.getFirst());
        Matcher cross = CROSS_COMPILER.matcher(compiler);
        parser.compiler =
                !command.isEmpty() && isGcc(command.getFirst(), host) ? Compiler.Family.GCC : Compiler.Family.CLANG;
        boolean isMicrosofts = compiler.matches("(?i)(clang-)?cl");
        parser.triple = cross.matches() ? cross.group(1) : isMicrosofts ? "x86_64-pc-windows-msvc" : "";
        Iterator<String> rest = command.stream()
                .skip(1)
                .flatMap(parser::expand)
                .map(word -> isMicrosofts ? fromMicrosoft(word) : word)
                .iterator();
        while (rest.hasNext()) {
            parser.take(rest.next(), () -> rest.hasNext() ? rest.next() : "");
        }
        return (parser.architectures.isEmpty() ? Stream.of("") : parser.architectures.stream())
                .map(arch -> parser.command(arch, host))
                .toList();
    }

    /** What {@code cc} stands for shows in where it links to. */
    private static boolean isGcc(String program, Host host) {
        String name = programName(host.program(program)
                .map(UserFiles::realPath)
                .map(Path::toString)
                .filter(_ -> programName(program).matches("(.*-)?(cc|c\\+\\+)"))
                .orElse(program));
        return name.matches("(.*-)?(gcc|g\\+\\+)(-[\\w.-]+)?");
    }

    private static String programName(String word) {
        return word.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("(?i)\\.exe$", "");
    }

    private Stream<String> expand(String word) {
        if (word.startsWith("@")) {
            return CommandWords.split(UserFiles.text(directory.resolve(word.substring(1)))).stream()
                    .flatMap(CommandParser::unwrap);
        }
        return unwrap(word);
    }

    private static Stream<String> unwrap(String word) {
        return word.equals("-Xclang") || word.equals("-Xpreprocessor")
                ? Stream.empty()
                : word.startsWith("-Wp,") ? Arrays.stream(word.split(",", -1)).skip(1) : Stream.of(word);
    }

    private static String fromMicrosoft(String word) {
        return word.replaceFirst("^/(?=[DUI])", "-")
                .replaceFirst("^[/-]FI", "-include")
                .replaceFirst("^[/-]Zp(?=\\d)", "-fpack-struct=")
                .replaceFirst("^[/-]std:(?=c\\+\\+\\d|c\\d)", "-std=");
    }

    private void take(String word, Supplier<String> next) {
        String option = Stream.concat(WITH_PATH.stream(), WITH_VALUE.stream())
                .filter(word::startsWith)
                .findFirst()
                .orElse(null);
        if (WITH_IGNORED_VALUE.contains(word)) {
            var _ = next.get();
        } else if (word.equals("-target") || word.startsWith("--target")) {
            triple = word.contains("=") ? word.substring(word.indexOf('=') + 1) : next.get();
        } else if (word.equals("-arch")) {
            architectures.add(next.get());
        } else if (word.matches("-m(16|31|32|x32|64)")) {
            width = word;
        } else if (word.startsWith("-isysroot") || word.startsWith("--sysroot")) {
            String joined = word.replaceFirst("-isysroot|--sysroot=?", "");
            sysroot = directory.resolve(joined.isEmpty() ? next.get() : joined);
        } else if (word.startsWith("-Xarch_")) {
            unfollowed.add(word + " " + next.get());
        } else if (option != null) {
            takeOption(option, word.equals(option) ? next.get() : word.substring(option.length()));
        } else if (word.equals("-fgnu-runtime")) {
            flags.add(Compilation.GNU_RUNTIME);
        } else if (KEPT.matcher(word).matches()) {
            flags.add(word);
        } else if (OF_MACHINE.matcher(word).matches()) {
            machineFlags.add(word);
        } else if (BEARS_ON_LAYOUT.matcher(word).matches()) {
            unfollowed.add(word);
        }
    }

    private void takeOption(String option, String value) {
        if (WITH_VALUE.contains(option)) {
            flags.add(option + value);
        } else if (Files.exists(directory.resolve(value)) || !option.matches("-include|-imacros|-ivfsoverlay")) {
            flags.addAll(List.of(option, directory.resolve(value).toString()));
        } else if (!option.equals("-ivfsoverlay")) {
            // A forced include that is not in the build folder is found on the include path.
            flags.addAll(List.of(option, value));
        }
    }

    private CompileCommand command(String architecture, Host host) {
        List<String> ofMachine = new ArrayList<>(machineFlags);
        Matcher apple = APPLE_TRIPLE.matcher(triple);
        if (apple.lookingAt()) {
            ofMachine.add("-m" + apple.group(1) + "-version-min=" + apple.group(2));
        }
        String machine = machine(architecture, host);
        List<String> notFollowed = new ArrayList<>(unfollowed);
        if (triple.endsWith("-simulator") || triple.endsWith("-macabi")) {
            notFollowed.add("-target " + triple);
        }
        return new CompileCommand(
                machine,
                machine.isEmpty() ? host.target() : Targets.find(machine).orElse(null),
                compiler,
                flags,
                ofMachine,
                sysroot,
                notFollowed);
    }

    private String machine(String architecture, Host host) {
        if (!architecture.isEmpty()) {
            return architecture + "-"
                    + (triple.isEmpty() ? "apple-" + appleSystem() : triple.substring(triple.indexOf('-') + 1));
        }
        if (width.isEmpty()) {
            return triple;
        }
        String base = triple.isEmpty() ? host.target().triple() : triple;
        String system = base.substring(Math.max(0, base.indexOf('-')));
        boolean isIntel = base.matches("(x86_64|amd64|i[3-6]86)-.*");
        return switch (width) {
            case "-m64" -> isIntel ? "x86_64" + system : base;
            case "-m32" -> isIntel || triple.isEmpty() ? "i686" + system : "32-bit code for " + base.replace('-', ' ');
            default -> width.substring(1) + " code";
        };
    }

    private String appleSystem() {
        String hints = (String.join(" ", machineFlags) + " " + String.join(" ", unfollowed) + " "
                        + (sysroot == null ? "" : sysroot.getFileName()))
                .toLowerCase(Locale.ROOT);
        return hints.contains("watch")
                ? "watchos"
                : hints.contains("iphone") || hints.contains("-mios")
                        ? "ios"
                        : hints.contains("appletv") ? "tvos" : "macos";
    }
}
