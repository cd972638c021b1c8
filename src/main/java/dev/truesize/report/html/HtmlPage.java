package dev.truesize.report.html;

import static java.util.stream.Collectors.joining;

import dev.truesize.layout.Prediction;
import dev.truesize.report.Json;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Resources;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;

/**
 * One page that needs nothing else. The report travels in it as JSON, and its scripts draw one type at a time,
 * which keeps thousands of types quick, and every name text.
 */
public final class HtmlPage {

    /** Each uses those before it. */
    private static final List<String> SCRIPTS =
            List.of("figures", "rows", "types", "address", "map", "members", "heap", "overview", "detail", "list");

    private HtmlPage() {}

    public static void print(String command, List<Prediction> predictions, PrintWriter out, Consumer<Json> content) {
        printFor(
                command,
                predictions.stream()
                        .map(prediction -> prediction.target().name())
                        .toList(),
                out,
                content);
    }

    /** For a report that has the names of its targets, and no predictions. */
    public static void printFor(String command, List<String> targets, PrintWriter out, Consumer<Json> content) {
        String[] parts = Resources.text("report/report.html").split("\\{\\{\\w+}}", -1);
        out.print(parts[0] + Resources.text("report/report.css") + parts[1]);
        Json.embedded(
                out,
                json -> content.accept(json.put("command", command)
                        .strings("targets", targets)
                        .object(
                                "cacheLines",
                                () -> targets.forEach(name -> Targets.find(name)
                                        .ifPresent(target -> json.put(name, target.cacheLineSize()))))));
        out.print(parts[2]
                + SCRIPTS.stream()
                        .map(name -> Resources.text("report/" + name + ".js"))
                        .collect(joining("\n"))
                + parts[3]);
    }
}
