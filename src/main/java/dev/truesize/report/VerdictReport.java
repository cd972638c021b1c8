package dev.truesize.report;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A verdict in the forms that {@code verify}, {@code check} and {@code audit} share. */
public record VerdictReport(Verdict verdict) {
    private static final int MAX_NAMES = 6;
    private static final int MAX_LINES = 40;
    private static final Pattern LOCATED = Pattern.compile("((.+?)(?::\\d+)?): (.*)");

    /** The last line of a report: the outcome, what the job says was compared, and how much was not. */
    public String conclusion(String compared) {
        return verdict.outcome() + ": " + compared + "; " + Words.number(verdict.notCompared()) + " not compared.";
    }

    public String paint(String line, Style style) {
        return switch (verdict.outcome()) {
            case OK -> style.good(line);
            case INCOMPLETE -> style.notable(line);
            case FAILED -> style.bad(line);
        };
    }

    /** A sentence for each reason, with the items and targets that it holds for. */
    public List<String> omissions() {
        Map<List<Object>, Set<String>> targetsOfItem = new LinkedHashMap<>();
        for (Account.Omission omission : verdict.omissions()) {
            // A reason that starts with the file's own name would keep files with the same error apart.
            Matcher located = LOCATED.matcher(omission.reason());
            boolean repeats =
                    located.matches() && located.group(2).equals(omission.item().toString());
            Set<String> targets = targetsOfItem.computeIfAbsent(
                    repeats ? List.of(located.group(1), located.group(3)) : List.of(omission.item(), omission.reason()),
                    _ -> new LinkedHashSet<>());
            if (omission.target() != null && omission.item().kind() != Item.Kind.TARGET) {
                targets.add(omission.target().name());
            }
        }
        Map<String, List<String>> itemsByEnding = new LinkedHashMap<>();
        targetsOfItem.forEach((key, targets) -> itemsByEnding
                .computeIfAbsent(
                        (targets.isEmpty() ? "" : " on " + String.join(", ", targets)) + ": " + key.getLast(),
                        _ -> new ArrayList<>())
                .add(key.getFirst().toString()));
        List<String> lines = new ArrayList<>();
        itemsByEnding.forEach((ending, items) -> lines.add("not compared: " + Words.some(items, MAX_NAMES) + ending));
        return lines.size() <= MAX_LINES
                ? lines
                : Stream.concat(
                                lines.stream().limit(MAX_LINES),
                                Stream.of("not compared: more, which --format json lists"))
                        .toList();
    }

    public void printOmissions(PrintWriter out) {
        omissions().forEach(line -> Table.paragraph(out, "", line));
    }

    /** Adds {@code ok}, {@code complete} and {@code account} to a document. */
    public Json put(Json json) {
        return json.put("ok", verdict.ok())
                .put("complete", verdict.complete())
                .object(
                        "account",
                        () -> json.put("outcome", verdict.outcome().name().toLowerCase(Locale.ROOT))
                                .put("compared", verdict.compared())
                                .put("notCompared", verdict.notCompared())
                                .objects(
                                        "omissions",
                                        verdict.omissions(),
                                        omission -> json.put(
                                                        "kind",
                                                        omission.item().kind().label())
                                                .put("name", omission.item().name())
                                                .put(
                                                        "place",
                                                        omission.item().place().isEmpty()
                                                                ? null
                                                                : omission.item()
                                                                        .place())
                                                .put(
                                                        "target",
                                                        omission.target() == null
                                                                ? null
                                                                : omission.target()
                                                                        .name())
                                                .put("named", omission.origin() == Account.Origin.NAMED)
                                                .put("reason", omission.reason())));
    }

    /** A CI server must not show green where the exit code is not 0, so an incomplete run has a failing case. */
    public List<JUnitXml.Suite> suites(String conclusion) {
        if (verdict.omissions().isEmpty() && verdict.outcome() != Verdict.Outcome.INCOMPLETE) {
            return List.of();
        }
        JUnitXml.Outcome outcome =
                verdict.outcome() == Verdict.Outcome.INCOMPLETE ? JUnitXml.Outcome.FAILURE : JUnitXml.Outcome.SKIPPED;
        return List.of(new JUnitXml.Suite(
                "all", List.of(new JUnitXml.Case("everything was compared", outcome, conclusion, omissions()))));
    }
}
