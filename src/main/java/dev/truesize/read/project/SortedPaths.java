package dev.truesize.read.project;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Unread;
import dev.truesize.read.binary.container.FileKind;
import dev.truesize.report.Words;
import dev.truesize.toolchain.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the paths on a command line stand for.
 *
 * @param sources the source files that were named
 * @param found the source files in {@code folders}
 * @param everyFile all files in {@code folders}, excluded ones too, and the links to them
 * @param database a {@code compile_commands.json} that was named; null if none was
 */
public record SortedPaths(
        List<Path> sources,
        List<Path> folders,
        List<Path> found,
        List<Path> everyFile,
        List<Path> binaries,
        List<Unread> unread,
        @Nullable Path database) {
    private static final Pattern BUNDLE = Pattern.compile("(?is).*\\.(app|appex|dsym|framework|bundle|xpc|plugin)");
    private static final Pattern SWIFT = Pattern.compile("(?is)(?!Package(@.*)?\\.swift).*\\.swift");
    private static final String NO_SWIFT =
            "truesize reads no Swift source. Build it, and name the Mach-O file: that gives the classes that Objective-C can see";

    /** A bundle, or a folder with no source in it, stands for its compiled files. */
    public static SortedPaths of(List<Path> paths, Predicate<Path> wanted) {
        List<Path> sources = new ArrayList<>();
        List<Path> folders = new ArrayList<>();
        Set<Path> found = new LinkedHashSet<>();
        List<Path> everyFile = new ArrayList<>();
        List<Path> binaries = new ArrayList<>();
        List<Unread> unread = new ArrayList<>();
        Path database = null;
        for (Path path : new LinkedHashSet<>(paths)) {
            if (Files.isDirectory(path)) {
                FolderWalk walk = new FolderWalk(path);
                List<Path> files = walk.files();
                long swift = files.stream()
                        .filter(file -> isNamed(file, SWIFT) && wanted.test(file))
                        .count();
                walk.unread().stream()
                        .filter(one -> wanted.test(Path.of(one.location().file())))
                        .forEach(unread::add);
                if (!isNamed(path, BUNDLE) && files.stream().anyMatch(Language::isSource)) {
                    folders.add(path);
                    files.stream().filter(Language::isSource).forEach(found::add);
                    everyFile.addAll(walk.everyName());
                    if (swift > 0) {
                        unread.add(new Unread.Files(
                                Words.count(swift, "Swift file"), new Location(path.toString(), 0), NO_SWIFT));
                    }
                } else if (!binaries.addAll(files.stream()
                        .filter(wanted)
                        .filter(file -> FileKind.of(file) == FileKind.MACH_O || FileKind.of(file) == FileKind.ELF)
                        .toList())) {
                    throw new InputException(path + ": "
                            + (swift > 0
                                    ? NO_SWIFT
                                    : "this folder holds no "
                                            + (isNamed(path, BUNDLE) ? "" : "C, C++, Objective-C, ELF or ")
                                            + "Mach-O file"));
                }
            } else if (isNamed(path, SWIFT)) {
                throw new InputException(path + ": " + NO_SWIFT);
            } else if (path.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
                if (database != null) {
                    throw new InputException("name one compilation database, not both " + database + " and " + path);
                }
                database = path;
            } else {
                (FileKind.of(path) == FileKind.OTHER ? sources : binaries).add(path);
            }
        }
        return new SortedPaths(sources, folders, List.copyOf(found), everyFile, binaries, unread, database);
    }

    private static boolean isNamed(Path path, Pattern pattern) {
        return pattern.matcher(String.valueOf(path.toAbsolutePath().normalize().getFileName()))
                .matches();
    }
}
