package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.Markdown;
import dev.truesize.report.Words;
import dev.truesize.verify.TargetEvidence;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;
import java.util.List;

/** A verification as Markdown, for the summary page of a CI run. */
public final class VerifyMarkdown {
    private static final int MAX_MISMATCHES_SHOWN = 50;

    private VerifyMarkdown() {}

    public static void print(Verification verification, PrintWriter out) {
        VerifyWords words = new VerifyWords(verification);
        List<List<String>> matrix = words.matrix();
        out.println("**" + Markdown.plain(words.conclusion()) + "**\n\n" + words.figures() + "\n");
        out.println(Markdown.row(matrix.getFirst()));
        out.println("| --- |" + " ---: |".repeat(matrix.getFirst().size() - 1));
        matrix.stream().skip(1).forEach(row -> out.println(Markdown.row(row)));
        out.println();
        words.footnotes().forEach(note -> out.println("- " + Markdown.plain(note)));
        for (TargetEvidence target : verification.targets()) {
            for (Evidence.Ran ran : target.objecting()) {
                List<Mismatch> mismatches = ran.comparison().mismatches();
                out.println("\n### "
                        + Markdown.plain(
                                target.target() + ", " + ran.kind().label() + " (" + VerifyWords.witness(ran) + ")")
                        + "\n");
                mismatches.stream()
                        .limit(MAX_MISMATCHES_SHOWN)
                        .forEach(mismatch -> out.println("- " + Markdown.plain(VerifyWords.sentence(mismatch))));
                if (mismatches.size() > MAX_MISMATCHES_SHOWN) {
                    out.println("- and " + Words.number(mismatches.size() - MAX_MISMATCHES_SHOWN) + " more");
                }
            }
            if (target.minimal() != null) {
                out.print("\nA minimal declaration that shows it:\n\n"
                        + target.minimal().indent(4));
            }
        }
    }
}
