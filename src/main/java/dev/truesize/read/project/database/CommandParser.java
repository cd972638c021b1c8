package dev.truesize.read.project.database;

import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the flags of one compiler's command line, for one architecture. */
final class CommandParser {
    private static final Set<String> SHELL_OPERATORS = Set.of("&&", "||", ";", "|");

    private static final String FAST = "-Ofast";

    /** What {@code cl} does unless it is told otherwise, and clang does not. */
    private static final List<String> MICROSOFT_DEFAULTS = List.of("-D_MT", "-U_CPPUNWIND");

    private final Entry entry;
    private final Driver driver;
    private final Path moduleCache;
    private final Host host;
    private final List<String> flags = new ArrayList<>();
    private final List<String> machineFlags = new ArrayList<>();
    private final List<Flag.Unfollowed> unfollowed = new ArrayList<>();
    private final List<Path> searchPaths = new ArrayList<>();
    private final List<Path> moduleMaps = new ArrayList<>();
    private final Deque<String> forwarded = new ArrayDeque<>();
    private final Machine.Clues clues = new Machine.Clues();
    private @Nullable Path sysroot;
    private @Nullable String language;
    private @Nullable String cppLibrary;
    private boolean isPastFile;
    private boolean usesModules;

    private CommandParser(Entry entry, Driver driver, Path moduleCache, Host host) {
        this.entry = entry;
        this.driver = driver;
        this.moduleCache = moduleCache;
        this.host = host;
    }

    /** One command for each {@code -arch}. Clang may keep the modules that it builds in {@code moduleCache}. */
    static List<CompileCommand> parse(Entry entry, Path moduleCache, Host host) {
        Invocation invocation = Invocation.of(entry.words(), host);
        List<String> arguments = invocation.arguments();
        List<String> architectures = IntStream.range(1, arguments.size())
                .filter(i -> arguments.get(i - 1).equals("-arch"))
                .mapToObj(arguments::get)
                .distinct()
                .toList();
        return (architectures.isEmpty() ? Stream.of("") : architectures.stream())
                .map(architecture -> new CommandParser(entry, invocation.driver(), moduleCache, host)
                        .parse(invocation, architecture))
                .toList();
    }

    private CompileCommand parse(Invocation invocation, String architecture) {
        clues.triple = driver.triple();
        clues.architecture = architecture;
        clues.sdkName = invocation.sdkName();
        if (driver.syntax() == Driver.Syntax.MICROSOFT) {
            flags.addAll(MICROSOFT_DEFAULTS);
        }
        takeAll(oneFlagAWord(withLastLevel(invocation.arguments()), architecture), driver.flags());
        // A driver passes these on after its own flags, wherever they stand.
        takeAll(forwarded, driver.syntax() == Driver.Syntax.GCC ? FlagTable.GCC : FlagTable.COMMON);

        Machine machine = clues.machine(host);
        machineFlags.addAll(machine.flags());
        if (machine.isUnknownVariant()) {
            unfollowed.add(new Flag.Unfollowed("--target=" + machine.triple()));
        }
        chooseLanguage();
        chooseCppLibrary(machine.target());
        List<Path> moduleFolders = usesModules ? moduleFolders() : List.of();
        if (usesModules) {
            chooseModules(!moduleFolders.isEmpty());
        }
        return new CompileCommand(
                machine,
                driver.family(),
                flags,
                machineFlags,
                sysroot,
                moduleFolders,
                unfollowed,
                invocation.unknown());
    }

    /** {@code -Ofast} counts only as the last level of optimisation. GCC applies it before all other flags. */
    private List<String> withLastLevel(List<String> arguments) {
        String last = arguments.stream()
                .filter(word -> word.startsWith("-O") && !word.startsWith("-ObjC"))
                .reduce("", (_, later) -> later);
        List<String> words = new ArrayList<>(arguments);
        if (!last.equals(FAST)) {
            words.removeIf(FAST::equals);
        } else if (driver.syntax() == Driver.Syntax.GCC) {
            words.replaceAll(word -> word.equals(FAST) ? "-O3" : word);
            words.addFirst(FAST);
        }
        return words;
    }

    /** Splits lists of sanitizers, joins {@code --param} to its value, and drops what is for another architecture. */
    private static Deque<String> oneFlagAWord(List<String> arguments, String architecture) {
        Deque<String> words = new ArrayDeque<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.startsWith("-fsanitize=") || word.startsWith("-fno-sanitize=")) {
                String option = word.substring(0, word.indexOf('=') + 1);
                Arrays.stream(word.substring(option.length()).split(",", -1)).forEach(one -> words.add(option + one));
            } else if (word.equals("--param") && rest.hasNext()) {
                words.add(word + "=" + rest.next());
            } else if (word.startsWith("-Xarch_") && arguments.contains(word.substring("-Xarch_".length()))) {
                if (!word.equals("-Xarch_" + architecture) && rest.hasNext()) {
                    var _ = rest.next();
                }
            } else {
                words.add(word);
            }
        }
        return words;
    }

    private void takeAll(Deque<String> words, FlagTable table) {
        while (!words.isEmpty()) {
            String word = words.element();
            if (isTheFile(word)) {
                isPastFile = true;
                words.remove();
            } else if (word.equals("--")) {
                words.clear();
            } else if (word.startsWith("-") || (table == FlagTable.MICROSOFT && word.startsWith("/"))) {
                table.take(words).forEach(this::take);
            } else {
                takeOperand(words.remove());
            }
        }
    }

    private boolean isTheFile(String word) {
        return !word.startsWith("-") && pathOf(word).equals(Unit.absolute(entry.file()));
    }

    /** Another input changes nothing. A response file that was not read, or work for a shell, could hold any flag. */
    private void takeOperand(String word) {
        if (word.startsWith("@") || word.startsWith("$") || word.startsWith("`") || SHELL_OPERATORS.contains(word)) {
            unfollowed.add(new Flag.Unfollowed(word));
        }
    }

    private void take(Flag flag) {
        switch (flag) {
            case Flag.Followed followed -> follow(followed);
            case Flag.Harmless _ -> {}
            case Flag.Unfollowed other -> unfollowed.add(other);
        }
    }

    private void follow(Flag.Followed flag) {
        String value = flag.value();
        switch (flag.effect()) {
            case ANY_TARGET, MACRO -> flags.add(flag.joined());
            case OWN_TARGET -> machineFlags.add(flag.joined());
            case DEPLOYMENT_TARGET -> {
                machineFlags.add(flag.joined());
                clues.deploymentFlag = flag.option();
            }
            case SEARCH_PATH -> {
                boolean isInSysroot = value.startsWith("=");
                flags.addAll(List.of(
                        flag.option(), isInSysroot ? value : pathOf(value).toString()));
                searchPaths.add(pathOf(value));
            }
            case FORCED_HEADER -> force(flag.option(), value);
            case PRECOMPILED_HEADER -> {
                // A build names the compiled form after the header.
                Path header = pathOf(value.substring(0, Math.max(0, value.lastIndexOf('.'))));
                ifFileExists(header, flag, () -> force("-include", header.toString()));
            }
            case OVERLAY ->
                ifFileExists(
                        pathOf(value),
                        flag,
                        () -> flags.addAll(List.of(flag.option(), pathOf(value).toString())));
            case MODULE_MAP -> {
                ifFileExists(pathOf(value), flag, () -> flags.add(flag.option() + pathOf(value)));
                moduleMaps.add(pathOf(value));
            }
            case MODULES -> usesModules = flag.option().equals("-fmodules");
            // Apple's driver refuses the flag, though the compiler behind it takes it.
            case OPENMP -> flags.addAll(List.of("-Xpreprocessor", flag.option()));
            case SYSROOT -> {
                sysroot = pathOf(value);
                clues.sdkName = String.valueOf(sysroot.getFileName());
            }
            case TRIPLE -> clues.triple = value;
            case ARCHITECTURE -> {}
            case WORD_SIZE -> clues.wordSize = flag.option();
            case LANGUAGE -> {
                // -x is for the files after it, and /TP for all.
                if (!isPastFile || driver.syntax() == Driver.Syntax.MICROSOFT) {
                    language = value.equals("none") ? null : value;
                }
            }
            case CPP_LIBRARY -> cppLibrary = value;
            case FORWARDED -> forwarded.add(value);
            case FORWARDED_LIST -> forwarded.addAll(List.of(value.split(",", -1)));
        }
    }

    private void ifFileExists(Path file, Flag.Followed flag, Runnable follow) {
        if (Files.isRegularFile(file)) {
            follow.run();
        } else {
            unfollowed.add(
                    new Flag.Unfollowed(flag.option() + (flag.option().endsWith("=") ? "" : " ") + flag.value()));
        }
    }

    /** A header that is not in the build folder is found on the include path. Clang would take {@code @name} for flags. */
    private void force(String option, String header) {
        boolean isHere = Files.exists(pathOf(header)) || header.startsWith("@") || header.startsWith("-");
        List<String> words = List.of(option, isHere ? pathOf(header).toString() : header);
        if (Collections.indexOfSubList(flags, words) < 0) {
            flags.addAll(words);
        }
    }

    private void chooseLanguage() {
        String name = entry.file().toString();
        boolean isCpp = driver.syntax() != Driver.Syntax.MICROSOFT
                && (name.endsWith(".C") || (driver.compilesCAsCpp() && (name.endsWith(".c") || name.endsWith(".h"))));
        if (language != null || isCpp) {
            flags.add("-x" + (language != null ? language : Language.CPP.clangName()));
        }
    }

    /** Of a C++ library that is not the target's usual one, only this machine's own can be found. */
    private void chooseCppLibrary(@Nullable Target target) {
        if (cppLibrary == null
                || target == null
                || machineFlags.contains("-nostdinc++")
                || !languageName().contains("++")) {
            return;
        }
        boolean usesLibcxx = target.os().isApple() || target.os() == Os.FREEBSD || target.os() == Os.ANDROID;
        if (cppLibrary.equals(usesLibcxx ? "libc++" : "libstdc++")) {
            return;
        }
        if (cppLibrary.equals("libc++")
                && (sysroot != null || host.is(target))
                && Files.isDirectory((sysroot != null ? sysroot : host.root()).resolve("usr/include/c++/v1"))) {
            machineFlags.add("-stdlib=libc++");
        } else {
            unfollowed.add(new Flag.Unfollowed("-stdlib=" + cppLibrary));
        }
    }

    /**
     * Only the project's own modules are built. The system's headers declare the same as text, and for Objective-C the
     * reader itself turns an {@code @import} of one into an {@code #import}, which it can only do while modules are off.
     */
    private void chooseModules(boolean hasOwnModules) {
        if (hasOwnModules) {
            flags.addAll(List.of("-fmodules", "-fmodules-cache-path=" + moduleCache));
        } else if (!languageName().startsWith(Language.OBJC.clangName())) {
            flags.addAll(List.of("-fmodules", "-fno-implicit-module-maps", "-fmodules-cache-path=" + moduleCache));
        }
    }

    /** Clang looks in a search path, and in the folders directly below it. */
    private List<Path> moduleFolders() {
        Stream<Path> implicit = Stream.concat(
                        searchPaths.stream(),
                        Stream.of(Unit.absolute(entry.file()).resolveSibling("")))
                .flatMap(folder -> Stream.concat(Stream.of(folder), Host.entries(folder, "").stream()))
                .map(folder -> folder.resolve("module.modulemap"));
        return Stream.concat(moduleMaps.stream(), implicit)
                .filter(Files::isRegularFile)
                .map(map -> map.resolveSibling(""))
                .distinct()
                .toList();
    }

    private String languageName() {
        return language != null
                ? language
                : Language.of(entry.file().toString(), flags).clangName();
    }

    private Path pathOf(String word) {
        String path = driver.syntax() == Driver.Syntax.MICROSOFT ? word.replace('\\', '/') : word;
        return Unit.absolute(entry.directory().resolve(path));
    }
}
