package dev.truesize.report;

import dev.truesize.evidence.Verdict;
import dev.truesize.model.Location;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes findings as SARIF 2.1.0, which code scanning services read. */
public final class Sarif {
    private Sarif() {}

    /**
     * One finding.
     *
     * @param level {@code error}, {@code warning} or {@code note}
     * @param name what it is about, which stays the same when lines move
     */
    public record Result(
            String rule,
            String level,
            String message,
            @Nullable Location location,
            String name) {}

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
                    Location location = result.location();
                    if (location != null) {
                        json.object(
                                "physicalLocation",
                                () -> json.object("artifactLocation", () -> json.put("uri", uri(location.file())))
                                        .object("region", () -> json.put("startLine", Math.max(1, location.line()))));
                    }
                    json.objects(
                            "logicalLocations", List.of(result.name()), name -> json.put("fullyQualifiedName", name));
                }));
    }

    /** Relative to the current folder where the file is below it, as a service knows only the repository's paths. */
    private static String uri(String file) {
        return Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(Path.of(file).toAbsolutePath().normalize().toUri())
                .toASCIIString();
    }
}
