package dev.truesize.generate;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.report.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Chooses the symbols to read, and keeps the functions that included headers declare, to tell the user of them. */
final class IncludedFunctions implements Symbols.Filter {
    private static final int MAX_HEADERS = 5;

    private final Selection wanted;
    private final Map<String, Passed> passedOver = new ConcurrentHashMap<>();

    private record Passed(String function, Location location, boolean inSystemHeader) {
        Path header() {
            return Path.of(location.file()).normalize();
        }
    }

    IncludedFunctions(Selection wanted) {
        this.wanted = wanted;
    }

    @Override
    public boolean takes(Symbols.Kind kind, String name, boolean own) {
        return wanted.takes(List.of(name), own);
    }

    /** Targets are read at the same time, so the order in which they come must not count. */
    @Override
    public void passedOver(String function, Location location, boolean inSystemHeader) {
        passedOver.merge(
                function,
                new Passed(function, location, inSystemHeader),
                BinaryOperator.minBy(Comparator.comparing(Passed::location)));
    }

    /**
     * Says which headers have functions that were not generated, and how to get them. The C library's headers are not
     * worth the mention, unless {@code evenOfTheCLibrary} says so.
     */
    List<String> hint(Set<String> generated, List<Path> named, boolean evenOfTheCLibrary) {
        Set<Path> folders = named.stream()
                .map(IncludedFunctions::folderOf)
                .filter(folder -> !holdsTheCLibrary(folder))
                .collect(Collectors.toSet());
        List<Passed> all = passedOver.values().stream()
                .filter(one -> !generated.contains(one.function()))
                .toList();
        List<Passed> ofLibrary = all.stream()
                .filter(one -> !one.inSystemHeader() || folders.contains(folderOf(one.header())))
                .toList();
        return lines(ofLibrary.isEmpty() && evenOfTheCLibrary ? all : ofLibrary);
    }

    private static List<String> lines(List<Passed> functions) {
        if (functions.isEmpty()) {
            return List.of();
        }
        Map<Path, List<String>> byHeader = functions.stream()
                .sorted(Comparator.comparing(Passed::location).thenComparing(Passed::function))
                .collect(Collectors.groupingBy(
                        Passed::header, TreeMap::new, Collectors.mapping(Passed::function, Collectors.toList())));
        List<Map.Entry<Path, List<String>>> largestFirst = byHeader.entrySet().stream()
                .sorted(Comparator.comparingInt(header -> -header.getValue().size()))
                .toList();
        List<String> lines = new ArrayList<>();
        lines.add("not generated: " + Words.count(functions.size(), "function") + " of included headers");
        largestFirst.stream()
                .limit(MAX_HEADERS)
                .forEach(header -> lines.add("  " + header.getKey() + ": " + Words.some(header.getValue(), 2)));
        if (byHeader.size() > MAX_HEADERS) {
            lines.add("  and those of " + Words.count(byHeader.size() - MAX_HEADERS, "more header"));
        }
        Path first = largestFirst.getFirst().getKey();
        boolean inOneFolder = byHeader.size() > 1
                && byHeader.keySet().stream()
                        .allMatch(header -> folderOf(header).equals(folderOf(first)));
        lines.add("To get them, add --also with a header or its folder, such as: --also "
                + (inOneFolder && first.getParent() != null && !holdsTheCLibrary(folderOf(first))
                        ? first.getParent()
                        : first));
        return List.of(String.join("\n", lines));
    }

    private static Path folderOf(Path file) {
        return file.toAbsolutePath().normalize().resolveSibling("");
    }

    private static boolean holdsTheCLibrary(Path folder) {
        return Files.exists(folder.resolve("stdlib.h"));
    }
}
