package dev.truesize.diff.output;

import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Finding;
import dev.truesize.report.Markdown;
import dev.truesize.report.Sarif;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.List;

/** The changes in the forms that CI services show. */
public record DiffForCi(DiffResult result) {
    /** A comment on a pull request has room for about 65,000 characters. */
    private static final int MAX_TYPES = 30;

    private static final int MAX_LINES = 20;

    /** One result for each root cause. */
    public void printSarif(PrintWriter out) {
        List<Sarif.Result> results = result.findings().stream()
                .map(shared -> {
                    Finding finding = shared.finding();
                    return new Sarif.Result(
                            finding.breaks() ? "diff/breaking" : "diff/compatible",
                            finding.breaks() ? "error" : "note",
                            finding.type() + DiffWords.targets(shared, result) + "\n"
                                    + String.join("\n", DiffWords.body(finding)),
                            finding.location(),
                            finding.type());
                })
                .toList();
        Sarif.print(results, result.verdict(), DiffWords.conclusion(result), out);
    }

    public void printMarkdown(PrintWriter out) {
        out.println("**" + Markdown.plain(DiffWords.conclusion(result)) + "**\n");
        List<DiffResult.Shared> findings = result.findings();
        for (DiffResult.Shared shared : findings.stream().limit(MAX_TYPES).toList()) {
            out.println("#### " + Markdown.plain(DiffWords.heading(shared, result)) + "\n");
            List<String> body = DiffWords.body(shared.finding());
            body.stream().limit(MAX_LINES).forEach(line -> out.println("- " + Markdown.plain(line)));
            out.println(body.size() > MAX_LINES ? "- " + more(body.size() - MAX_LINES) + "\n" : "");
            printTable(SideBySide.of(shared.finding()), out);
        }
        if (findings.size() > MAX_TYPES) {
            out.println(more(findings.size() - MAX_TYPES) + "\n");
        }
        DiffWords.remarks(result).forEach(line -> out.println(Markdown.plain(line) + "\n"));
    }

    /** An indented block, unlike a fenced one, cannot be ended by a name. The paragraph keeps it out of the list above. */
    private static void printTable(List<String> rows, PrintWriter out) {
        if (!rows.isEmpty()) {
            out.println("Side by side:\n");
            rows.stream().limit(MAX_LINES).forEach(row -> out.println("    " + row));
            out.println(rows.size() > MAX_LINES ? "    ...\n" : "");
        }
    }

    private static String more(int count) {
        return Words.number(count) + " more are in `--format json`.";
    }
}
