package dev.truesize.read.project;

import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The paths by which clang may name the files below a folder. It names a header by the way that it found it, links and all. */
final class Spellings {
    /** The real path of each link on the ways that clang is given. */
    private final Map<Path, Path> links = new LinkedHashMap<>();

    /** {@code ways} are the folders and files from which clang starts. */
    Spellings(List<Path> ways) {
        for (Path way : ways) {
            for (Path path = Unit.absolute(way); path != null; path = path.getParent()) {
                if (Files.isSymbolicLink(path)) {
                    links.computeIfAbsent(path, UserFiles::realPath);
                }
            }
        }
    }

    /** Absolute paths, such that every spelling of a file below one of {@code roots} is below one of them. */
    List<String> of(List<Path> roots) {
        Set<Path> all = new LinkedHashSet<>();
        for (Path root : roots) {
            Path real = UserFiles.realPath(root);
            all.add(Unit.absolute(root));
            all.add(real);
            links.forEach((link, destination) -> {
                if (real.startsWith(destination)) {
                    all.add(link.resolve(destination.relativize(real)));
                } else if (destination.startsWith(real)) {
                    all.add(link);
                }
            });
        }
        return all.stream().map(Path::toString).toList();
    }
}
