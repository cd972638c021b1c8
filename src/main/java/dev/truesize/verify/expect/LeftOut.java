package dev.truesize.verify.expect;

import dev.truesize.report.Words;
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
                .map(entry -> "left out " + Words.some(entry.getValue(), MAX_NAMED) + ": " + entry.getKey())
                .toList();
    }
}
