package dev.truesize.audit;

import dev.truesize.model.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How many instances of each type are alive, by the name that the user gave it. */
public record Counts(Map<String, Long> byName) {
    private static final Pattern HEAP_HEADER = Pattern.compile("(?m)^\\s*COUNT\\s+BYTES\\s+AVG\\s+CLASS_NAME");

    /** A count, a total, an average, and a name that ends at the next gap. */
    private static final Pattern HEAP_ROW =
            Pattern.compile("\\s*(\\d{1,15})\\s+\\S+\\s+\\S+\\s+(\\S.*?)(?:\\s\\s.*|\\t.*)?");

    /** The counts by each type's own name, and the names that are no type's. */
    record Matched(Map<String, Long> byType, List<String> unmatched) {}

    /** Reads the output of macOS's {@code heap}, or a spreadsheet's CSV or TSV; {@code file} is for errors. */
    public static Counts parse(String text, String file) {
        Map<String, Long> counts = HEAP_HEADER.matcher(text).find() && !text.contains("COUNT\tBYTES")
                ? ofHeap(text)
                : CountsSheet.read(text, file);
        if (counts.isEmpty()) {
            throw new InputException(
                    file + ": holds no counts. Give rows of a type and a count, or the output of heap");
        }
        return new Counts(counts);
    }

    /** A name that fits no type exactly may differ from one in letter case. */
    Matched match(List<List<String>> namesOfTypes) {
        Map<String, Set<String>> exact = new HashMap<>();
        Map<String, Set<String>> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (List<String> names : namesOfTypes) {
            for (String name : names) {
                Stream.of(exact, anyCase)
                        .forEach(index -> index.computeIfAbsent(name, _ -> new TreeSet<>())
                                .add(names.getFirst()));
            }
        }
        Map<String, Long> byType = new HashMap<>();
        List<String> unmatched = new ArrayList<>();
        byName.forEach((name, count) -> {
            Set<String> types = exact.getOrDefault(name, anyCase.getOrDefault(name, Set.of()));
            if (types.size() == 1 || types.contains(name)) {
                byType.merge(types.contains(name) ? name : types.iterator().next(), count, Long::sum);
            } else {
                unmatched.add(types.isEmpty() ? name : name + " (it could be " + String.join(" or ", types) + ")");
            }
        });
        return new Matched(byType, unmatched);
    }

    /** With {@code -zones} there is a table for each zone. Where one for all zones follows, it alone counts. */
    private static Map<String, Long> ofHeap(String text) {
        int summary = text.lastIndexOf("All zones:");
        Map<String, Long> counts = new LinkedHashMap<>();
        boolean inTable = false;
        for (String line : (summary >= 0 && HEAP_HEADER.matcher(text).find(summary) ? text.substring(summary) : text)
                .lines()
                .toList()) {
            Matcher row = HEAP_ROW.matcher(line.stripTrailing());
            if (inTable && row.matches()) {
                counts.merge(row.group(2), Long.parseLong(row.group(1)), Long::sum);
            } else {
                inTable = HEAP_HEADER.matcher(line).lookingAt()
                        || (inTable
                                && (line.isBlank()
                                        || line.contains("=====")
                                        || Character.isDigit(line.strip().charAt(0))));
            }
        }
        return counts;
    }
}
