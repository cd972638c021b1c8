package dev.truesize.diff.output;

import dev.truesize.compare.BaselineKeys;
import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Finding;
import dev.truesize.layout.LaidOutType;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes as an HTML page: the causes at the top, and below them the layouts of the types that they touch. */
public final class DiffHtml {
    private DiffHtml() {}

    public static void print(DiffResult result, PrintWriter out) {
        List<String> targets =
                result.targets().stream().map(one -> one.target().name()).toList();
        HtmlPage.printFor("diff", targets, out, json -> {
            json.put("ok", result.verdict().ok())
                    .put("conclusion", DiffWords.conclusion(result))
                    .strings(
                            "causes",
                            result.findings().stream()
                                    .map(shared -> cause(shared, result))
                                    .toList())
                    .strings("summary", DiffWords.remarks(result));
            HtmlTypes types = HtmlTypes.withoutBlocks(json);
            json.objects("types", touched(result), types::put);
            types.putStairs();
        });
    }

    private static String cause(DiffResult.Shared shared, DiffResult result) {
        List<String> table = SideBySide.of(shared.finding());
        return Stream.of(DiffWords.body(shared.finding()), table.isEmpty() ? List.<String>of() : List.of(""), table)
                .flatMap(List::stream)
                .collect(Collectors.joining("\n  ", DiffWords.heading(shared, result) + "\n  ", ""));
    }

    /** The sheets of each type that changed or was reached, on every target. */
    private static List<List<Sheet>> touched(DiffResult result) {
        Set<String> names = result.findings().stream()
                .map(DiffResult.Shared::finding)
                .flatMap(finding -> Stream.concat(
                        Stream.concat(Stream.of(finding.type()), Stream.ofNullable(finding.partner())),
                        finding.reaches().stream().map(Finding.Reached::type)))
                .map(BaselineKeys::nameIn)
                .collect(Collectors.toSet());
        Map<List<Object>, List<Sheet>> sheets = new LinkedHashMap<>();
        result.predictions().stream()
                .flatMap(prediction -> prediction.types().stream())
                .filter(type -> names.contains(type.name()))
                .forEach((LaidOutType type) -> sheets.computeIfAbsent(
                                List.of(type.name(), type.location()), _ -> new ArrayList<>())
                        .add(Sheet.of(type, SheetOptions.BRIEF.forPage())));
        return List.copyOf(sheets.values());
    }
}
