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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A verdict in the forms that {@code verify}, {@code check} and {@code audit} share. */
public record VerdictReport(Verdict verdict) {
    private static final int MAX_NAMES = 6;
    private static final int MAX_LINES = 40;
    private static final Pattern LOCATED = Pattern.compile("((.+?)(?::\\d+)?): (.*)");

    /** The last line of a report: the outcome, what the job says was compared, and what was not. No item is counted twice. */
    public String conclusion(String compared) {
        int inPart = verdict.comparedInPart().size();
        String untouched = verdict.untouched().stream()
                .collect(Collectors.groupingBy(item -> noun(item.kind()), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(kind -> Words.count(kind.getValue(), kind.getKey()))
                .collect(Collectors.joining(", "));
        return verdict.outcome() + ": " + compared
                + (inPart == 0 ? "" : "; " + Words.number(inPart) + " of them compared only in part")
                + (untouched.isEmpty() && inPart > 0
                        ? "."
                        : "; " + (untouched.isEmpty() ? "0" : untouched) + " not compared.");
    }

    private static String noun(Item.Kind kind) {
        return kind == Item.Kind.FIGURES || kind == Item.Kind.EVIDENCE ? "other item" : kind.label();
    }

    public String paint(String line, Style style) {
        return switch (verdict.outcome()) {
            case OK -> style.good(line);
            case INCOMPLETE -> style.notable(line);
            case FAILED -> style.bad(line);
        };
    }

    /** What a report says before its conclusion: the omissions, and whose rules the rest was compared by. */
    public List<String> remarks() {
        return Stream.concat(omissions().stream(), rules().stream()).toList();
    }

    /** Whose rules were compared, with the targets if they differ. Empty if nothing was compared. */
    public Optional<String> rules() {
        Map<String, List<String>> targets = verdict.rules().stream()
                .collect(Collectors.groupingBy(
                        VerdictReport::whose,
                        LinkedHashMap::new,
                        Collectors.mapping(rules -> rules.target().name(), Collectors.toList())));
        return targets.keySet().stream()
                .map(whose -> targets.size() == 1 ? whose : whose + " [" + String.join(", ", targets.get(whose)) + "]")
                .reduce((some, more) -> some + "; " + more)
                .map(all -> "Rules: " + all + ".");
    }

    private static String whose(Account.Rules rules) {
        return rules.family().title() + (rules.version() == 0 ? "" : " " + rules.version()) + "'s"
                + (rules.target().usesMicrosoftLayout() ? " version of Microsoft's" : "");
    }

    /** A sentence for each reason, with the items and targets that it holds for. */
    public List<String> omissions() {
        return omissions(_ -> true);
    }

    /** As {@link #omissions()}, for a report that shows the others in its own way. */
    public List<String> omissions(Predicate<Account.Omission> wanted) {
        Map<Omitted, Set<String>> targetsOfItem = new LinkedHashMap<>();
        for (Account.Omission omission :
                verdict.omissions().stream().filter(wanted).toList()) {
            Set<String> targets = targetsOfItem.computeIfAbsent(Omitted.of(omission), _ -> new LinkedHashSet<>());
            if (omission.target() != null && omission.item().kind() != Item.Kind.TARGET) {
                targets.add(omission.target().name());
            }
        }
        record Sentence(String start, String end) {}
        Map<Sentence, List<String>> namesBySentence = new LinkedHashMap<>();
        targetsOfItem.forEach((omitted, targets) -> namesBySentence
                .computeIfAbsent(
                        new Sentence(
                                "not compared: " + omitted.figuresOf(),
                                (targets.isEmpty() ? "" : " on " + String.join(", ", targets)) + ": "
                                        + omitted.reason()),
                        _ -> new ArrayList<>())
                .add(omitted.name()));
        List<String> lines = new ArrayList<>();
        namesBySentence.forEach(
                (sentence, names) -> lines.add(sentence.start() + Words.some(names, MAX_NAMES) + sentence.end()));
        return lines.size() <= MAX_LINES
                ? lines
                : Stream.concat(
                                lines.stream().limit(MAX_LINES),
                                Stream.of("not compared: more, which --format json lists"))
                        .toList();
    }

    /** An omission in the parts that several can share. {@code figuresOf} is empty where a whole item is left out. */
    private record Omitted(String figuresOf, String name, String reason) {
        static Omitted of(Account.Omission omission) {
            Item item = omission.item();
            // A reason that starts with the file's own name would keep files with the same error apart.
            Matcher located = LOCATED.matcher(omission.reason());
            return located.matches() && located.group(2).equals(item.toString())
                    ? new Omitted("", located.group(1), located.group(3))
                    : new Omitted(
                            item.part() == null ? "" : item.part().figures() + " of ",
                            item.whole().toString(),
                            omission.reason());
        }
    }

    /** Prints the {@link #remarks}. */
    public void printOmissions(PrintWriter out) {
        remarks().forEach(line -> Table.paragraph(out, "", line));
    }

    /** Adds {@code ok}, {@code complete} and {@code account} to a document. */
    public Json put(Json json) {
        return json.put("ok", verdict.ok()).put("complete", verdict.complete()).object("account", () -> {
            json.put("outcome", verdict.outcome().name().toLowerCase(Locale.ROOT))
                    .put("compared", verdict.compared())
                    .put("comparedInPart", verdict.comparedInPart().size())
                    .put("notCompared", verdict.notCompared());
            verdict.nothingToCompare().ifPresent(why -> json.put("nothingToCompare", why));
            json.objects("omissions", verdict.omissions(), omission -> put(json, omission));
            json.objects("rules", verdict.rules(), rules -> put(json, rules));
        });
    }

    private static void put(Json json, Account.Omission omission) {
        Item item = omission.item();
        json.put("kind", item.kind().label())
                .put("name", item.name())
                .put("place", item.place().isEmpty() ? null : item.place())
                .put(
                        "target",
                        omission.target() == null ? null : omission.target().name())
                .put("named", omission.origin() == Account.Origin.NAMED)
                .put("reason", omission.reason());
    }

    private static void put(Json json, Account.Rules rules) {
        json.put("target", rules.target().name())
                .put("compiler", rules.family().name().toLowerCase(Locale.ROOT))
                .putKnown("version", rules.version() == 0 ? null : rules.version())
                .put("emulates", rules.target().usesMicrosoftLayout() ? "msvc" : null);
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
