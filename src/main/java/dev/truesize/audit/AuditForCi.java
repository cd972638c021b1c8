package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Saving;
import dev.truesize.audit.gate.Change;
import dev.truesize.model.Location;
import dev.truesize.report.Markdown;
import dev.truesize.report.Sarif;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An audit in the forms that CI services show. */
public record AuditForCi(AuditResult result) {
    private static final int MAX_ROWS = 50;

    /** A change to a type that is gone points at the baseline or the budget that names it. */
    public void printSarif(PrintWriter out) {
        Stream<Sarif.Result> changes = changes()
                .map(change -> new Sarif.Result(
                        "audit/" + change.rule().label(),
                        change.effect() == Change.Effect.NOTE ? "note" : "error",
                        Stream.concat(Stream.of(AuditWords.heading(change)), change.members().stream())
                                .collect(joining("\n")),
                        Objects.requireNonNullElse(result.audit().locate(change), change.ruleLocation()),
                        change.type()));
        Stream<Sarif.Result> advice = result.advice().stream()
                .map(one -> new Sarif.Result(
                        "audit/reordering-saves",
                        "note",
                        one.subject().name() + ": "
                                + one.savings().stream()
                                        .map(saving -> AuditWords.outcome(saving) + " on "
                                                + saving.now().target())
                                        .collect(joining("; "))
                                + ". " + AuditWords.verdict(one),
                        one.subject().location(),
                        one.subject().name()));
        Sarif.print(Stream.concat(changes, advice).toList(), result.verdict(), AuditWords.conclusion(result), out);
    }

    public void printMarkdown(PrintWriter out) {
        out.println("**" + Markdown.plain(AuditWords.conclusion(result)) + "**\n");
        for (Change change : changes().limit(MAX_ROWS).toList()) {
            Location location = result.audit().locate(change);
            out.println("- " + (change.effect() == Change.Effect.NOTE ? "note: " : "**error:** ")
                    + Markdown.plain(AuditWords.heading(change) + (location == null ? "" : " (" + location + ")")));
            change.members().stream()
                    .limit(MAX_ROWS)
                    .forEach(line -> out.println("  - " + Markdown.plain(line).replaceFirst("^[-+]", "\\\\$0")));
        }
        printMore(changes().count(), out);
        new VerdictReport(result.verdict()).omissions().forEach(line -> out.println("- " + Markdown.plain(line)));
        List<Saving> savings = result.advice().stream()
                .flatMap(advice -> advice.savings().stream())
                .toList();
        if (!savings.isEmpty()) {
            out.println("\n| Type | Where | Target | Reordering saves |\n| --- | --- | --- | --- |");
            savings.stream()
                    .limit(MAX_ROWS)
                    .forEach(saving -> out.println(Markdown.row(List.of(
                            saving.now().name(),
                            saving.now().location().toString(),
                            saving.now().target().name(),
                            AuditWords.outcome(saving)))));
            printMore(savings.size(), out);
        }
    }

    /** Failures first. */
    private Stream<Change> changes() {
        return Stream.of(Change.Effect.FAILS, Change.Effect.MISSED, Change.Effect.NOTE)
                .flatMap(effect -> result.gate().with(effect).stream());
    }

    private static void printMore(long count, PrintWriter out) {
        out.print(count > MAX_ROWS ? "\n" + Words.number(count - MAX_ROWS) + " more are in `--format json`.\n\n" : "");
    }
}
