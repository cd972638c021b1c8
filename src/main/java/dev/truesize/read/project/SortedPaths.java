package dev.truesize.read.project;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.InputException;
import dev.truesize.read.macho.MachO;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the paths on a command line stand for.
 *
 * @param sources the source files that were named
 * @param found the source files in {@code folders}
 * @param database a {@code compile_commands.json} that was named; null if none was
 */
public record SortedPaths(
        List<Path> sources,
        List<Path> folders,
        List<Path> found,
        List<Path> binaries,
        @Nullable Path database) {
    private static final Pattern SOURCE = Pattern.compile("(?is)[^.].*\\.(c|h|m|mm)");
    private static final Pattern BUNDLE = Pattern.compile("(?is).*\\.(app|appex|framework|bundle|xpc|plugin)");
    private static final int MAX_FILES = 1_000_000;

    /** A bundle, or a folder with no source in it, stands for its Mach-O files. */
    public static SortedPaths of(List<Path> paths) {
        List<Path> sources = new ArrayList<>();
        List<Path> folders = new ArrayList<>();
        List<Path> found = new ArrayList<>();
        List<Path> binaries = new ArrayList<>();
        Path database = null;
        for (Path path : new LinkedHashSet<>(paths)) {
            if (Files.isDirectory(path)) {
                List<Path> files = filesIn(path);
                List<Path> code = isNamed(path, BUNDLE)
                        ? List.of()
                        : files.stream().filter(file -> isNamed(file, SOURCE)).toList();
                if (!code.isEmpty()) {
                    folders.add(path);
                    found.addAll(code);
                } else if (!binaries.addAll(
                        files.stream().filter(MachO::recognises).toList())) {
                    throw new InputException(path + ": this folder holds no "
                            + (isNamed(path, BUNDLE) ? "" : ".h, .c, .m or ") + "Mach-O file");
                }
            } else if (path.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
                if (database != null) {
                    throw new InputException("name one compilation database, not both " + database + " and " + path);
                }
                database = path;
            } else {
                (MachO.recognises(path) ? binaries : sources).add(path);
            }
        }
        return new SortedPaths(sources, folders, found, binaries, database);
    }

    /** Links inside the folder are not followed, so a framework's versions are read once. Hidden folders are left out. */
    private static List<Path> filesIn(Path folder) {
        Path start = folder.resolve(".");
        try (Stream<Path> files = Files.find(start, Integer.MAX_VALUE, (_, attributes) -> attributes.isRegularFile())) {
            List<Path> all = files.limit(MAX_FILES + 1).toList();
            if (all.size() > MAX_FILES) {
                throw new InputException(folder + ": more than 1,000,000 files, which is the limit");
            }
            return all.stream()
                    .filter(file -> !("/" + start.relativize(file)).matches("(?s).*(/\\.|\\.dSYM/).*"))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + folder, e);
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException("cannot read all of " + folder, requireNonNull(e.getCause()));
        }
    }

    private static boolean isNamed(Path path, Pattern pattern) {
        return pattern.matcher(String.valueOf(path.toAbsolutePath().normalize().getFileName()))
                .matches();
    }
}
