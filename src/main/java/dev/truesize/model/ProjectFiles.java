package dev.truesize.model;

import java.nio.file.Path;
import java.util.List;

/**
 * The files that count as the user's own: those below some folders, less those that are left out.
 *
 * @param excluded files and folders, whose headers can still be included
 */
public record ProjectFiles(List<Path> folders, List<Path> excluded) {
    public static final ProjectFiles NONE = new ProjectFiles(List.of(), List.of());

    public ProjectFiles {
        folders = folders.stream().map(ProjectFiles::absolute).toList();
        excluded = excluded.stream().map(ProjectFiles::absolute).toList();
    }

    public boolean isEmpty() {
        return folders.isEmpty();
    }

    public boolean hold(Path file) {
        return folders.stream().anyMatch(absolute(file)::startsWith) && !exclude(file);
    }

    public boolean exclude(Path file) {
        return excluded.stream().anyMatch(absolute(file)::startsWith);
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
