package dev.truesize.read.project;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code compile_commands.json}: for each file, those of its flags that can change a declaration. */
public final class CompileCommands {
    private static final List<String> WITH_PATH =
            List.of("-isystem", "-iquote", "-idirafter", "-iframework", "-include", "-imacros", "-I", "-F");
    private static final List<String> WITH_VALUE = List.of("-D", "-U", "-x");
    private static final Pattern KEPT = Pattern.compile(
            "-std=.*|-ansi|-pthread|-m(no-)?ms-bitfields|-f(no-)?(pack-struct(=\\d+)?|short-enums|short-wchar|(un)?signed-char|ms-extensions|declspec|blocks|objc-arc|objc-weak|freestanding)");

    private static final Pattern INSTALLED =
            Pattern.compile("/(usr/(local/)?(include|lib)|opt/(homebrew|local)|nix|Library|Applications)\\b");

    private final Path source;
    private final Map<Path, List<String>> flagsByFile = new LinkedHashMap<>();

    /** Reads the file, or the {@code compile_commands.json} in a folder. */
    public CompileCommands(Path fileOrFolder) {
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
            add(entries[i], i + 1);
        }
    }

    /** Gson fills this in. */
    record Entry(
            @Nullable String directory,
            @Nullable String file,
            @Nullable String command,
            @Nullable List<String> arguments) {}

    private void add(@Nullable Entry entry, int number) {
        if (entry == null || entry.file() == null || (entry.command() == null && entry.arguments() == null)) {
            throw new InputException(
                    source + ": entry " + number + " needs \"file\", and \"command\" or \"arguments\"");
        }
        Path directory = source.toAbsolutePath().resolveSibling(Objects.requireNonNullElse(entry.directory(), "."));
        List<String> words = entry.arguments() != null ? entry.arguments() : split(String.valueOf(entry.command()));
        flagsByFile.putIfAbsent(directory.resolve(entry.file()).normalize(), relevant(words, directory));
    }

    /** The C and Objective-C files that it lists. */
    public List<Path> files() {
        return flagsByFile.keySet().stream()
                .filter(file -> file.toString().matches("(?is).*\\.(c|h|m|mm)"))
                .toList();
    }

    /** The folders of its files, and those on their include paths that are not the system's. */
    public List<Path> projectFolders() {
        Set<Path> folders = new LinkedHashSet<>();
        flagsByFile.forEach((file, flags) -> {
            folders.add(requireNonNull(file.getParent()));
            for (int i = 1; i < flags.size(); i++) {
                if (List.of("-I", "-iquote").contains(flags.get(i - 1))
                        && !INSTALLED.matcher(flags.get(i)).lookingAt()) {
                    folders.add(Path.of(flags.get(i)).normalize());
                }
            }
        });
        return List.copyOf(folders);
    }

    /** A header has no entry, so it takes the flags of its namesake, or else of the nearest file. */
    public List<String> flagsFor(Path file) {
        Path wanted = file.toAbsolutePath().normalize();
        List<String> own = flagsByFile.get(wanted);
        if (own != null) {
            return own;
        }
        Comparator<Path> closeness = Comparator.<Path, Boolean>comparing(
                        other -> stem(other).equals(stem(wanted)))
                .thenComparingInt(other -> Arrays.mismatch(
                        other.toString().toCharArray(), wanted.toString().toCharArray()));
        Path nearest = Collections.max(flagsByFile.keySet(), closeness);
        // A C++ file's language standard is an error on a C header.
        boolean sameFamily = Language.of(nearest.toString(), List.of()).isCpp()
                == Language.of(wanted.toString(), List.of()).isCpp();
        return requireNonNull(flagsByFile.get(nearest)).stream()
                .filter(flag -> sameFamily || !(flag.startsWith("-std=") || flag.startsWith("-x")))
                .toList();
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    }

    private static List<String> relevant(List<String> words, Path directory) {
        List<String> kept = new ArrayList<>();
        Iterator<String> rest = words.stream()
                .filter(word -> !"-Xclang".equals(word))
                .flatMap(word -> word.startsWith("@")
                        ? split(UserFiles.text(directory.resolve(word.substring(1)))).stream()
                        : Stream.of(word))
                .iterator();
        while (rest.hasNext()) {
            String word = rest.next();
            String option = Stream.concat(WITH_PATH.stream(), WITH_VALUE.stream())
                    .filter(word::startsWith)
                    .findFirst()
                    .orElse(null);
            if (option == null || word.equals("-include-pch")) {
                if (KEPT.matcher(word).matches()) {
                    kept.add(word);
                }
                continue;
            }
            String value = word.equals(option) && rest.hasNext() ? rest.next() : word.substring(option.length());
            if (WITH_VALUE.contains(option)) {
                kept.add(option + value);
            } else {
                // A forced include that is not in the build folder is found on the include path.
                boolean searched = option.equals("-include") && !Files.exists(directory.resolve(value));
                kept.addAll(List.of(
                        option, searched ? value : directory.resolve(value).toString()));
            }
        }
        return kept;
    }

    /** Splits a command as a POSIX shell does, expanding nothing. */
    private static List<String> split(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (c == '\\'
                    && quote != '\''
                    && i + 1 < command.length()
                    && (quote == 0 || "\"\\$`".indexOf(command.charAt(i + 1)) >= 0)) {
                word.append(command.charAt(++i));
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else if (quote == 0 && Character.isWhitespace(c)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(c);
            }
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }
}
