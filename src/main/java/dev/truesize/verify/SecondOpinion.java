package dev.truesize.verify;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Mismatch;
import dev.truesize.model.Range;

/** Asks clang about the figures on which gcc differs from the model. Where clang has the model's, the compilers disagree. */
final class SecondOpinion {
    private final String other;
    private final Evidence.Ran clang;
    private final Figures figures = new Figures();

    SecondOpinion(String other, Evidence.Ran clang) {
        this.other = other;
        this.clang = clang;
        requireNonNull(clang.recording())
                .files()
                .values()
                .forEach(file -> file.asMap().forEach(figures::put));
    }

    Evidence explain(Evidence evidence) {
        if (!(evidence instanceof Evidence.Ran ran)) {
            return evidence;
        }
        return new Evidence.Ran(
                ran.kind(),
                ran.witness(),
                ran.allocator(),
                new Comparison(
                        ran.comparison().compared(),
                        ran.comparison().mismatches().stream()
                                .map(this::explain)
                                .toList()),
                ran.notes(),
                ran.recording());
    }

    private Mismatch explain(Mismatch mismatch) {
        Range answer = figures.get(mismatch.figure());
        return answer == null || !mismatch.predicted().contains(answer.min())
                ? mismatch
                : mismatch.withRemark("the compilers disagree: %s has %s, and %s has %s"
                        .formatted(other, mismatch.measured(), clang.witness(), answer));
    }
}
