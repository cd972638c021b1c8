package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Mismatch;
import dev.truesize.model.Range;
import dev.truesize.witness.Testimony;

/** Asks clang about the figures on which gcc differs from the model. Where clang has the model's, the compilers disagree. */
final class SecondOpinion {
    private final String other;
    private final Testimony.Given clang;
    private final Figures figures = new Figures();

    SecondOpinion(String other, Testimony.Given clang) {
        this.other = other;
        this.clang = clang;
        clang.answers().files().values().forEach(file -> file.asMap().forEach(figures::put));
    }

    Evidence explain(Evidence evidence) {
        return evidence instanceof Evidence.Ran ran && ran.kind().isIndependent()
                ? ran.withMismatches(this::explain)
                : evidence;
    }

    private Mismatch explain(Mismatch mismatch) {
        Range answer = figures.get(mismatch.figure());
        return answer == null || !mismatch.predicted().contains(answer.min())
                ? mismatch
                : mismatch.withRemark("the compilers disagree: %s has %s, and %s has %s"
                        .formatted(other, mismatch.measured(), clang.witness(), answer));
    }
}
