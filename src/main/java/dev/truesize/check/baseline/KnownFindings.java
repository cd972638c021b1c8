package dev.truesize.check.baseline;

import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Accepted findings. A finding stays accepted while its values stay the same. */
public record KnownFindings(Set<Entry> entries, Key key) {
    static final KnownFindings NONE = new KnownFindings(Set.of(), Key.VALUES);

    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])-?\\d+(?:\\.\\d+)?\\b");

    public KnownFindings {
        entries = Set.copyOf(entries);
    }

    /** What tells a finding from another of its place and grade. */
    public enum Key {
        VALUES,
        /** All that a file of version 1 has. */
        NUMBERS_IN_MESSAGE;

        private Entry entryOf(Check check, Finding finding) {
            return new Entry(
                    check.source(),
                    check.target().name(),
                    Objects.toString(finding.member(), ""),
                    finding.grade().label(),
                    this == VALUES
                            ? finding.values()
                            : NUMBER.matcher(finding.message())
                                    .results()
                                    .map(MatchResult::group)
                                    .toList());
        }

        /** What was not checked is no finding to accept. */
        private Set<Entry> entriesOf(List<Check> checks) {
            return checks.stream()
                    .flatMap(check -> check.findings().stream()
                            .filter(finding -> finding.grade() != Finding.Grade.NOT_CHECKED)
                            .map(finding -> entryOf(check, finding)))
                    .collect(Collectors.toSet());
        }
    }

    /** {@code member} is empty for a finding about the whole. */
    public record Entry(String java, String target, String member, String grade, List<String> values) {
        public Entry {
            values = List.copyOf(values);
        }
    }

    public static KnownFindings of(List<Check> checks) {
        return new KnownFindings(Key.VALUES.entriesOf(checks), Key.VALUES);
    }

    /** The known findings that these checks make again. */
    public KnownFindings madeBy(List<Check> checks) {
        return new KnownFindings(
                key.entriesOf(checks).stream().filter(entries::contains).collect(Collectors.toSet()), key);
    }

    /** How many known findings are about something that was checked, and are no longer made. */
    public long staleAfter(List<Check> checks) {
        Set<Entry> made = key.entriesOf(checks);
        Set<List<String>> checked = checks.stream()
                .map(check -> List.of(check.source(), check.target().name()))
                .collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> !made.contains(entry) && checked.contains(List.of(entry.java(), entry.target())))
                .count();
    }

    /** Whether any known finding is about this binding, on this target. */
    public boolean concerns(Check check) {
        return entries.stream()
                .anyMatch(entry -> entry.java().equals(check.source())
                        && entry.target().equals(check.target().name()));
    }

    public Check without(Check check) {
        return check.withFindings(check.findings().stream()
                .filter(finding -> !entries.contains(key.entryOf(check, finding)))
                .toList());
    }
}
