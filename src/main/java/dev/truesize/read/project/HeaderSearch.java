package dev.truesize.read.project;

import dev.truesize.report.Words;
import dev.truesize.token.Directive;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets a project's files find its headers wherever they lie, as Xcode's header maps do. Only the folders that some
 * directive needs are searched, the nearest first.
 */
final class HeaderSearch {
    private final Map<String, List<Path>> byName;
    private final Set<Path> forQuoted = new TreeSet<>();
    private final Set<Path> forAngled = new TreeSet<>();

    /** The names that fit several different headers, with the folder that leads to each. */
    private final Map<String, List<Path>> ambiguous = new TreeMap<>();

    private final List<Path> usersFolders;
    private final Workspace workspace;
    private @Nullable Path forwarders;

    /** A name that one of {@code usersFolders} resolves is left to it. */
    HeaderSearch(List<Path> headers, TextScan scan, List<Path> usersFolders, Workspace workspace) {
        this.usersFolders = usersFolders;
        this.workspace = workspace;
        this.byName = headers.stream()
                .map(header -> Unit.absolute(header))
                .collect(Collectors.groupingBy(header -> lastName(header.toString())));
        scan.includes().forEach((include, includers) -> {
            if (usersFolders.stream().noneMatch(folder -> holds(folder, include.name()))
                    && (include.angled() || !includers.stream().allMatch(folder -> holds(folder, include.name())))) {
                resolve(include);
            }
        });
    }

    /** These go after the user's own. The system's headers win over the project's only for a name in angle brackets. */
    List<String> flagsFor(Path file) {
        List<String> flags = new ArrayList<>();
        usersFolders.forEach(folder -> flags.addAll(List.of("-iquote", folder.toString())));
        forQuoted.stream()
                .sorted(nearestTo(file))
                .forEach(folder -> flags.addAll(List.of("-iquote", folder.toString())));
        forAngled.stream()
                .sorted(nearestTo(file))
                .forEach(folder ->
                        flags.addAll(List.of(folder.endsWith("include") ? "-I" : "-idirafter", folder.toString())));
        if (forwarders != null) {
            flags.addAll(List.of("-idirafter", forwarders.toString()));
        }
        return flags;
    }

    /** The headers that are no nearer to this file than a namesake is, by their real paths. */
    Map<Path, String> doubtfulFor(Path file) {
        Map<Path, String> doubtful = new HashMap<>();
        ambiguous.forEach((name, folders) -> {
            List<Path> nearest = folders.stream().sorted(nearestTo(file)).toList();
            if (!holds(file.resolveSibling(""), name)
                    && sharedDepth(nearest.get(0), file) == sharedDepth(nearest.get(1), file)) {
                nearest.forEach(folder -> doubtful.put(
                        UserFiles.realPath(folder.resolve(name)),
                        "it depends on " + name
                                + ", and the project has several headers of that name; choose one with -I"));
            }
        });
        return doubtful;
    }

    List<String> notes() {
        return ambiguous.entrySet().stream()
                .map(entry ->
                        "%s is the name of several headers, in %s. Each file gets the nearest; -I chooses one for all"
                                .formatted(
                                        entry.getKey(),
                                        Words.some(
                                                entry.getValue().stream()
                                                        .map(HeaderSearch::shortName)
                                                        .toList(),
                                                4)))
                .toList();
    }

    private void resolve(Directive.Header include) {
        String name = include.name();
        List<Path> namesakes = byName.getOrDefault(lastName(name), List.of());
        List<Path> folders = namesakes.stream()
                .map(Path::toString)
                .filter(header -> header.endsWith("/" + name))
                .map(header -> Path.of(header.substring(0, header.length() - name.length())))
                .toList();
        (include.angled() ? forAngled : forQuoted).addAll(folders);
        if (folders.size() > 1
                && differ(folders.stream().map(folder -> folder.resolve(name)).toList())) {
            ambiguous.put(name, folders);
        }
        // <Module/Header.h> is how a framework's header is named once it is built, and a Mac ignores letter case.
        if (folders.isEmpty()
                && !namesakes.isEmpty()
                && name.matches("(?:[\\w+-]+/)?[^/.][^/]*")
                && (!name.contains("/") || isModule(name.substring(0, name.indexOf('/')), namesakes.getFirst()))) {
            forward(name, namesakes);
        }
    }

    private void forward(String name, List<Path> namesakes) {
        String module = name.substring(0, Math.max(0, name.indexOf('/')));
        List<Path> inModule = namesakes.stream()
                .filter(header -> header.toString().contains("/" + module + "/"))
                .toList();
        List<Path> candidates = inModule.isEmpty() ? namesakes : inModule;
        if (!differ(candidates)) {
            forwarders = forwarders == null ? workspace.newFile("headers") : forwarders;
            Toolchain.writeFile(
                    forwarders.resolve(name),
                    Unit.includeLine(candidates.getFirst()).replace("#include", "#import"));
        }
    }

    /** A name such as {@code sys/time.h} must not lead to the project's {@code time.h}. */
    private static boolean isModule(String name, Path header) {
        return header.toString().contains("/" + name + "/")
                || (Character.isUpperCase(name.charAt(0)) && !StandIn.hasFramework(name));
    }

    private static boolean differ(List<Path> headers) {
        try {
            for (Path other : headers) {
                if (Files.mismatch(headers.getFirst(), other) >= 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException _) {
            return true;
        }
    }

    private static boolean holds(Path folder, String name) {
        return Files.isRegularFile(folder.resolve(name));
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }

    static String shortName(Path path) {
        Path here = Path.of("").toAbsolutePath();
        return (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString();
    }

    static Comparator<Path> nearestTo(Path file) {
        return Comparator.<Path>comparingInt(folder -> -sharedDepth(folder, file))
                .thenComparingInt(Path::getNameCount)
                .thenComparing(Comparator.naturalOrder());
    }

    private static int sharedDepth(Path folder, Path file) {
        int depth = 0;
        while (depth < Math.min(folder.getNameCount(), file.getNameCount())
                && folder.getName(depth).equals(file.getName(depth))) {
            depth++;
        }
        return depth;
    }
}
