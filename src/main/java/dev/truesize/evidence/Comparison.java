package dev.truesize.evidence;

import java.util.List;

/** How many figures were compared, and those that differed. */
public record Comparison(int compared, List<Mismatch> mismatches) {

    public Comparison {
        mismatches = List.copyOf(mismatches);
    }

    public static final Comparison NONE = new Comparison(0, List.of());

    public Comparison plus(Comparison other) {
        return mismatches.isEmpty()
                ? new Comparison(compared + other.compared, other.mismatches)
                : sum(List.of(this, other));
    }

    public static Comparison sum(List<Comparison> parts) {
        return new Comparison(
                parts.stream().mapToInt(Comparison::compared).sum(),
                parts.stream().flatMap(part -> part.mismatches.stream()).toList());
    }
}
