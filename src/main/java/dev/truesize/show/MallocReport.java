package dev.truesize.show;

import dev.truesize.malloc.Allocator;
import dev.truesize.model.Range;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import java.io.PrintWriter;
import java.util.List;

/** The block behind each request. */
public record MallocReport(Allocator allocator, List<Long> requests) {
    public MallocReport {
        requests = List.copyOf(requests);
    }

    public void printText(PrintWriter out, Style style) {
        out.println(style.bold(allocator.name()));
        Table table = new Table(">>><");
        table.row(style::dim, "request", "block", "lost");
        for (long request : requests) {
            Range block = allocator.block(request);
            table.row(
                    Long.toString(request),
                    Long.toString(block.min()),
                    Long.toString(block.min() - request),
                    block.isExact() ? "" : "or up to " + block.max() + ", depending on what was freed before");
        }
        table.print(out, "  ");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("allocator", allocator.name())
                        .objects(
                                "blocks",
                                requests,
                                request -> json.put("request", request).put("mallocSize", allocator.block(request))));
    }
}
