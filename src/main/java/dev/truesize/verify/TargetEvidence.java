package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Item;
import dev.truesize.input.SourceFile;
import dev.truesize.model.declared.Declarations;
import dev.truesize.read.Reading;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the evidence on one target.
 *
 * @param reading null if the source could not even be read
 * @param compilers whose rules the model followed: the witness's, or those of each recording
 * @param unasked the figures that no witness was asked for, and why
 * @param minimal a declaration that shows a mismatch, if one was looked for and found
 */
public record TargetEvidence(
        Target target,
        @Nullable Reading reading,
        List<Evidence> evidence,
        List<Compiler> compilers,
        Map<Item, String> unasked,
        @Nullable String minimal) {
    public TargetEvidence {
        evidence = List.copyOf(evidence);
        compilers = List.copyOf(compilers);
    }

    static TargetEvidence unread(Target target, String reason) {
        return new TargetEvidence(
                target,
                null,
                Stream.of(EvidenceKind.FFM, EvidenceKind.COMPILED, EvidenceKind.EXECUTED, EvidenceKind.LIVE)
                        .<Evidence>map(kind -> new Evidence.Skipped(kind, reason))
                        .toList(),
                List.of(),
                Map.of(),
                null);
    }

    public Declarations declarations() {
        return reading == null ? new Declarations(List.of(), List.of(), List.of()) : reading.declarations();
    }

    public List<SourceFile> files() {
        return reading == null ? List.of() : reading.files();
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

    TargetEvidence withMinimal(String declaration) {
        return new TargetEvidence(target, reading, evidence, compilers, unasked, declaration);
    }
}
