package dev.truesize.check.output;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.ledger.IncludeAdvice;
import dev.truesize.evidence.Item;
import dev.truesize.input.MissingName;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The findings of {@code check}, each faulty layout beside its C type, and the corrected Java. */
public record CheckText(PrintWriter out, Style style) {
    private static final String INDENT = "  ";
    private static final int MAX_LISTED = 30;

    public void print(CheckResult result) {
        Summary summary = new Summary(result);
        summary.print(out, style);
        for (Causes.Section section : Causes.sections(result.checks())) {
            switch (section) {
                case Causes.OfBinding binding -> print(binding);
                case Causes.OfCause cause -> print(cause);
            }
            out.println();
        }
        printPassed(result);
        printUnpaired(result);
        printIncludes(result.includes());
        result.notes().stream().limit(MAX_LISTED).forEach(note -> Table.paragraph(out, "", "note: " + note));
        printRest(result.notes().size());
        Set<String> shown = result.checks(Subject.LAYOUT).stream()
                .flatMap(check -> check.findings().stream())
                .map(Finding::message)
                .collect(Collectors.toSet());
        Set<String> unpaired = Set.copyOf(result.unpaired());
        VerdictReport report = new VerdictReport(result.verdict());
        report.omissions(omission -> !unpaired.contains(omission.item().name())
                        && (omission.item().kind() == Item.Kind.FIGURES || !shown.contains(omission.reason())))
                .forEach(line -> Table.paragraph(out, "", line));
        report.rules().ifPresent(line -> Table.paragraph(out, "", line));
        out.println(report.paint(summary.conclusion(), style));
    }

    /** A layout whose findings the baseline accepts does not fail, but is still wrong. */
    private void printPassed(CheckResult result) {
        List<Causes.Outcome> clean = Causes.outcomes(result.checks(Subject.LAYOUT).stream()
                .filter(check -> check.findings().isEmpty() && !result.known().concerns(check))
                .toList());
        Table table = new Table("<<<<");
        clean.stream()
                .limit(MAX_LISTED)
                .forEach(outcome -> table.row(
                        style.good("ok"),
                        SourceName.withoutPackage(outcome.check().source()),
                        outcome.check().cName(),
                        outcome.targets()));
        table.print(out, "");
        printRest(clean.size());
    }

    private void print(Causes.OfBinding binding) {
        print(binding.outcome().check(), binding.outcome().targets());
        if (!binding.containers().isEmpty()) {
            out.println();
            Table.paragraph(
                    out,
                    INDENT,
                    "These layouts hold it, and have no other fault: "
                            + binding.containers().stream()
                                    .map(SourceName::withoutPackage)
                                    .collect(joining(", ")));
        }
    }

    /** Calls share a message, and constants a class. */
    private void print(Causes.OfCause cause) {
        Finding first = cause.worst();
        boolean ofCalls = cause.subject() == Subject.FUNCTION;
        out.println(style.bold(cause.subject().count(cause.bindings())
                + (ofCalls
                        ? " with one cause"
                        : " of " + SourceName.owner(cause.places().getFirst().source()))));
        Table.paragraph(
                out, INDENT, severity(first) + ": " + first.grade().label() + (ofCalls ? ": " + first.cause() : ""));
        cause.places().stream()
                .collect(Collectors.groupingBy(place -> place.targets(), LinkedHashMap::new, Collectors.toList()))
                .forEach((targets, places) -> {
                    Table.paragraph(out, INDENT, "on " + targets);
                    List<String> lines = places.stream()
                            .map(place -> ofCalls ? placeInCall(place) : valuesOfConstant(place))
                            .distinct()
                            .toList();
                    lines.stream().limit(MAX_LISTED).forEach(line -> Table.paragraph(out, INDENT + INDENT, line));
                    printRest(lines.size());
                });
    }

    private static String placeInCall(Causes.Place place) {
        return SourceName.withoutPackage(place.source())
                + (place.finding().member() == null
                        ? ""
                        : ", " + place.finding().member());
    }

    private static String valuesOfConstant(Causes.Place place) {
        String name = SourceName.member(place.source());
        String inC = place.cName();
        return name + (name.equals(inC) ? "" : ", against " + inC) + ": "
                + place.finding().message();
    }

    private String severity(Finding finding) {
        return finding.isError() ? style.bad("error") : style.notable("warning");
    }

    private void printRest(int count) {
        if (count > MAX_LISTED) {
            out.println(INDENT + "and " + Words.number(count - MAX_LISTED) + " more, which --format json lists");
        }
    }

    private void printUnpaired(CheckResult result) {
        if (!result.unpaired().isEmpty()) {
            out.println(style.notable(
                    "Not paired, as no C type has their names. Pair them with --layout, or in truesize.toml:"));
            result.unpaired().stream().limit(MAX_LISTED).forEach(source -> out.println(INDENT + source));
            printRest(result.unpaired().size());
        }
        if (!result.lookalikes().isEmpty()) {
            out.println(style.notable(
                    "Going by the names of their members, these may be pairs. If so, paste them into truesize.toml:"));
            result.lookalikes()
                    .forEach((source, type) -> out.println("[[layout]]\njava = \"%s\"\nc = \"%s\""
                            .formatted(source, type)
                            .indent(INDENT.length())
                            .stripTrailing()));
        }
    }

    private void printIncludes(List<IncludeAdvice> advice) {
        advice.stream()
                .collect(Collectors.groupingBy(
                        IncludeAdvice::includes,
                        LinkedHashMap::new,
                        Collectors.mapping(one -> one.target().name(), joining(", "))))
                .forEach((includes, targets) -> {
                    Table.wrap(
                                    "On " + targets
                                            + ", other headers declare names that yours lack. To compare those, add:",
                                    0)
                            .forEach(line -> out.println(style.notable(line)));
                    Table lines = new Table("<<");
                    includes.forEach(include -> lines.row(
                            include.line(),
                            "/* "
                                    + Words.some(
                                            include.declares().stream()
                                                    .map(MissingName::name)
                                                    .toList(),
                                            1) + " */"));
                    lines.print(out, INDENT);
                });
    }

    /** One check's findings, and if any is an error, both sides and the correction. */
    public void print(Check check, String targets) {
        out.println(style.bold(check.source()));
        Table.paragraph(out, INDENT, "against " + check.cName() + " on " + targets);
        check.findings().stream()
                .filter(finding -> Causes.isShown(finding, check))
                .forEach(finding -> Table.paragraph(out, INDENT, severity(finding) + ": " + sentence(finding)));
        if (check.failed() && check.detail() != null) {
            out.println();
            sideBySide(check.detail()).print(out, INDENT);
            Supplier<String> correction = check.detail().correction();
            if (correction != null) {
                out.println("\n" + INDENT + "Right on " + check.target() + ":");
                out.print(correction.get().indent(4));
            }
        }
    }

    static String sentence(Finding finding) {
        return (finding.member() == null ? "" : finding.member() + ": ")
                + finding.grade().label() + ": " + finding.message();
    }

    private Table sideBySide(Check.Detail detail) {
        Table table = new Table("<>><><");
        table.row(style::dim, "", "offset", "size", "Java", "size", "C");
        Map<Long, List<Check.Line>> java = detail.java().stream().collect(Collectors.groupingBy(Check.Line::offset));
        Map<Long, List<Check.Line>> c = detail.c().stream().collect(Collectors.groupingBy(Check.Line::offset));
        for (long offset : Stream.concat(java.keySet().stream(), c.keySet().stream())
                .distinct()
                .sorted()
                .toList()) {
            Iterator<Check.Line> left = java.getOrDefault(offset, List.of()).iterator();
            Iterator<Check.Line> right = c.getOrDefault(offset, List.of()).iterator();
            while (left.hasNext() || right.hasNext()) {
                Check.Line one = left.hasNext() ? left.next() : null;
                Check.Line other = right.hasNext() ? right.next() : null;
                boolean differs = one != null && !one.isPadding() && (other == null || one.size() != other.size());
                table.row(
                        differs ? style::notable : UnaryOperator.identity(),
                        differs ? "*" : "",
                        Long.toString(offset),
                        one == null ? "" : Long.toString(one.size()),
                        one == null ? "" : one.text(),
                        other == null ? "" : Long.toString(other.size()),
                        other == null ? "" : other.text());
            }
        }
        return table;
    }
}
