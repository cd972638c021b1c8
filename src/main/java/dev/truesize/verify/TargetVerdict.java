package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.model.Declarations;
import dev.truesize.target.Target;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the evidence on one target.
 *
 * @param skipped the declarations that were asked for and are beyond the model
 * @param minimal a declaration that shows a mismatch, if one was looked for and found
 */
public record TargetVerdict(
        Target target,
        int types,
        List<Declarations.Skipped> skipped,
        List<Evidence> evidence,
        @Nullable String minimal) {
    public TargetVerdict {
        skipped = List.copyOf(skipped);
        evidence = List.copyOf(evidence);
    }

    /** A witness that compared nothing has not passed, and counts as skipped. */
    static TargetVerdict of(Target target, Declarations declarations, List<Evidence> evidence) {
        List<Evidence> honest = evidence.stream()
                .map(one -> one instanceof Evidence.Ran ran && ran.comparison().compared() == 0
                        ? new Evidence.Skipped(one.kind(), "there was nothing for it to compare")
                        : one)
                .toList();
        return new TargetVerdict(target, declarations.count(), declarations.skipped(), honest, null);
    }

    /** For a target whose source could not even be read. */
    public static TargetVerdict unread(Target target, String reason) {
        return new TargetVerdict(
                target,
                0,
                List.of(),
                Stream.of(EvidenceKind.FFM, EvidenceKind.COMPILED, EvidenceKind.EXECUTED, EvidenceKind.LIVE)
                        .<Evidence>map(kind -> new Evidence.Skipped(kind, reason))
                        .toList(),
                null);
    }

    public List<Evidence.Ran> ran() {
        return evidence.stream()
                .filter(Evidence.Ran.class::isInstance)
                .map(Evidence.Ran.class::cast)
                .toList();
    }

    /** The witnesses that found a mismatch. */
    public List<Evidence.Ran> objecting() {
        return ran().stream()
                .filter(ran -> !ran.comparison().mismatches().isEmpty())
                .toList();
    }

    TargetVerdict withMinimal(String declaration) {
        return new TargetVerdict(target, types, skipped, evidence, declaration);
    }
}
