package dev.truesize.check.output;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Verdict;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What a run of {@code check} comes to: the answer that opens a report, and the line that closes it. */
record Summary(CheckResult result) {
    /** The answer, and under it how much of each kind was compared on each target. */
    void print(PrintWriter out, Style style) {
        VerdictReport report = new VerdictReport(result.verdict());
        Table.wrap(answer(), 0).forEach(line -> out.println(report.paint(line, style)));
        List<Target> targets =
                result.checks().stream().map(Check::target).distinct().toList();
        List<Subject> subjects = Arrays.stream(Subject.values())
                .filter(subject -> result.judged(subject) + result.notCompared(subject) > 0)
                .toList();
        if (!targets.isEmpty()) {
            Table table = new Table("<" + ">".repeat(subjects.size()));
            table.row(style::dim, row("compared on", subjects.stream().map(Subject::plural)));
            targets.forEach(target ->
                    table.row(row(target.name(), subjects.stream().map(subject -> share(subject, target)))));
            table.print(out, "  ");
        }
        out.println();
    }

    private static String[] row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toArray(String[]::new);
    }

    private String answer() {
        if (result.checks().stream().noneMatch(Check::wasJudged)) {
            return "Nothing was compared.";
        }
        String newly = result.known().entries().isEmpty() ? "" : "new ";
        if (result.verdict().outcome() == Verdict.Outcome.FAILED) {
            return "Found " + newly + "errors in " + bySubject(this::failed) + " on "
                    + result.checks().stream()
                            .filter(Check::failed)
                            .map(check -> check.target().name())
                            .distinct()
                            .collect(joining(", "))
                    + ".";
        }
        String start = "Found no " + newly + "error";
        if (result.verdict().outcome() == Verdict.Outcome.INCOMPLETE) {
            return start + ", but something that had to be compared was not. The reasons are below.";
        }
        return start + (result.verdict().complete() ? ", and left nothing out." : " in what could be compared.");
    }

    /** A binding that is wrong on several targets counts once. */
    private long failed(Subject subject) {
        return result.checks(subject).stream()
                .filter(Check::failed)
                .map(check -> List.of(check.source(), check.cName()))
                .distinct()
                .count();
    }

    private String share(Subject subject, Target target) {
        long compared = result.checks(subject).stream()
                .filter(check -> check.target().equals(target) && check.wasJudged())
                .count();
        long omitted = result.verdict().omissions().stream()
                .filter(omission -> target.equals(omission.target()))
                .map(Account.Omission::item)
                .filter(item -> item.kind() == subject.kind())
                .distinct()
                .count();
        return Words.number(compared) + " of " + Words.number(compared + omitted);
    }

    String conclusion() {
        long judged = result.checks().stream().filter(Check::wasJudged).count();
        long failed = result.checks().stream().filter(Check::failed).count();
        int known = result.known().entries().size();
        String counts = Words.count(judged, "comparison") + " (" + bySubject(result::judged) + ")"
                + (known == 0 ? "" : ", apart from " + Words.count(known, "known finding"));
        String found = failed == 0 ? "no error in " + counts : "errors in " + Words.number(failed) + " of " + counts;
        String nothing = "nothing was compared"
                + result.whyNothing().map(why -> ": " + why).orElse("");
        return new VerdictReport(result.verdict()).conclusion(judged == 0 ? nothing : found);
    }

    private static String bySubject(ToLongFunction<Subject> count) {
        return Arrays.stream(Subject.values())
                .filter(subject -> count.applyAsLong(subject) > 0)
                .map(subject -> subject.count(count.applyAsLong(subject)))
                .collect(joining(", "));
    }
}
