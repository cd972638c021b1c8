package dev.truesize.verify;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Figures;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What the model says about the part of a recording that carries this digest.
 *
 * @param requests what each type asks of the allocator
 * @param notes what the witness is not asked, and why
 * @param diagnosis adds remarks to a measurement, which show where it differs
 */
record Expectation(
        String digest, Figures figures, Map<String, Long> requests, List<String> notes, Consumer<Figures> diagnosis) {
    Expectation(String digest, Figures figures, Map<String, Long> requests, List<String> notes) {
        this(digest, figures, requests, notes, _ -> {});
    }

    Comparison against(Figures measured) {
        diagnosis.accept(measured);
        return figures.against(measured);
    }
}
