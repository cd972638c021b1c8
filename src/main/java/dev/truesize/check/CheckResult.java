package dev.truesize.check;

import java.util.List;

/**
 * Every layout on every target.
 *
 * @param unpaired the layouts whose names fit no C type on any target
 * @param notes what else bears on the result, such as an initialiser that failed
 */
public record CheckResult(List<LayoutCheck> checks, List<String> unpaired, List<String> notes) {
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

    /** Comparing nothing is no pass. */
    public boolean ok() {
        return compared() > 0 && failed() == 0;
    }
}
