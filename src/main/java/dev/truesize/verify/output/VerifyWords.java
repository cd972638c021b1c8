package dev.truesize.verify.output;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Mismatch;
import dev.truesize.evidence.Verdict;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.verify.TargetEvidence;
import dev.truesize.verify.Verification;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The table and the sentences of a verification, which all its formats share.
 *
 * @param brief whether to leave out who measured and how, and the witnesses that cannot make a pass
 */
record VerifyWords(Verification verification, boolean brief) {
    private static final int MAX_REPAIRS = 8;

    VerifyWords(Verification verification) {
        this(verification, false);
    }

    /** What the predictions were held against, for a run in which nothing differs. */
    String agreement() {
        List<String> witnesses = Stream.of(
                        agreeing(EvidenceKind.COMPILED, "the compiler"),
                        agreeing(EvidenceKind.EXECUTED, "a running program"),
                        agreeing(EvidenceKind.RECORDED, "a recording"))
                .flatMap(Optional::stream)
                .toList();
        return "The predictions agree with " + String.join(", and with ", witnesses) + ".";
    }

    private Optional<String> agreeing(EvidenceKind kind, String witness) {
        long targets = verification.targets().stream()
                .filter(target -> target.ran().stream()
                        .anyMatch(ran -> ran.kind() == kind && !ran.types().isEmpty()))
                .count();
        return targets == 0 ? Optional.empty() : Optional.of(witness + " on " + Words.count(targets, "target"));
    }

    /** A row of headings, and then a row for each target. */
    List<List<String>> matrix() {
        boolean withAllocator = verification.blocks().findAny().isPresent();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row(
                "target", "types", EvidenceKind::label, withAllocator ? Optional.of("allocator") : Optional.empty()));
        for (TargetEvidence target : verification.targets()) {
            rows.add(row(
                    target.target().name(),
                    Words.number(target.declarations().count()),
                    kind -> cell(target.ran().stream()
                            .filter(ran -> ran.kind() == kind)
                            .map(Evidence.Ran::ofDistinctTypes)
                            .toList()),
                    withAllocator
                            ? Optional.of(cell(target.ran().stream()
                                    .flatMap(ran -> Stream.ofNullable(ran.blocks()))
                                    .map(Evidence.OfAllocator::comparison)
                                    .toList()))
                            : Optional.empty()));
        }
        return rows;
    }

    private List<String> row(
            String target, String types, Function<EvidenceKind, String> cell, Optional<String> allocator) {
        return Stream.of(Stream.of(target, types), kinds().stream().map(cell), allocator.stream())
                .flatMap(Function.identity())
                .toList();
    }

    private List<EvidenceKind> kinds() {
        return verification.targets().stream()
                .flatMap(target -> target.evidence().stream())
                .map(Evidence::kind)
                .filter(kind -> !brief || kind.isIndependent())
                .distinct()
                .sorted()
                .toList();
    }

    private static String cell(List<Comparison> parts) {
        Comparison total = Comparison.sum(parts);
        if (total.compared() == 0) {
            return parts.isEmpty() ? "skipped" : "no type";
        }
        return total.mismatches().isEmpty()
                ? Words.number(total.compared()) + " agree"
                : Words.number(total.mismatches().size()) + " of " + Words.number(total.compared()) + " DIFFER";
    }

    /** Who measured, what was repaired and what was left out; each said once, with the targets that it holds for. */
    List<String> footnotes() {
        Map<String, Set<String>> targetsByNote = new LinkedHashMap<>();
        List<TargetEvidence> read = verification.targets().stream()
                .filter(target -> target.reading() != null)
                .toList();
        BiConsumer<String, TargetEvidence> add = (note, target) -> targetsByNote
                .computeIfAbsent(note, _ -> new LinkedHashSet<>())
                .add(target.target().name());
        for (EvidenceKind kind : kinds()) {
            read.forEach(target -> target.evidence().stream()
                    .filter(evidence -> evidence.kind() == kind)
                    .flatMap(this::notes)
                    .forEach(note -> add.accept(note, target)));
        }
        read.forEach(target -> target.files().stream()
                .filter(file -> !file.repairs().isEmpty())
                .forEach(file -> add.accept(
                        "repaired " + file.name() + " for all witnesses: " + Words.some(file.repairs(), MAX_REPAIRS),
                        target)));
        read.forEach(target -> target.declarations().notes().forEach(note -> add.accept(note, target)));
        List<String> notes = new ArrayList<>();
        targetsByNote.forEach((note, targets) -> notes.add(note
                + (targets.size() == verification.targets().size() ? "" : " [" + String.join(", ", targets) + "]")));
        notes.addAll(report().remarks());
        return notes;
    }

    VerdictReport report() {
        return new VerdictReport(verification.verdict());
    }

    String figures() {
        int ofAllocators = verification.ofAllocators().compared();
        List<String> withoutBlocks = verification.targets().stream()
                .filter(target -> target.ran().stream().allMatch(ran -> ran.blocks() == null))
                .map(target -> target.target().name())
                .toList();
        return "Compared " + Words.count(verification.ofTypes().compared(), "figure") + " of types"
                + (ofAllocators == 0 ? "." : ", and " + Words.number(ofAllocators) + " of allocators.")
                + (withoutBlocks.isEmpty()
                        ? ""
                        : " No block was measured on " + String.join(", ", withoutBlocks) + ".");
    }

    String conclusion() {
        Verdict verdict = verification.verdict();
        long targets = verification.targets().stream()
                .filter(target -> target.ran().stream()
                        .anyMatch(ran ->
                                ran.kind().isIndependent() && !ran.types().isEmpty()))
                .count();
        String compared = Words.count(verdict.compared(), "type") + " compared on " + Words.count(targets, "target");
        long mismatches = (long) verification.ofTypes().mismatches().size()
                + verification.ofAllocators().mismatches().size();
        return report().conclusion(
                        mismatches == 0
                                ? compared + ", no mismatch"
                                : Words.count(mismatches, "mismatch") + cause() + "; " + compared);
    }

    private String cause() {
        return verification
                .blocks()
                .filter(blocks -> !blocks.comparison().mismatches().isEmpty())
                .flatMap(blocks -> blocks
                        .misnamed()
                        .map(named -> ", as the allocator that ran is " + blocks.detectedName() + " and not " + named)
                        .stream())
                .findFirst()
                .orElse("");
    }

    static String witness(Evidence.Ran ran) {
        return ran.witness()
                + (ran.blocks() == null ? "" : "; allocator " + ran.blocks().detectedName());
    }

    static String sentence(Mismatch mismatch) {
        Figure figure = mismatch.figure();
        return "%s%s: %s predicted %s, measured %s%s"
                .formatted(
                        figure.type(),
                        figure.member() == null ? "" : ", member " + figure.member(),
                        figure.quantity().label(),
                        mismatch.predicted(),
                        measured(mismatch),
                        mismatch.remark() == null ? "" : " (" + mismatch.remark() + ")");
    }

    static String measured(Mismatch mismatch) {
        return mismatch.measured() == null ? "nothing" : mismatch.measured().toString();
    }

    private Stream<String> notes(Evidence evidence) {
        String kind = evidence.kind().label();
        return switch (evidence) {
            case Evidence.Skipped skipped -> Stream.of(kind + " skipped: " + skipped.reason());
            case Evidence.Ran ran when brief && !isUnusual(ran) -> Stream.empty();
            case Evidence.Ran ran ->
                Stream.concat(Stream.of(witness(ran)), ran.notes().stream()).map(note -> kind + ": " + note);
        };
    }

    /** A recording is from another machine, and an allocator may be none that the user expects. */
    private static boolean isUnusual(Evidence.Ran ran) {
        return ran.kind() == EvidenceKind.RECORDED
                || (ran.blocks() != null
                        && (ran.blocks().detected().isEmpty()
                                || ran.blocks().misnamed().isPresent()));
    }
}
