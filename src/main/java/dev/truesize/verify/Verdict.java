package dev.truesize.verify;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The outcome of a verification.
 *
 * @param required the kinds of evidence that every target must have
 */
public record Verdict(List<TargetVerdict> targets, Set<EvidenceKind> required) {
    public Verdict {
        targets = List.copyOf(targets);
        required = Set.copyOf(required);
    }

    public long compared() {
        return comparisons().mapToLong(Comparison::compared).sum();
    }

    public long mismatched() {
        return comparisons()
                .mapToLong(comparison -> comparison.mismatches().size())
                .sum();
    }

    /** The required kinds of which no witness ran on this target. */
    public List<EvidenceKind> missing(TargetVerdict target) {
        return required.stream()
                .sorted()
                .filter(kind -> target.ran().stream().noneMatch(ran -> ran.kind() == kind))
                .toList();
    }

    public boolean lacksRequiredEvidence() {
        return targets.stream().anyMatch(target -> !missing(target).isEmpty());
    }

    public boolean ok() {
        return mismatched() == 0 && !lacksRequiredEvidence();
    }

    private Stream<Comparison> comparisons() {
        return targets.stream().flatMap(target -> target.ran().stream()).map(Evidence.Ran::comparison);
    }
}
