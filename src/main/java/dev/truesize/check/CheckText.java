package dev.truesize.check;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Verdict;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The findings of {@code check}, each faulty layout beside its C type, and the corrected Java. */
public record CheckText(PrintWriter out, Style style) {
    private static final String INDENT = "  ";

    public void print(CheckResult result) {
        Map<List<Object>, List<LayoutCheck>> alike = new LinkedHashMap<>();
        result.checks().stream()
                .sorted(Comparator.comparing(LayoutCheck::source))
                .forEach(check -> alike.computeIfAbsent(
                                List.of(check.source(), String.valueOf(check.cType()), check.findings()),
                                _ -> new ArrayList<>())
                        .add(check));
        Table passed = new Table("<<<<");
        for (List<LayoutCheck> group : alike.values()) {
            LayoutCheck first = group.getFirst();
            String targets = group.stream().map(check -> check.target().name()).collect(joining(", "));
            if (first.findings().isEmpty()) {
                passed.row(
                        style.good("ok"),
                        first.source().replaceFirst("[^#]*\\.", ""),
                        String.valueOf(first.cType()),
                        targets);
            } else {
                print(first, targets);
                out.println();
            }
        }
        passed.print(out, "");
        if (!result.unpaired().isEmpty()) {
            out.println(style.notable(
                    "Not paired, as no C type has their names. Pair them with --layout, or in truesize.toml:"));
            result.unpaired().forEach(source -> out.println(INDENT + source));
        }
        result.notes().forEach(note -> Table.paragraph(out, "", "note: " + note));
        // Layouts that were not checked, or have no pair on any target, are listed above.
        Verdict verdict = result.verdict();
        new VerdictReport(new Verdict(
                        verdict.outcome(),
                        verdict.compared(),
                        verdict.omissions().stream()
                                .filter(omission -> !isListed(omission, result))
                                .toList()))
                .printOmissions(out);
        out.println(new VerdictReport(verdict).paint(conclusion(result), style));
    }

    private static boolean isListed(Account.Omission omission, CheckResult result) {
        return result.unpaired().contains(omission.item().name())
                || result.checks().stream()
                        .flatMap(check -> check.findings().stream())
                        .anyMatch(finding -> finding.message().equals(omission.reason()));
    }

    /** One layout's findings, and if any is an error, both sides and the correction. */
    public void print(LayoutCheck check, String targets) {
        out.println(style.bold(check.source()));
        Table.paragraph(out, INDENT, "against " + check.cType() + " on " + targets);
        check.findings()
                .forEach(finding -> Table.paragraph(
                        out,
                        INDENT,
                        (finding.grade().isError() ? style.bad("error") : style.notable("warning")) + ": "
                                + sentence(finding)));
        if (check.failed() && check.detail() != null) {
            out.println();
            sideBySide(check.detail()).print(out, INDENT);
            out.println("\n" + INDENT + "Right on " + check.target() + ":");
            out.print(check.detail().correction().get().indent(4));
        }
    }

    static String sentence(Finding finding) {
        return (finding.member() == null ? "" : finding.member() + ": ")
                + finding.grade().label() + ": " + finding.message();
    }

    static String conclusion(CheckResult result) {
        String counts = Words.count(result.judged(), "comparison") + " of "
                + Words.count(
                        result.checks().stream().mapToLong(LayoutCheck::members).sum(), "member");
        return new VerdictReport(result.verdict())
                .conclusion(
                        result.judged() == 0
                                ? "nothing was compared"
                                : result.failed() == 0
                                        ? "no error in " + counts
                                        : "errors in " + result.failed() + " of " + counts);
    }

    private Table sideBySide(LayoutCheck.Detail detail) {
        Table table = new Table("<>><><");
        table.row(style::dim, "", "offset", "size", "Java", "size", "C");
        Map<Long, List<LayoutCheck.Line>> java =
                detail.java().stream().collect(Collectors.groupingBy(LayoutCheck.Line::offset));
        Map<Long, List<LayoutCheck.Line>> c =
                detail.c().stream().collect(Collectors.groupingBy(LayoutCheck.Line::offset));
        for (long offset : Stream.concat(java.keySet().stream(), c.keySet().stream())
                .distinct()
                .sorted()
                .toList()) {
            Iterator<LayoutCheck.Line> left =
                    java.getOrDefault(offset, List.of()).iterator();
            Iterator<LayoutCheck.Line> right = c.getOrDefault(offset, List.of()).iterator();
            while (left.hasNext() || right.hasNext()) {
                LayoutCheck.Line one = left.hasNext() ? left.next() : null;
                LayoutCheck.Line other = right.hasNext() ? right.next() : null;
                boolean differs = one != null
                        && !one.text().startsWith("padding")
                        && (other == null || one.size() != other.size());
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
