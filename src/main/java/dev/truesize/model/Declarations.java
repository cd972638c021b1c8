package dev.truesize.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one translation unit declares for one target. */
public record Declarations(List<NamedRecord> records, List<Skipped> skipped) {
    public Declarations {
        records = List.copyOf(records);
        skipped = List.copyOf(skipped);
    }

    /** Everything that several files declare, with a type from a header that they share taken once. */
    public static Declarations merge(List<Declarations> parts) {
        Map<String, NamedRecord> records = new LinkedHashMap<>();
        parts.forEach(part ->
                part.records.forEach(record -> records.putIfAbsent(record.name() + "@" + record.location(), record)));
        return new Declarations(
                List.copyOf(records.values()),
                parts.stream().flatMap(part -> part.skipped.stream()).distinct().toList());
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    /** A declaration that was asked for and is beyond the model. */
    public record Skipped(String name, Location location, String reason) {}
}
