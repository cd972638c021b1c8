package dev.truesize.diff.output;

import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Finding;
import dev.truesize.diff.grade.Change;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The changes as text: each root cause, then the types that only came or went, then the verdict. */
public record DiffText(PrintWriter out, Style style) {

    public void print(DiffResult result) {
        Map<String, List<String>> cameOrWent = new LinkedHashMap<>();
        for (DiffResult.Shared shared : result.findings()) {
            Change first = shared.finding().changes().getFirst();
            if (first.kind() == Change.Kind.TYPE_ADDED || first.kind() == Change.Kind.TYPE_REMOVED) {
                String what = first.kind() == Change.Kind.TYPE_ADDED ? "added" : "removed";
                cameOrWent
                        .computeIfAbsent(
                                first.grade().label() + ": " + what + DiffWords.targets(shared, result),
                                _ -> new ArrayList<>())
                        .add(shared.finding().type());
            } else {
                print(DiffWords.heading(shared, result), shared.finding());
            }
        }
        cameOrWent.forEach((heading, types) -> {
            // The names of templates hold commas, and are long.
            if (types.stream().anyMatch(type -> type.contains("<"))) {
                out.println(heading + ":");
                types.forEach(type -> Table.paragraph(out, "  ", type));
            } else {
                Table.paragraph(out, "", heading + ": " + String.join(", ", types));
            }
            out.println();
        });
        DiffWords.remarks(result).forEach(line -> Table.paragraph(out, "", line));
        out.println(new VerdictReport(result.verdict()).paint(DiffWords.conclusion(result), style));
    }

    private void print(String heading, Finding finding) {
        out.println(style.bold(String.join("\n    ", Table.wrap(heading, 4))));
        for (DiffWords.Line line : DiffWords.lines(finding)) {
            String grade = line.grade().label() + ":";
            String text = String.join("\n    ", Table.wrap(line.toString(), 4)).substring(grade.length());
            out.println("  " + (line.grade() == Change.Grade.BREAKING ? style.bad(grade) : style.good(grade)) + text);
        }
        DiffWords.reach(finding).ifPresent(reach -> Table.paragraph(out, "  ", reach));
        List<String> table = SideBySide.of(finding);
        if (!table.isEmpty()) {
            out.println();
            table.forEach(row -> out.println("  " + (row.startsWith("*") ? style.notable(row) : row)));
        }
        out.println();
    }
}
