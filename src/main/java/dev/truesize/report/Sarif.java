package dev.truesize.report;

import dev.truesize.evidence.Verdict;
import dev.truesize.model.Location;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes findings as SARIF 2.1.0, which code scanning services read. */
public final class Sarif {
    private Sarif() {}

    /**
     * One finding.
     *
     * @param level {@code error}, {@code warning} or {@code note}
     * @param location GitHub refuses a whole log in which one result has none
     * @param name what it is about, which stays the same when lines move
     */
    public record Result(String rule, String level, String message, Location location, String name) {}

    public static void print(List<Result> results, Verdict verdict, String conclusion, PrintWriter out) {
        Json.plain(
                out,
                json -> json.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                        .put("version", "2.1.0")
                        .array(
                                "runs",
                                () -> json.object(() -> {
                                    json.object(
                                            "tool",
                                            () -> json.object(
                                                    "driver",
                                                    () -> json.put("name", "truesize")
                                                            .objects(
                                                                    "rules",
                                                                    results.stream()
                                                                            .map(Result::rule)
                                                                            .distinct()
                                                                            .sorted()
                                                                            .toList(),
                                                                    rule -> json.put("id", rule)
                                                                            .object(
                                                                                    "shortDescription",
                                                                                    () -> json.put(
                                                                                            "text",
                                                                                            rule.replace("/", ": ")
                                                                                                    .replace(
                                                                                                            '-',
                                                                                                            ' '))))));
                                    json.array(
                                            "invocations",
                                            () -> json.object(() -> json.put(
                                                            "executionSuccessful",
                                                            verdict.outcome() != Verdict.Outcome.INCOMPLETE)
                                                    .objects(
                                                            "toolExecutionNotifications",
                                                            Stream.concat(
                                                                            new VerdictReport(verdict)
                                                                                    .omissions().stream(),
                                                                            Stream.of(conclusion))
                                                                    .toList(),
                                                            line -> json.put("level", "note")
                                                                    .object("message", () -> json.put("text", line)))));
                                    json.objects("results", results, result -> put(result, json));
                                })));
    }

    private static void put(Result result, Json json) {
        // In a message, braces mark placeholders.
        json.put("ruleId", result.rule())
                .put("level", result.level())
                .object(
                        "message",
                        () -> json.put(
                                "text", result.message().replace("{", "{{").replace("}", "}}")));
        json.array(
                "locations",
                () -> json.object(() -> {
                    json.object("physicalLocation", () -> put(result.location(), json));
                    json.objects(
                            "logicalLocations", List.of(result.name()), name -> json.put("fullyQualifiedName", name));
                }));
    }

    /** A place without a line, such as a binary, is shown at the first. */
    private static void put(Location location, Json json) {
        json.object("artifactLocation", () -> json.put("uri", uri(location.file())))
                .object("region", () -> json.put("startLine", Math.max(1, location.line())));
    }

    /** Relative to the current folder where the file is below it, as a service knows only the repository's paths. */
    private static String uri(String file) {
        URI here = Path.of("").toAbsolutePath().toUri();
        URI uri = here.relativize(Path.of(file).toAbsolutePath().normalize().toUri());
        // In a relative reference, a colon would end the name of a scheme.
        return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
    }
}
