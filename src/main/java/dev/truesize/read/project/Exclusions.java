package dev.truesize.read.project;

import dev.truesize.model.InputException;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** The files and folders that {@code --exclude} names, by whatever path they are reached. */
final class Exclusions {
    private final List<Path> paths;
    private final List<Path> realPaths;

    Exclusions(List<Path> named) {
        for (Path path : named) {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new InputException("--exclude " + path + ": no such file or folder");
            }
        }
        this.paths = named.stream().map(Unit::absolute).toList();
        this.realPaths = named.stream().map(UserFiles::realPath).toList();
    }

    List<Path> paths() {
        return paths;
    }

    /** Whether a file is still wanted. Its folders are asked too, as a link in an excluded folder may lead out of it. */
    boolean leaves(Path file) {
        for (Path path = Unit.absolute(file); path != null && !paths.isEmpty(); path = path.getParent()) {
            if (realPaths.stream().anyMatch(UserFiles.realPath(path)::startsWith)) {
                return false;
            }
        }
        return true;
    }
}
