package dev.truesize.verify.output;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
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
        out.println("**" + plain(words.conclusion()) + "**\n\n" + words.figures() + "\n");
        printRow(matrix.getFirst(), out);
        out.println("| --- |" + " ---: |".repeat(matrix.getFirst().size() - 1));
        matrix.stream().skip(1).forEach(row -> printRow(row, out));
        out.println();
        words.footnotes().forEach(note -> out.println("- " + plain(note)));
        for (TargetEvidence target : verification.targets()) {
            for (Evidence.Ran ran : target.objecting()) {
                List<Mismatch> mismatches = ran.comparison().mismatches();
                out.println("\n### "
                        + plain(target.target() + ", " + ran.kind().label() + " (" + VerifyWords.witness(ran) + ")")
                        + "\n");
                mismatches.stream()
                        .limit(MAX_MISMATCHES_SHOWN)
                        .forEach(mismatch -> out.println("- " + plain(VerifyWords.sentence(mismatch))));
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

    private static void printRow(List<String> cells, PrintWriter out) {
        out.println(cells.stream().map(VerifyMarkdown::plain).collect(joining(" | ", "| ", " |")));
    }

    private static String plain(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>|&~$#]", "\\\\$0").replaceAll("\\R", " ");
    }
}
