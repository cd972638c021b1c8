package dev.truesize.check.ledger;

import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.baseline.KnownFindings;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Subject;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Every layout, constant and call on every target.
 *
 * @param unpaired the layouts that fit no C type on any target
 * @param lookalikes for some unpaired layouts, a C type whose members have similar names
 * @param includes the headers that declare names for which none was found
 * @param notes what else bears on the result, such as an initialiser that failed
 * @param baseline the findings that were made and that the user knows of, and what was and was not compared
 */
public record CheckResult(
        List<Check> checks,
        List<String> unpaired,
        Map<String, String> lookalikes,
        List<IncludeAdvice> includes,
        List<String> notes,
        Baseline baseline,
        Verdict verdict) {

    public CheckResult {
        checks = List.copyOf(checks);
        unpaired = List.copyOf(unpaired);
        lookalikes = Collections.unmodifiableMap(new TreeMap<>(lookalikes));
        includes = List.copyOf(includes);
        notes = List.copyOf(notes);
    }

    /** The findings that were made, and dropped as the user knows of them. */
    public KnownFindings known() {
        return baseline.findings();
    }

    public List<Check> checks(Subject subject) {
        return checks.stream().filter(check -> check.subject() == subject).toList();
    }

    /** How many checks came to a verdict, over all targets. */
    public long judged(Subject subject) {
        return checks(subject).stream().filter(Check::wasJudged).count();
    }

    /** How many were left out on at least one target. */
    public long notCompared(Subject subject) {
        return verdict.omissions().stream()
                .map(Account.Omission::item)
                .filter(item -> item.kind() == subject.kind())
                .distinct()
                .count();
    }

    /** Why the input holds nothing to compare; empty if it holds something. */
    public Optional<String> whyNothing() {
        return verdict.nothingToCompare();
    }
}
