package dev.truesize.model.declared;

import java.util.List;

/**
 * The files that count as the user's own: those below some folders, less those that are left out. All paths are absolute.
 *
 * @param excluded files and folders, whose headers can still be included
 */
public record ProjectFiles(List<String> folders, List<String> excluded) {
    public static final ProjectFiles NONE = new ProjectFiles(List.of(), List.of());

    public ProjectFiles {
        folders = List.copyOf(folders);
        excluded = List.copyOf(excluded);
    }

    public boolean isEmpty() {
        return folders.isEmpty();
    }

    public boolean hold(String file) {
        return isBelow(file, folders) && !exclude(file);
    }

    public boolean exclude(String file) {
        return isBelow(file, excluded);
    }

    private static boolean isBelow(String file, List<String> paths) {
        return paths.stream().anyMatch(path -> (file + "/").startsWith(path.endsWith("/") ? path : path + "/"));
    }
}
