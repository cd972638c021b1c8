package dev.truesize.read.project;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.container.FileKind;
import dev.truesize.report.Words;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the paths on a command line stand for. A file that several of them lead to is there once. */
final class SortedPaths {
    private static final Pattern BUNDLE =
            Pattern.compile("(?is).*\\.(app|appex|dsym|framework|xcframework|bundle|xpc|plugin)");
    private static final Pattern SWIFT = Pattern.compile("(?is)(?!Package(@.*)?\\.swift).*\\.swift");
    private static final String NO_SWIFT =
            "truesize reads no Swift source. Build it, and name the Mach-O product: the .app, .framework or .xcframework (Xcode: Product > Show Build Folder), or the executable in .build/release";

    private final Predicate<Path> wanted;
    private final List<Path> sources = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();
    private final Map<Path, Path> foundByRealPath = new LinkedHashMap<>();
    private final List<Path> everyFile = new ArrayList<>();
    private final List<Path> links = new ArrayList<>();
    private final Map<Path, Path> binariesByRealPath = new LinkedHashMap<>();
    private final List<Unread> unread = new ArrayList<>();
    private @Nullable Path database;

    SortedPaths(List<Path> paths, Predicate<Path> wanted) {
        this.wanted = wanted;
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            Path real = UserFiles.realPath(path);
            boolean isFolder = Files.isDirectory(path);
            // A link's own name may put a file in another language.
            if (isFolder && seen.add(real)) {
                addFolder(path);
            } else if (!isFolder && seen.add(real.resolve(String.valueOf(path.getFileName())))) {
                addFile(path);
            }
        }
    }

    /** The source files that were named. */
    List<Path> sources() {
        return sources;
    }

    /** The folders that stand for their source files. */
    List<Path> folders() {
        return folders;
    }

    /** The source files in {@link #folders}, excluded ones too. */
    List<Path> found() {
        return List.copyOf(foundByRealPath.values());
    }

    /** All files in {@link #folders}, excluded ones too, and the links to them. */
    List<Path> everyFile() {
        return everyFile;
    }

    /** The links in {@link #folders}, to files or to folders. */
    List<Path> links() {
        return links;
    }

    List<Path> binaries() {
        return List.copyOf(binariesByRealPath.values());
    }

    List<Unread> unread() {
        return unread;
    }

    /** A {@code compile_commands.json} that was named; null if none was. */
    @Nullable
    Path database() {
        return database;
    }

    private void addFile(Path file) {
        if (isNamed(file, SWIFT)) {
            throw new InputException(file + ": " + NO_SWIFT);
        }
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
            if (database != null) {
                throw new InputException("name one compilation database, not both " + database + " and " + file);
            }
            database = file;
        } else if (FileKind.of(file) == FileKind.OTHER) {
            sources.add(file);
        } else {
            binariesByRealPath.put(UserFiles.realPath(file), file);
        }
    }

    /** A bundle, or a folder with no source in it, stands for its compiled files. */
    private void addFolder(Path folder) {
        FolderWalk walk = new FolderWalk(folder);
        walk.unread().stream()
                .filter(one -> wanted.test(Path.of(one.location().file())))
                .forEach(unread::add);
        List<Path> files = walk.files();
        List<Path> sourceFiles = files.stream().filter(Language::isSource).toList();
        long swift = files.stream()
                .filter(file -> isNamed(file, SWIFT) && wanted.test(file))
                .count();
        count(swift, "Swift file", folder, NO_SWIFT);
        boolean isBundle = isNamed(folder, BUNDLE) || isNamed(UserFiles.realPath(folder), BUNDLE);
        if (!isBundle && !sourceFiles.isEmpty()) {
            folders.add(folder);
            sourceFiles.forEach(file -> foundByRealPath.putIfAbsent(UserFiles.realPath(file), file));
            everyFile.addAll(walk.everyName());
            links.addAll(walk.links());
            return;
        }
        List<Path> compiled =
                files.stream().filter(wanted).filter(this::isCompiled).toList();
        if (compiled.isEmpty()) {
            String lacking = isBundle ? "Mach-O file" : "C, C++, Objective-C, ELF or Mach-O file";
            throw new InputException(folder + ": " + (swift > 0 ? NO_SWIFT : "this folder holds no " + lacking));
        }
        compiled.forEach(file -> binariesByRealPath.putIfAbsent(UserFiles.realPath(file), file));
        count(
                sourceFiles.stream().filter(wanted).count(),
                "source file",
                folder,
                "a bundle stands for its compiled files. To read source in it, name the folder that holds the source");
    }

    private boolean isCompiled(Path file) {
        if (!Files.isReadable(file)) {
            unread.add(new Unread.File(new Location(file.toString(), 0), "permission denied"));
            return false;
        }
        return FileKind.of(file) != FileKind.OTHER;
    }

    private void count(long files, String noun, Path folder, String reason) {
        if (files > 0) {
            unread.add(new Unread.Files(Words.count(files, noun), new Location(folder.toString(), 0), reason));
        }
    }

    private static boolean isNamed(Path path, Pattern pattern) {
        return pattern.matcher(String.valueOf(Unit.absolute(path).getFileName()))
                .matches();
    }
}
