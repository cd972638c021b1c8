package dev.truesize.read.project;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the files below a folder, each once however many links lead to it. */
final class FolderWalk {
    private static final int MAX_FILES = 1_000_000;

    private final Path root;
    private final Pattern leftOut;
    private final boolean canNormalize;
    private final Map<Path, Path> byRealPath = new HashMap<>();
    private final List<Path> everyName = new ArrayList<>();
    private final List<Path> links = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();
    private final List<Unread> unread = new ArrayList<>();

    /** Leaves out hidden files and folders. */
    FolderWalk(Path root) {
        this(root, "(?s)\\..*|.*\\.dSYM");
    }

    /** Links come last, so that a file goes by its own name where it has one in the folder. */
    FolderWalk(Path root, String namesLeftOut) {
        this.leftOut = Pattern.compile(namesLeftOut);
        this.root = root;
        this.canNormalize = UserFiles.realPath(root).equals(UserFiles.realPath(root.normalize()));
        Deque<Path> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            visit(pending.remove(), pending);
        }
    }

    List<Path> files() {
        return byRealPath.values().stream().sorted().toList();
    }

    /** The files, and the links to them too. */
    List<Path> everyName() {
        return everyName;
    }

    /** The links that were met, to files or to folders. */
    List<Path> links() {
        return links;
    }

    List<Unread> unread() {
        return unread;
    }

    private void visit(Path path, Deque<Path> pending) {
        if (Files.isDirectory(path)) {
            Path real = UserFiles.realPath(path);
            // A link to a folder above would bring in everything around the project.
            if ((entered.isEmpty() || !UserFiles.realPath(root).startsWith(real)) && entered.add(real)) {
                for (Path entry : entries(path)) {
                    if (Files.isSymbolicLink(entry)) {
                        pending.add(entry);
                        links.add(entry);
                    } else {
                        visit(entry, pending);
                    }
                }
            }
        } else if (Files.isRegularFile(path)) {
            byRealPath.merge(
                    UserFiles.realPath(path), plain(path), (first, next) -> rank(next) > rank(first) ? next : first);
            everyName.add(plain(path));
            if (everyName.size() > MAX_FILES) {
                throw new InputException(root + ": more than 1,000,000 files, which is the limit");
            }
        } else if (Language.isSource(path)) {
            unread.add(new Unread.File(
                    new Location(plain(path).toString(), 0),
                    Files.isSymbolicLink(path) ? "it is a link to nothing" : "it is not a file that can be read"));
        }
    }

    /** A link can make a source of a file whose own name does not say so. */
    private static int rank(Path name) {
        return Language.isHeader(name) ? 1 : Language.isSource(name) ? 2 : 0;
    }

    /** Only the root can hold "..", which after a link cannot be taken out of the text. */
    private Path plain(Path path) {
        return canNormalize ? path.normalize() : path;
    }

    private List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !leftOut.matcher(String.valueOf(entry.getFileName()))
                            .matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            if (folder.equals(root)) {
                throw new InputException(folder + ": " + UserFiles.describe(e), e);
            }
            unread.add(new Unread.File(
                    new Location(plain(folder) + "/", 0), "cannot list this folder: " + UserFiles.describe(e)));
            return List.of();
        }
    }
}
