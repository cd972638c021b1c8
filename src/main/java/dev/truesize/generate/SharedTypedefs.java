package dev.truesize.generate;

import dev.truesize.layout.Prediction;
import dev.truesize.model.NamedRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the records that are one type to their users but differ in tag between targets, as {@code siginfo_t} does. */
final class SharedTypedefs {
    private final Map<String, String> typedefOfRecord = new HashMap<>();

    SharedTypedefs(List<Prediction> predictions) {
        List<NamedRecord> records = predictions.stream()
                .flatMap(one -> one.listedRecords().stream())
                .toList();
        Map<String, Long> occurrences =
                records.stream().collect(Collectors.groupingBy(NamedRecord::name, Collectors.counting()));
        Map<String, List<NamedRecord>> byTypedef = new LinkedHashMap<>();
        records.forEach(record -> Stream.concat(Stream.of(record.name()), record.aliases().stream())
                .forEach(name ->
                        byTypedef.computeIfAbsent(name, _ -> new ArrayList<>()).add(record)));
        byTypedef.forEach((typedef, meant) -> {
            Set<String> names = meant.stream().map(NamedRecord::name).collect(Collectors.toSet());
            // A record that also exists where the typedef means another keeps a class of its own.
            boolean onlyThese = names.stream()
                            .mapToLong(name -> occurrences.getOrDefault(name, 0L))
                            .sum()
                    == meant.size();
            if (names.size() > 1 && onlyThese && names.stream().noneMatch(typedefOfRecord::containsKey)) {
                names.forEach(name -> typedefOfRecord.put(name, typedef));
            }
        });
    }

    /** The record under the name that it has on every target. */
    NamedRecord renamed(NamedRecord record) {
        return record.withName(typedefOfRecord.getOrDefault(record.name(), record.name()));
    }
}
