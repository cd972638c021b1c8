package dev.truesize.evidence;

import dev.truesize.model.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers to figures, in the order they were given. A prediction may be a range; a measurement never is. */
public final class Figures {
    private final Map<Figure, Range> values = new LinkedHashMap<>();
    private final Map<Figure, String> remarks = new HashMap<>();

    public void put(Figure figure, Range value) {
        values.put(figure, value);
    }

    public void put(Figure figure, long value) {
        put(figure, Range.of(value));
    }

    public void put(String type, Quantity quantity, long value) {
        put(Figure.of(type, quantity), value);
    }

    /** Records where a member lies. A flexible array has no width, so that may be absent. */
    public void putMember(String type, String member, long bitOffset, OptionalLong bitSize) {
        put(new Figure(type, member, Quantity.BIT_OFFSET), bitOffset);
        bitSize.ifPresent(width -> put(new Figure(type, member, Quantity.BIT_SIZE), width));
    }

    /** Adds words to a figure, shown if it turns out to be a mismatch. */
    public void remark(Figure figure, String remark) {
        remarks.put(figure, remark);
    }

    public @Nullable Range get(Figure figure) {
        return values.get(figure);
    }

    public Map<Figure, Range> asMap() {
        return Collections.unmodifiableMap(values);
    }

    /** Compares this prediction with a measurement. A figure that the witness left out is a mismatch. */
    public Comparison against(Figures measured) {
        List<Mismatch> mismatches = new ArrayList<>();
        values.forEach((figure, predicted) -> compare(figure, predicted, measured, mismatches));
        return new Comparison(values.size(), mismatches);
    }

    /** The same comparison, for each type apart. */
    public Map<String, Comparison> byTypeAgainst(Figures measured) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        List<Mismatch> mismatches = new ArrayList<>();
        values.forEach((figure, predicted) -> {
            counts.merge(figure.type(), 1, Integer::sum);
            compare(figure, predicted, measured, mismatches);
        });
        Map<String, List<Mismatch>> ofType = mismatches.stream()
                .collect(Collectors.groupingBy(mismatch -> mismatch.figure().type()));
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        counts.forEach((type, count) ->
                comparisons.put(type, new Comparison(count, ofType.getOrDefault(type, List.of()))));
        return comparisons;
    }

    private static void compare(Figure figure, Range predicted, Figures measured, List<Mismatch> mismatches) {
        Range answer = measured.get(figure);
        if (answer == null || !predicted.contains(answer.min())) {
            mismatches.add(new Mismatch(
                    figure, predicted, answer == null ? null : answer.min(), measured.remarks.get(figure)));
        }
    }
}
