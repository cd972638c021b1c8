package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The classes that a witness was not asked about, gathered by reason. */
final class LeftOut {
    private static final int MAX_NAMED = 4;

    private final Map<String, List<String>> byReason = new LinkedHashMap<>();

    void add(String name, String reason) {
        byReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(name);
    }

    List<String> notes() {
        return byReason.entrySet().stream()
                .map(entry -> {
                    List<String> names = entry.getValue();
                    return "left out " + names.stream().limit(MAX_NAMED).collect(joining(", "))
                            + (names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "") + ": "
                            + entry.getKey();
                })
                .toList();
    }
}
