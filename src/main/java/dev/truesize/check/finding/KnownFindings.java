package dev.truesize.check.finding;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.truesize.model.InputException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A baseline of accepted findings. A finding stays accepted while the numbers in its message stay the same. */
public record KnownFindings(Set<Entry> entries) {
    public static final KnownFindings NONE = new KnownFindings(Set.of());

    private static final int VERSION = 1;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])-?\\d+(?:\\.\\d+)?\\b");

    public KnownFindings {
        entries = Set.copyOf(entries);
    }

    /** {@code member} is empty for a finding about the whole. */
    public record Entry(String java, String target, String member, String grade, String figures) {
        static Entry of(Check check, Finding finding) {
            return new Entry(
                    check.source(),
                    check.target().name(),
                    Objects.toString(finding.member(), ""),
                    finding.grade().label(),
                    NUMBER.matcher(finding.message())
                            .results()
                            .map(MatchResult::group)
                            .collect(joining(" ")));
        }
    }

    /** Gson fills this in. */
    record Stored(
            @Nullable Integer truesizeFindings, @Nullable List<@Nullable Entry> known) {}

    public static KnownFindings parse(String text, String file) {
        Stored stored;
        try {
            stored = new Gson().fromJson(text, Stored.class);
        } catch (JsonParseException e) {
            throw new InputException(
                    file + ": not a baseline of check: "
                            + String.valueOf(Objects.requireNonNullElse(e.getCause(), e)
                                            .getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
        if (stored == null
                || stored.truesizeFindings() == null
                || stored.known() == null
                || stored.known().contains(null)) {
            throw new InputException(file + ": not a baseline of check; write one with check --write-baseline");
        }
        if (stored.truesizeFindings() != VERSION) {
            throw new InputException(file + ": this truesize reads version " + VERSION + " only; use a newer truesize");
        }
        return new KnownFindings(
                stored.known().stream().map(Objects::requireNonNull).collect(Collectors.toSet()));
    }

    /** What was not checked is no finding to accept. */
    public static KnownFindings of(List<Check> checks) {
        return new KnownFindings(checks.stream()
                .flatMap(check -> check.findings().stream()
                        .filter(finding -> finding.grade() != Finding.Grade.NOT_CHECKED)
                        .map(finding -> Entry.of(check, finding)))
                .collect(Collectors.toSet()));
    }

    /** The known findings that these checks make again. */
    public KnownFindings madeBy(List<Check> checks) {
        return new KnownFindings(
                of(checks).entries.stream().filter(entries::contains).collect(Collectors.toSet()));
    }

    /** How many known findings are about something that was checked, and are no longer made. */
    public long staleAfter(List<Check> checks) {
        Set<Entry> made = of(checks).entries;
        Set<List<String>> checked = checks.stream()
                .map(check -> List.of(check.source(), check.target().name()))
                .collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> !made.contains(entry) && checked.contains(List.of(entry.java(), entry.target())))
                .count();
    }

    /** Sorted, with a line for each, so that a change makes a small diff. */
    public String text() {
        Gson gson = new GsonBuilder().disableHtmlEscaping().create();
        return entries.stream()
                .map(entry -> "\n    " + gson.toJson(entry))
                .sorted()
                .collect(joining(",", "{\n  \"truesizeFindings\": " + VERSION + ",\n  \"known\": [", "\n  ]\n}\n"));
    }

    public Check without(Check check) {
        return check.withFindings(check.findings().stream()
                .filter(finding -> !entries.contains(Entry.of(check, finding)))
                .toList());
    }
}
