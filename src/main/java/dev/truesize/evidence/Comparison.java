package dev.truesize.evidence;

import java.util.ArrayList;
import java.util.List;

/** How many figures were compared, and those that differed. */
public record Comparison(int compared, List<Mismatch> mismatches) {

    public Comparison {
        mismatches = List.copyOf(mismatches);
    }

    public static final Comparison NONE = new Comparison(0, List.of());

    public Comparison plus(Comparison other) {
        return sum(List.of(this, other));
    }

    public static Comparison sum(List<Comparison> parts) {
        int compared = 0;
        List<Mismatch> mismatches = new ArrayList<>();
        for (Comparison part : parts) {
            compared += part.compared;
            mismatches.addAll(part.mismatches);
        }
        return new Comparison(compared, mismatches);
    }
}
