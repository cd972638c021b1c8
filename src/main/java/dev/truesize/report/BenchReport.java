package dev.truesize.report;

import dev.truesize.malloc.Allocator;
import dev.truesize.target.Target;
import dev.truesize.verify.Race;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The model's times beside the native ones. */
public record BenchReport(Target target, Allocator allocator, List<Race> races) {
    public void printText(PrintWriter out, Style style) {
        out.println(style.bold(target + " under " + allocator.name()));
        Table table = new Table("<><>>");
        table.row(style::dim, "question", "model", "against", "native", "ratio");
        races.forEach(race -> table.row(
                race.question(),
                duration(race.modelNanos()),
                race.rival(),
                duration(race.rivalNanos()),
                race.ratio() < 100
                        ? String.format(Locale.ROOT, "%.1f x", race.ratio())
                        : Words.number(Math.round(race.ratio())) + " x"));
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
                                races,
                                race -> json.put("question", race.question())
                                        .put("against", race.rival())
                                        .putKnown("modelNanos", race.modelNanos())
                                        .putKnown("nativeNanos", race.rivalNanos())
                                        .putKnown("ratio", race.ratio())));
    }

    private static String duration(double nanos) {
        return nanos < 1e6
                ? String.format(Locale.ROOT, "%,.1f ns", nanos)
                : String.format(Locale.ROOT, "%,.1f ms", nanos / 1e6);
    }
}
