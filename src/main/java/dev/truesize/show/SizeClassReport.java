package dev.truesize.show;

import static java.util.stream.Collectors.joining;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.SizeClassRun;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import java.io.PrintWriter;

/** An allocator's size classes, and the most that a request can lose in each. */
public record SizeClassReport(Allocator allocator) {
    private static final long LIMIT = 128 * 1024;

    public void printText(PrintWriter out, Style style) {
        out.println(style.bold(allocator.name()) + ", up to 128 KiB");
        Table table = new Table(">>>><");
        table.row(style::dim, "requests", "step", "worst waste", "of the block", "blocks");
        for (SizeClassRun run : SizeClassRun.of(allocator, LIMIT)) {
            table.row(
                    (run.below() + 1) + " to " + run.last(),
                    Long.toString(run.step()),
                    Long.toString(run.worstWaste()),
                    100 * run.worstWaste() / (run.below() + run.step()) + "%",
                    run.classes()
                                    .limit(run.count() > 8 ? 3 : 8)
                                    .mapToObj(Long::toString)
                                    .collect(joining(" "))
                            + (run.count() > 8 ? " ... " + run.last() : ""));
        }
        table.print(out, "  ");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("allocator", allocator.name())
                        .array("blocks", () -> {})
                        .array(
                                "classes",
                                () -> SizeClassRun.of(allocator, LIMIT)
                                        .forEach(run -> run.classes()
                                                .forEach(size ->
                                                        json.object(() -> json.put("from", size - run.worstWaste())
                                                                .put("mallocSize", size)
                                                                .put("worstWaste", run.worstWaste()))))));
    }
}
