package dev.truesize.read.project.database;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code compile_commands.json}: for each file, the different ways in which it is compiled. */
public final class CompileCommands {
    private static final Pattern INSTALLED =
            Pattern.compile("/(usr/(local/)?(include|lib)|opt/(homebrew|local)|nix|Library|Applications)\\b");
    private static final String UNFOLLOWED = "it could change a layout, and truesize does not follow it";

    private final Path source;
    private final boolean hasOwnSysroot;
    private final Toolchain toolchain;
    private final Map<Path, Listed> byRealPath = new LinkedHashMap<>();
    private final Set<Target> targets = new LinkedHashSet<>();

    /** A file of the database, by the path that its first entry gives it. */
    private record Listed(Path file, Path realPath, Set<CompileCommand> commands) {
        /** Where none is for the target, all of them. */
        List<CompileCommand> commandsFor(Target target) {
            return commands.stream()
                    .filter(command -> command.isFor(target) || !isBuiltFor(target))
                    .toList();
        }

        boolean isBuiltFor(Target target) {
            return commands.stream().anyMatch(command -> command.isFor(target));
        }
    }

    /**
     * Reads the file, or the {@code compile_commands.json} in a folder.
     *
     * @param hasOwnSysroot whether the user's flags name a sysroot, which replaces that of any entry
     */
    public CompileCommands(Path fileOrFolder, boolean hasOwnSysroot, Toolchain toolchain) {
        this.hasOwnSysroot = hasOwnSysroot;
        this.source = Files.isDirectory(fileOrFolder) ? fileOrFolder.resolve("compile_commands.json") : fileOrFolder;
        this.toolchain = toolchain;
        Path moduleCache = toolchain.workspace().newFile("modules");
        for (Entry entry : Entry.allIn(source)) {
            List<CompileCommand> commands = CommandParser.parse(entry, moduleCache, toolchain.host());
            byRealPath
                    .computeIfAbsent(
                            UserFiles.realPath(entry.file()),
                            real -> new Listed(Unit.absolute(entry.file()), real, new LinkedHashSet<>()))
                    .commands()
                    .addAll(commands);
            commands.stream()
                    .flatMap(command -> Stream.ofNullable(command.machine().target()))
                    .forEach(targets::add);
        }
    }

    /** The targets that it builds for; empty if no entry names one. Refuses to take the host for an unknown machine. */
    public List<Target> targets() {
        if (targets.isEmpty()) {
            throw new InputException(source + ": it builds for "
                    + commands().findFirst().orElseThrow().machine().triple()
                    + ", which is not one of truesize's targets. To read it for another, give --target");
        }
        return commands().allMatch(command -> command.machine().triple().isEmpty())
                ? List.of()
                : Targets.ALL.stream().filter(targets::contains).toList();
    }

    /** The folder that the database lies in. */
    public Path folder() {
        return requireNonNull(Unit.absolute(source).getParent());
    }

    /** Its source files. */
    public List<Path> files() {
        return sources().map(Listed::file).toList();
    }

    /** Where it builds nothing for a target, every file is read for that target all the same. */
    public List<Path> files(Target target) {
        return sources()
                .filter(listed -> !targets.contains(target) || listed.isBuiltFor(target))
                .map(Listed::file)
                .toList();
    }

    /** The folders of its files, and those on their include paths that are not the system's. */
    public List<Path> projectFolders() {
        return Stream.concat(
                        byRealPath.values().stream()
                                .map(listed -> requireNonNull(listed.file().getParent())),
                        foldersAfter(Set.of("-I", "-iquote"))
                                .filter(folder ->
                                        !INSTALLED.matcher(folder.toString()).lookingAt()))
                .distinct()
                .toList();
    }

    /** The project's folders that hold a module. A file that imports a module does not show the module's types. */
    public List<Path> moduleFolders() {
        List<Path> own = projectFolders();
        return commands()
                .flatMap(command -> command.moduleFolders().stream())
                .distinct()
                .filter(folder -> own.stream().anyMatch(folder::startsWith))
                .toList();
    }

    /** The folders in which its commands look for headers. */
    public List<Path> searchPaths() {
        return foldersAfter(Set.of("-I", "-iquote", "-isystem", "-idirafter")).toList();
    }

    /** The ways in which a file is compiled. One with no entry takes those of its namesake, or else of the nearest file. */
    public List<Build> builds(Path file, Language language, Target target) {
        Path realPath = UserFiles.realPath(file);
        Listed own = byRealPath.get(realPath);
        if (own != null) {
            return own.commandsFor(target).stream()
                    .map(command -> build(command, target, List.of()))
                    .toList();
        }
        Listed lender = nearestTo(realPath);
        boolean isCompiledAlone = Language.isSource(file) && !Language.isHeader(file);
        List<String> guesses = isCompiledAlone
                ? List.of("its file is not in " + source + ", and was read with the flags of "
                        + lender.file().getFileName())
                : List.of();
        return lender.commandsFor(target).stream()
                .map(command -> build(lend(command, lender, realPath, language), target, guesses))
                .toList();
    }

    /** All that it asks for these files, and that reading them for this target does not do. */
    public List<Unread> unread(Target target, List<Path> filesRead) {
        Set<Unread> unread = new LinkedHashSet<>();
        for (Path file : filesRead) {
            Path realPath = UserFiles.realPath(file);
            Listed listed = byRealPath.containsKey(realPath) ? byRealPath.get(realPath) : nearestTo(realPath);
            for (CompileCommand command : listed.commandsFor(target)) {
                unread.addAll(notFollowed(command, target));
                if (!command.isFor(target)) {
                    unread.addAll(otherMachine(command, target));
                }
            }
        }
        return List.copyOf(unread);
    }

    /** What is left of the whole database when its files for this target have been read. */
    public List<Unread> unreadFiles(Target target, Predicate<Path> wanted) {
        Set<Unread> unread = new LinkedHashSet<>();
        List<Listed> all = byRealPath.values().stream()
                .filter(listed -> wanted.test(listed.file()))
                .toList();
        all.stream()
                .flatMap(listed -> listed.commands().stream())
                .filter(command -> command.machine().target() == null)
                .forEach(command -> unread.addAll(otherMachine(command, target)));
        long foreign =
                all.stream().filter(listed -> !Language.isSource(listed.file())).count();
        long elsewhere = all.stream()
                .filter(listed ->
                        Language.isSource(listed.file()) && targets.contains(target) && !listed.isBuiltFor(target))
                .count();
        if (elsewhere > 0) {
            unread.add(new Unread.Files(
                    Words.count(elsewhere, "file") + " of other targets", here(), "not built for " + target));
        }
        if (foreign > 0) {
            unread.add(new Unread.Files(
                    Words.count(foreign, "file") + " in other languages",
                    here(),
                    "truesize reads the source of C, C++ and Objective-C only"));
        }
        return List.copyOf(unread);
    }

    private Build build(CompileCommand command, Target target, List<String> guesses) {
        List<String> flags = new ArrayList<>(command.flags());
        Path sysroot = command.isFor(target) ? command.sysroot() : null;
        if (command.isFor(target)) {
            flags.addAll(command.machineFlags());
        }
        Stream<String> doubts = notFollowed(command, target).stream()
                .map(unread -> "it is compiled with " + unread.name() + ", which truesize does not follow");
        return new Build(
                command.compiler(),
                flags,
                sysroot != null && Files.isDirectory(sysroot) ? sysroot : null,
                Stream.concat(guesses.stream(), doubts).toList());
    }

    private List<Unread> notFollowed(CompileCommand command, Target target) {
        List<Unread> unread = new ArrayList<>();
        command.unknown().forEach(name -> unread.add(new Unread.Files(name, here(), UNFOLLOWED)));
        command.unfollowed().forEach(flag -> unread.add(new Unread.Flag(flag.spelling(), here(), UNFOLLOWED)));
        Path sysroot = command.sysroot();
        if (command.isFor(target)
                && sysroot != null
                && !Files.isDirectory(sysroot)
                && !hasOwnSysroot
                && toolchain.headers(target).kind() != SystemHeaders.Kind.SYSROOT) {
            unread.add(new Unread.Flag(
                    "-isysroot " + sysroot,
                    here(),
                    "there is no such folder here, so other system headers were read; give it with --sysroot"));
        }
        return unread;
    }

    /** A command that names no machine and has no flag for one is as good for any target. */
    private List<Unread> otherMachine(CompileCommand command, Target target) {
        Machine machine = command.machine();
        if (machine.triple().isEmpty() && command.machineFlags().isEmpty() && command.sysroot() == null) {
            return List.of();
        }
        return List.of(new Unread.Files(
                "the build for " + (machine.triple().isEmpty() ? machine.target() : machine.triple()),
                here(),
                machine.target() == null
                        ? "truesize has no such target"
                        : "it was read for " + target
                                + " instead, without the flags for its own processor and system"));
    }

    /** A header is C++ where only C++ can include it, or its namesake is. Otherwise a file keeps its own language. */
    private CompileCommand lend(CompileCommand command, Listed lender, Path file, Language language) {
        boolean lendsCpp = isCpp(lender, command);
        if (lendsCpp == language.isCpp()) {
            return command;
        }
        boolean becomesCpp = lendsCpp
                && Language.isHeader(file)
                && (stem(lender.realPath()).equals(stem(file))
                        || sources()
                                .allMatch(
                                        listed -> listed.commands().stream().allMatch(other -> isCpp(listed, other))));
        if (!becomesCpp) {
            return command.withoutLanguage();
        }
        boolean isObjC = language.isObjC()
                || Language.of(lender.file().toString(), List.of()).isObjC();
        return command.in(isObjC ? Language.OBJCPP : Language.CPP);
    }

    private static boolean isCpp(Listed listed, CompileCommand command) {
        return command.flags().stream()
                .filter(flag -> flag.startsWith("-x"))
                .map(flag -> flag.contains("++"))
                .findFirst()
                .orElse(Language.of(listed.file().toString(), List.of()).isCpp());
    }

    private Listed nearestTo(Path realPath) {
        String stem = stem(realPath);
        char[] path = realPath.toString().toCharArray();
        return Collections.max(
                byRealPath.values(),
                Comparator.<Listed, Boolean>comparing(listed -> Language.isSource(listed.file()))
                        .thenComparing(listed -> stem(listed.realPath()).equals(stem))
                        .thenComparingInt(listed ->
                                Arrays.mismatch(listed.realPath().toString().toCharArray(), path)));
    }

    private Stream<Path> foldersAfter(Set<String> options) {
        Set<String> folders = new LinkedHashSet<>();
        commands().map(CompileCommand::flags).forEach(flags -> {
            for (int i = 1; i < flags.size(); i++) {
                if (options.contains(flags.get(i - 1))) {
                    folders.add(flags.get(i));
                }
            }
        });
        return folders.stream().map(Path::of).filter(Path::isAbsolute).map(Unit::absolute);
    }

    private Stream<Listed> sources() {
        return byRealPath.values().stream().filter(listed -> Language.isSource(listed.file()));
    }

    private Stream<CompileCommand> commands() {
        return byRealPath.values().stream().flatMap(listed -> listed.commands().stream());
    }

    private Location here() {
        return new Location(source.toString(), 0);
    }

    private static String stem(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }
}
