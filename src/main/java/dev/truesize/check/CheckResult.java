package dev.truesize.check;

import dev.truesize.evidence.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * Every layout on every target.
 *
 * @param unpaired the layouts whose names fit no C type on any target
 * @param notes what else bears on the result, such as an initialiser that failed
 */
public record CheckResult(List<LayoutCheck> checks, List<String> unpaired, List<String> notes, Verdict verdict) {
    static final String UNPAIRED = "no one C type has its name";

    public CheckResult {
        checks = List.copyOf(checks);
        unpaired = List.copyOf(unpaired);
        notes = List.copyOf(notes);
    }

    public long compared() {
        return checks.stream().filter(LayoutCheck::wasCompared).count();
    }

    /** How many checks came to a verdict: those compared, and those that failed before they could be. */
    public long judged() {
        return checks.stream()
                .filter(check -> check.wasCompared() || check.failed())
                .count();
    }

    public long failed() {
        return checks.stream().filter(LayoutCheck::failed).count();
    }

    /** Why nothing at all was compared; empty if something was. */
    public Optional<String> whyNothing() {
        if (judged() > 0) {
            return Optional.empty();
        }
        if (!checks.isEmpty()) {
            return Optional.of("no layout could be checked");
        }
        return Optional.of(
                unpaired.isEmpty()
                        ? "the class path holds no static struct or union layout"
                        : "no layout has the name of a C type; pair them with --layout");
    }
}
