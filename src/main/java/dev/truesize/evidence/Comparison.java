package dev.truesize.evidence;

import java.util.List;
import java.util.stream.Stream;

/** How many figures were compared, and those that differed. */
public record Comparison(int compared, List<Mismatch> mismatches) {
    public static final Comparison NOTHING = new Comparison(0, List.of());

    public Comparison {
        mismatches = List.copyOf(mismatches);
    }

    public Comparison plus(Comparison other) {
        return new Comparison(
                compared + other.compared,
                Stream.concat(mismatches.stream(), other.mismatches.stream()).toList());
    }
}
