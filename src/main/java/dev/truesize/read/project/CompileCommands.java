package dev.truesize.read.project;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Symbols;
import dev.truesize.model.Unread;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code compile_commands.json}: for each file, the different ways in which it is compiled. */
final class CompileCommands {
    private static final Pattern INSTALLED =
            Pattern.compile("/(usr/(local/)?(include|lib)|opt/(homebrew|local)|nix|Library|Applications)\\b");

    private final Path source;
    private final Map<Path, Set<CompileCommand>> byFile = new LinkedHashMap<>();
    private final Set<Target> targets = new LinkedHashSet<>();

    /** Gson fills this in. */
    record Entry(
            @Nullable String directory,
            @Nullable String file,
            @Nullable String command,
            @Nullable List<String> arguments) {}

    /** Reads the file, or the {@code compile_commands.json} in a folder. */
    CompileCommands(Path fileOrFolder, Host host) {
        source = Files.isDirectory(fileOrFolder) ? fileOrFolder.resolve("compile_commands.json") : fileOrFolder;
        Entry[] entries;
        try {
            entries = new Gson().fromJson(UserFiles.text(source), Entry[].class);
        } catch (JsonParseException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new InputException(
                    source + ": not a compilation database: "
                            + String.valueOf(cause.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
        if (entries == null || entries.length == 0) {
            throw new InputException(source + ": lists no file");
        }
        for (int i = 0; i < entries.length; i++) {
            add(entries[i], i + 1, host);
        }
    }

    /** Those that it builds for; empty if no entry names one. */
    List<Target> targets() {
        if (commands().allMatch(command -> command.machine().isEmpty())) {
            return List.of();
        }
        return Targets.ALL.stream().filter(targets::contains).toList();
    }

    /** Where it builds nothing for a target, every file is read for it all the same. */
    List<Path> files(Target target) {
        return byFile.keySet().stream()
                .filter(Language::isSource)
                .filter(file -> !targets.contains(target)
                        || commandsOf(file).stream().anyMatch(command -> command.isFor(target)))
                .toList();
    }

    List<Path> files() {
        return byFile.keySet().stream().filter(Language::isSource).toList();
    }

    /** The folders of its files, and those on their include paths that are not the system's. */
    List<Path> projectFolders() {
        Set<Path> folders = new LinkedHashSet<>();
        byFile.keySet().forEach(file -> folders.add(requireNonNull(file.getParent())));
        commands().map(CompileCommand::flags).forEach(flags -> {
            for (int i = 1; i < flags.size(); i++) {
                if (List.of("-I", "-iquote").contains(flags.get(i - 1))
                        && !INSTALLED.matcher(flags.get(i)).lookingAt()) {
                    folders.add(Path.of(flags.get(i)).normalize());
                }
            }
        });
        return List.copyOf(folders);
    }

    /** A header has no entry, so it takes the command of its namesake, or else of the nearest file. */
    List<CompileCommand> commandsFor(Path file, Target target) {
        Path wanted = file.toAbsolutePath().normalize();
        Path listed = byFile.containsKey(wanted)
                ? wanted
                : Collections.max(
                        byFile.keySet(),
                        Comparator.<Path, Boolean>comparing(other -> stem(other).equals(stem(wanted)))
                                .thenComparingInt(other -> Arrays.mismatch(
                                        other.toString().toCharArray(),
                                        wanted.toString().toCharArray())));
        List<CompileCommand> own = commandsOf(listed).stream()
                .filter(command -> command.isFor(target))
                .toList();
        boolean sameFamily = Language.of(listed.toString(), List.of()).isCpp()
                == Language.of(wanted.toString(), List.of()).isCpp();
        return (own.isEmpty() ? commandsOf(listed) : own)
                .stream()
                        .map(command -> sameFamily ? command : command.withoutLanguage())
                        .toList();
    }

    /** All that it asks for, and that reading it for this target does not do. */
    Declarations remarks(Target target, boolean isReadWhole) {
        Location here = new Location(source.toString(), 0);
        Set<Unread> unread = new LinkedHashSet<>();
        Set<String> notes = new LinkedHashSet<>();
        byFile.forEach((file, commands) -> commands.forEach(command -> {
            Path sysroot = command.sysroot();
            if (command.isFor(target) || !targets.contains(target)) {
                command.unfollowed()
                        .forEach(flag -> unread.add(new Unread.Flag(
                                flag, here, "it could change a layout, and truesize does not follow it")));
            }
            if (command.isFor(target) && sysroot != null && !Files.isDirectory(sysroot)) {
                unread.add(new Unread.Flag(
                        "-isysroot " + sysroot,
                        here,
                        "there is no such folder here, so other system headers were read"));
            }
            if (command.target() == null && isReadWhole) {
                unread.add(new Unread.Files("the build for " + command.machine(), here, "truesize has no such target"));
            } else if (!command.machine().isEmpty() && !targets.contains(target)) {
                notes.add(source + " builds for " + command.machine() + ", and was read for " + target);
            }
        }));
        int others = files().size() - files(target).size();
        if (isReadWhole && others > 0) {
            notes.add(source + " builds " + Words.count(others, "file") + " only for other targets than " + target);
        }
        if (isReadWhole && files().size() < byFile.size()) {
            notes.add(source + " also lists " + Words.count(byFile.size() - files().size(), "file")
                    + " in other languages");
        }
        return new Declarations(List.of(), List.of(), List.copyOf(unread), Symbols.NONE, List.copyOf(notes));
    }

    /** Refuses to take the host for a machine that truesize does not know. */
    void requireKnownTarget() {
        if (targets.isEmpty()) {
            throw new InputException(source + ": it builds for "
                    + commands().findFirst().orElseThrow().machine()
                    + ", which is not one of truesize's targets. To read it for another, give --target");
        }
    }

    private void add(@Nullable Entry entry, int number, Host host) {
        if (entry == null
                || entry.file() == null
                || (entry.command() == null && entry.arguments() == null)
                || (entry.arguments() != null && entry.arguments().contains(null))) {
            throw new InputException(
                    source + ": entry " + number + " needs \"file\", and \"command\" or \"arguments\"");
        }
        Path directory = source.toAbsolutePath().resolveSibling(Objects.requireNonNullElse(entry.directory(), "."));
        List<String> words =
                entry.arguments() != null ? entry.arguments() : CommandWords.split(String.valueOf(entry.command()));
        List<CompileCommand> commands = CommandParser.parse(words, directory, host);
        byFile.computeIfAbsent(directory.resolve(entry.file()).normalize(), _ -> new LinkedHashSet<>())
                .addAll(commands);
        commands.stream()
                .flatMap(command -> Stream.ofNullable(command.target()))
                .forEach(targets::add);
    }

    private Stream<CompileCommand> commands() {
        return byFile.values().stream().flatMap(Set::stream);
    }

    private Collection<CompileCommand> commandsOf(Path file) {
        return byFile.getOrDefault(file, Set.of());
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    }
}
