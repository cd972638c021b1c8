package dev.truesize.bench;

import dev.truesize.malloc.Allocator;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The model's times beside the native ones. */
public record BenchReport(Target target, Allocator allocator, List<Timing> timings) {
    public void printText(PrintWriter out, Style style) {
        out.println(style.bold(target + " with the " + allocator.name() + " allocator"));
        Table table = new Table("<><>>");
        table.row(style::dim, "question", "model", "against", "native", "ratio");
        timings.forEach(timing -> table.row(
                timing.question(),
                duration(timing.modelNanos()),
                timing.rival(),
                duration(timing.rivalNanos()),
                timing.ratio() < 100
                        ? String.format(Locale.ROOT, "%.1f x", timing.ratio())
                        : Words.number(Math.round(timing.ratio())) + " x"));
        table.print(out, "  ");
        out.println("A quick reading, with the JVM set for short runs. The benchmarks in the source tree use JMH.");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("target", target.name())
                        .put("allocator", allocator.name())
                        .objects(
                                "races",
                                timings,
                                timing -> json.put("question", timing.question())
                                        .put("against", timing.rival())
                                        .putKnown("modelNanos", timing.modelNanos())
                                        .putKnown("nativeNanos", timing.rivalNanos())
                                        .putKnown("ratio", timing.ratio())));
    }

    private static String duration(double nanos) {
        return nanos < 1e6
                ? String.format(Locale.ROOT, "%,.1f ns", nanos)
                : String.format(Locale.ROOT, "%,.1f ms", nanos / 1e6);
    }
}
