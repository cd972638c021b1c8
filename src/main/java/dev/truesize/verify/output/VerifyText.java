package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.verify.TargetEvidence;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A verification as its answer, a table of target by evidence, and what was skipped. A run that is not OK is always verbose. */
public record VerifyText(PrintWriter out, Style style, boolean verbose) {
    private static final int MAX_MISMATCHES_SHOWN = 12;

    public void print(Verification verification) {
        VerifyWords words =
                new VerifyWords(verification, !verbose && verification.verdict().ok());
        if (verification.verdict().ok()) {
            Table.paragraph(out, "", words.agreement());
            out.println();
        }
        for (TargetEvidence target : verification.targets()) {
            target.objecting().forEach(ran -> printMismatches(target, ran));
            if (target.minimal() != null) {
                out.println(style.bad(target.target() + ", a minimal declaration that shows it") + "\n"
                        + target.minimal().indent(4));
            }
        }
        List<List<String>> rows = words.matrix();
        Table matrix = new Table("<" + ">".repeat(rows.getFirst().size() - 1));
        for (int i = 0; i < rows.size(); i++) {
            matrix.row(
                    i == 0
                            ? style::dim
                            : verification.targets().get(i - 1).objecting().isEmpty()
                                    ? UnaryOperator.identity()
                                    : style::bad,
                    rows.get(i).toArray(String[]::new));
        }
        matrix.print(out, "");
        out.println();
        words.footnotes().forEach(note -> Table.paragraph(out, "", note));
        Table.paragraph(
                out,
                "",
                words.brief()
                        ? "Each cell counts sizes and offsets. --verbose says who measured them, and how."
                        : words.figures());
        out.println(words.report().paint(words.conclusion(), style));
    }

    private void printMismatches(TargetEvidence target, Evidence.Ran ran) {
        List<Mismatch> mismatches = ran.comparison().mismatches();

        out.println(style.bad(target.target() + ", " + ran.kind().label()) + " (" + VerifyWords.witness(ran) + ")");
        Table table = new Table("<<<>>");
        table.row(style::dim, "type", "member", "figure", "predicted", "measured");
        for (Mismatch mismatch : mismatches.subList(0, Math.min(mismatches.size(), MAX_MISMATCHES_SHOWN))) {
            Figure figure = mismatch.figure();
            table.row(
                    figure.type(),
                    Objects.toString(figure.member(), ""),
                    figure.quantity().label(),
                    mismatch.predicted().toString(),
                    VerifyWords.measured(mismatch));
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
