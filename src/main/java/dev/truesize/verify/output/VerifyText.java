package dev.truesize.verify.output;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.verify.TargetVerdict;
import dev.truesize.verify.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A verdict as a table of target by evidence, with the mismatches and what was skipped. */
public record VerifyText(PrintWriter out, Style style) {
    private static final int MAX_MISMATCHES_SHOWN = 12;

    public void print(Verdict verdict) {
        for (TargetVerdict target : verdict.targets()) {
            target.objecting().forEach(ran -> printMismatches(target, ran));
            if (target.minimal() != null) {
                out.println(style.bad(target.target() + ", a minimal declaration that shows it") + "\n"
                        + target.minimal().indent(4));
            }
        }
        List<List<String>> rows = matrix(verdict);
        Table matrix = new Table("<" + ">".repeat(rows.getFirst().size() - 1));
        for (int i = 0; i < rows.size(); i++) {
            matrix.row(
                    i == 0
                            ? style::dim
                            : verdict.targets().get(i - 1).objecting().isEmpty()
                                    ? UnaryOperator.identity()
                                    : style::bad,
                    rows.get(i).toArray(String[]::new));
        }
        matrix.print(out, "");
        out.println();
        footnotes(verdict).forEach(note -> Table.paragraph(out, "", note));
        out.println();
        out.println(verdict.ok() ? style.good(conclusion(verdict)) : style.bad(conclusion(verdict)));
    }

    /** A row of headings, and then a row for each target. */
    public static List<List<String>> matrix(Verdict verdict) {
        List<EvidenceKind> kinds = kinds(verdict);
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of("target", "types"), kinds.stream().map(EvidenceKind::label))
                .toList());
        verdict.targets()
                .forEach(target -> rows.add(Stream.concat(
                                Stream.of(target.target().name(), Words.number(target.types())),
                                kinds.stream().map(kind -> cell(target, kind)))
                        .toList()));
        return rows;
    }

    private static List<EvidenceKind> kinds(Verdict verdict) {
        return verdict.targets().stream()
                .flatMap(target -> target.evidence().stream())
                .map(Evidence::kind)
                .distinct()
                .sorted()
                .toList();
    }

    /** What all witnesses of one kind came to on one target. */
    private static String cell(TargetVerdict target, EvidenceKind kind) {
        return target.ran().stream()
                .filter(ran -> ran.kind() == kind)
                .map(Evidence.Ran::comparison)
                .reduce((some, more) -> Comparison.sum(List.of(some, more)))
                .map(total -> total.mismatches().isEmpty()
                        ? Words.number(total.compared()) + " agree"
                        : Words.number(total.mismatches().size()) + " of " + Words.number(total.compared()) + " DIFFER")
                .orElse("skipped");
    }

    /** Who measured, what was left out and what was skipped; each said once, with the targets that it holds for. */
    public static List<String> footnotes(Verdict verdict) {
        Map<String, List<String>> targetsByNote = new LinkedHashMap<>();
        for (EvidenceKind kind : kinds(verdict)) {
            for (TargetVerdict target : verdict.targets().stream()
                    .filter(one -> !one.ran().isEmpty())
                    .toList()) {
                target.evidence().stream()
                        .filter(evidence -> evidence.kind() == kind)
                        .flatMap(VerifyText::notes)
                        .distinct()
                        .forEach(note -> targetsByNote
                                .computeIfAbsent(note, _ -> new ArrayList<>())
                                .add(target.target().name()));
            }
        }
        List<String> notes = new ArrayList<>();
        targetsByNote.forEach((note, targets) -> notes.add(
                note + (targets.size() == verdict.targets().size() ? "" : " [" + String.join(", ", targets) + "]")));
        for (TargetVerdict target : verdict.targets()) {
            if (target.ran().isEmpty() && target.evidence().getFirst() instanceof Evidence.Skipped skipped) {
                notes.add(target.target() + " skipped: " + skipped.reason());
            }
        }
        verdict.targets().stream()
                .flatMap(target -> target.skipped().stream())
                .distinct()
                .forEach(skipped -> notes.add(
                        "not verified: " + skipped.name() + " (" + skipped.location() + "): " + skipped.reason()));
        return notes;
    }

    public static String conclusion(Verdict verdict) {
        String compared = Words.count(verdict.compared(), "figure") + " compared on "
                + Words.count(
                        verdict.targets().stream()
                                .filter(target -> !target.ran().isEmpty())
                                .count(),
                        "target");
        if (verdict.mismatched() > 0) {
            return "FAILED: " + Words.count(verdict.mismatched(), "mismatch") + " in " + compared + ".";
        }
        if (verdict.ok()) {
            return "OK: " + compared + ", no mismatch.";
        }
        return "INCOMPLETE: required evidence was skipped: "
                + verdict.targets().stream()
                        .flatMap(target ->
                                verdict.missing(target).stream().map(kind -> kind.label() + " on " + target.target()))
                        .collect(joining(", "))
                + ".";
    }

    public static String witness(Evidence.Ran ran) {
        return ran.witness() + (ran.allocator() == null ? "" : "; allocator " + ran.allocator());
    }

    public static String sentence(Mismatch mismatch) {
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

    private static Stream<String> notes(Evidence evidence) {
        String kind = evidence.kind().label();
        return switch (evidence) {
            case Evidence.Skipped skipped -> Stream.of(kind + " skipped: " + skipped.reason());
            case Evidence.Ran ran ->
                Stream.concat(Stream.of(witness(ran)), ran.notes().stream()).map(note -> kind + ": " + note);
        };
    }

    private static String measured(Mismatch mismatch) {
        return mismatch.measured() == null ? "nothing" : mismatch.measured().toString();
    }

    private void printMismatches(TargetVerdict target, Evidence.Ran ran) {
        List<Mismatch> mismatches = ran.comparison().mismatches();

        out.println(style.bad(target.target() + ", " + ran.kind().label()) + " (" + witness(ran) + ")");
        Table table = new Table("<<<>>");
        table.row(style::dim, "type", "member", "figure", "predicted", "measured");
        for (Mismatch mismatch : mismatches.subList(0, Math.min(mismatches.size(), MAX_MISMATCHES_SHOWN))) {
            Figure figure = mismatch.figure();
            table.row(
                    figure.type(),
                    Objects.toString(figure.member(), ""),
                    figure.quantity().label(),
                    mismatch.predicted().toString(),
                    measured(mismatch));
            if (mismatch.remark() != null) {
                Table.wrap(mismatch.remark(), 4).forEach(line -> table.span(style::notable, "  " + line));
            }
        }
        table.print(out, "  ");
        out.println(
                mismatches.size() > MAX_MISMATCHES_SHOWN
                        ? "  and " + Words.number(mismatches.size() - MAX_MISMATCHES_SHOWN)
                                + " more; --format json lists them all\n"
                        : "");
    }
}
