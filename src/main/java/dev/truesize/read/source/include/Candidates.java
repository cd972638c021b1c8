package dev.truesize.read.source.include;

import dev.truesize.input.MissingName;
import dev.truesize.toolchain.process.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** For each missing name, the headers that may declare it, from the likeliest on. */
final class Candidates {
    /** From {@code bits/fcntl-linux.h} to {@code fcntl.h} there are two steps. */
    private static final int MAX_STEPS_TO_PUBLIC = 3;

    private final Map<String, List<String>> includers = new HashMap<>();
    private final Map<MissingName, Set<String>> byName = new HashMap<>();
    private final Map<String, Integer> nameCounts = new HashMap<>();

    Candidates(Map<String, Path> headers, Set<MissingName> wanted) {
        List<String> names = List.copyOf(headers.keySet());
        List<HeaderScan.Sighting> sightings = Parallel.map(List.copyOf(headers.values()), new HeaderScan(wanted)::of);
        for (int i = 0; i < names.size(); i++) {
            for (String included : sightings.get(i).includes()) {
                includers.computeIfAbsent(included, _ -> new ArrayList<>()).add(names.get(i));
            }
        }
        for (int i = 0; i < names.size(); i++) {
            Set<MissingName> seen = sightings.get(i).names();
            for (String header : seen.isEmpty()
                    ? List.<String>of()
                    : publicFaces(names.get(i), MAX_STEPS_TO_PUBLIC).toList()) {
                seen.stream()
                        .filter(name -> byName.computeIfAbsent(name, _ -> new HashSet<>())
                                .add(header))
                        .forEach(_ -> nameCounts.merge(header, 1, Integer::sum));
            }
        }
    }

    /** The C library's headers come before the kernel's, and {@code zlib.h} before a copy that a package bundles. */
    Optional<String> best(MissingName name, Set<String> tried) {
        List<String> untried = byName.getOrDefault(name, Set.of()).stream()
                .filter(header -> !tried.contains(header))
                .toList();
        return untried.stream()
                .filter(header -> !header.contains("/") || !untried.contains(fileName(header)))
                .min(Comparator.comparing((String header) -> header.startsWith("linux/"))
                        .thenComparing(header -> -nameCounts.getOrDefault(header, 0))
                        .thenComparing(String::length)
                        .thenComparing(Comparator.naturalOrder()));
    }

    boolean proposes(String header, MissingName name) {
        return byName.getOrDefault(name, Set.of()).contains(header);
    }

    /** The header itself, or if programs are not meant to include it, those that do. One of the same name is the usual way in. */
    private Stream<String> publicFaces(String header, int steps) {
        if (!isInternal(header)) {
            return Stream.of(header);
        }
        List<String> outer = steps == 0 ? List.of() : includers.getOrDefault(header, List.of());
        List<String> namesakes = outer.stream()
                .filter(one -> fileName(header).endsWith(fileName(one)))
                .toList();
        return (namesakes.isEmpty() ? outer : namesakes)
                .stream().flatMap(one -> publicFaces(one, steps - 1)).distinct();
    }

    private static boolean isInternal(String header) {
        return Arrays.stream(header.split("/"))
                .anyMatch(part -> part.startsWith("_")
                        || List.of("bits", "asm", "asm-generic", "psdk_inc").contains(part));
    }

    private static String fileName(String header) {
        return header.substring(header.lastIndexOf('/') + 1);
    }
}
