package dev.truesize.doctor;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.toolchain.Execution;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** What this machine can prove, and how to get the rest. */
public record DoctorReport(Diagnosis diagnosis) {
    public void printText(PrintWriter out, Style style) {
        Table tools = new Table("<<");
        diagnosis.tools().forEach(tools::row);
        tools.print(out, "");
        out.println();
        Table targets = new Table("<<<");
        targets.row(style::dim, "target", "evidence", "programs run");
        diagnosis
                .targets()
                .forEach(reach -> targets.row(
                        reach.target().name(),
                        reach.evidence().isEmpty() ? "none" : String.join(" ", labels(reach)),
                        reach.execution() instanceof Execution.Impossible impossible
                                ? "no: " + impossible.reason()
                                : reach.execution().describe()));
        targets.print(out, "");
        out.println("\n" + style.dim("system headers"));
        diagnosis.targets().stream()
                .collect(Collectors.groupingBy(
                        reach -> reach.headers().origin(),
                        LinkedHashMap::new,
                        Collectors.mapping(reach -> reach.target().name(), joining(", "))))
                .forEach((origin, names) -> Table.paragraph(out, "  ", names + ": " + origin));
        if (!diagnosis.remedies().isEmpty()) {
            out.println("\n" + style.dim("to get more"));
            diagnosis.remedies().forEach(remedy -> Table.paragraph(out, "  ", remedy));
        }
        out.println(
                "\nA machine that can run the other targets gives recorded evidence: see verify --record and --kit.");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("ok", diagnosis.canCompile())
                        .object("tools", () -> diagnosis.tools().forEach(json::put))
                        .objects(
                                "targets",
                                diagnosis.targets(),
                                reach -> json.put("target", reach.target().name())
                                        .strings("evidence", labels(reach))
                                        .put("headers", reach.headers().origin())
                                        .put("execution", reach.execution().describe()))
                        .strings("remedies", diagnosis.remedies()));
    }

    private static List<String> labels(Diagnosis.Reach reach) {
        return reach.evidence().stream().map(EvidenceKind::label).toList();
    }
}
