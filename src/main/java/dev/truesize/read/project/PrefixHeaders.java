package dev.truesize.read.project;

import dev.truesize.toolchain.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The headers that Xcode includes before every Objective-C file of a project: {@code *.pch}, and those that it is told to. */
final class PrefixHeaders {
    /** Such as {@code $(SRCROOT)/}. */
    private static final Pattern LEADING_VARIABLE = Pattern.compile("^\\$[({]\\w+[)}]/");

    /** The header for the files below each folder. */
    private final Map<Path, Path> byScope = new TreeMap<>();

    /** The only one of an Xcode project serves all of it. Each of several serves the project's subfolder that it is in. */
    PrefixHeaders(List<Path> folders, List<Path> files) {
        Set<Path> projects = new TreeSet<>();
        folders.forEach(folder -> projects.add(Unit.absolute(folder)));
        Set<Path> headers = new TreeSet<>();
        for (Path file : files) {
            Path path = Unit.absolute(file);
            if (path.endsWith("project.pbxproj")) {
                Path project = path.resolve("../..").normalize();
                projects.add(project);
                XcodeSettings.values("GCC_PREFIX_HEADER", path).stream()
                        .map(value -> Unit.absolute(
                                project.resolve(LEADING_VARIABLE.matcher(value).replaceFirst(""))))
                        .filter(Files::isRegularFile)
                        .forEach(headers::add);
            } else if (isPrefixHeader(path)) {
                headers.add(path);
            }
        }
        Map<Path, List<Path>> byProject = new TreeMap<>();
        headers.forEach(header -> innermost(projects, header)
                .ifPresent(project -> byProject
                        .computeIfAbsent(project, _ -> new ArrayList<>())
                        .add(header)));
        byProject.forEach((project, own) -> own.forEach(header -> {
            Path inside = project.relativize(header);
            byScope.putIfAbsent(
                    own.size() == 1 || inside.getNameCount() == 1 ? project : project.resolve(inside.getName(0)),
                    header);
        }));
    }

    Optional<Path> of(Path file) {
        return innermost(byScope.keySet(), file).map(byScope::get);
    }

    List<String> notes() {
        return byScope.entrySet().stream()
                .map(entry -> "took %s as the prefix header of the Objective-C in %s"
                        .formatted(HeaderSearch.shortName(entry.getValue()), HeaderSearch.shortName(entry.getKey())))
                .toList();
    }

    /** A compiler's output has this extension too, after that of its header. */
    private static boolean isPrefixHeader(Path file) {
        return String.valueOf(file.getFileName()).matches("(?is)(?!.*\\.(h|hxx|hpp|pch)\\.pch).*\\.pch");
    }

    private static Optional<Path> innermost(Set<Path> folders, Path file) {
        return folders.stream().filter(file::startsWith).max(Comparator.comparingInt(Path::getNameCount));
    }
}
