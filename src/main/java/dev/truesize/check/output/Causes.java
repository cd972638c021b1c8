package dev.truesize.check.output;

import static java.util.Objects.requireNonNull;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts findings in the order and the groups that a person reads them in: by cause, and the most harmful first. */
final class Causes {
    private static final Comparator<Finding> BY_HARM =
            Comparator.comparing(Finding::severity).thenComparing(Finding::grade);

    private Causes() {}

    /** A check that came out the same on these targets. */
    record Outcome(Check check, String targets) {}

    /** One finding of one binding. */
    record Place(String source, String cName, Finding finding, String targets) {}

    sealed interface Section {
        Finding worst();
    }

    /** The findings of one binding that share their cause with no other. {@code containers} fail only by holding this layout. */
    record OfBinding(Outcome outcome, List<String> containers) implements Section {
        @Override
        public Finding worst() {
            return outcome.check().findings().stream().min(BY_HARM).orElseThrow();
        }
    }

    /** One fault in several calls, or one kind of fault in several constants of a class. */
    record OfCause(Subject subject, List<Place> places) implements Section {
        @Override
        public Finding worst() {
            return places.getFirst().finding();
        }

        /** Overloads count as one. */
        long bindings() {
            return places.stream().map(Place::source).distinct().count();
        }
    }

    private record Cause(Subject subject, Finding.Severity severity, Finding.Grade grade, String text) {
        static Cause of(Check check, Finding finding) {
            return new Cause(
                    check.subject(),
                    finding.severity(),
                    finding.grade(),
                    check.subject() == Subject.CONSTANT ? SourceName.owner(check.source()) : finding.cause());
        }
    }

    /** Merges the checks that differ only in their target. */
    static List<Outcome> outcomes(List<Check> checks) {
        Map<List<Object>, List<Check>> alike = checks.stream()
                .sorted(Comparator.comparing(Check::subject).thenComparing(Check::source))
                .collect(Collectors.groupingBy(
                        check -> List.of(check.source(), check.cName(), check.findings()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return alike.values().stream()
                .map(group -> new Outcome(
                        group.getFirst(),
                        group.stream()
                                .map(check -> check.target().name())
                                .distinct()
                                .collect(Collectors.joining(", "))))
                .toList();
    }

    static List<Section> sections(List<Check> checks) {
        List<Check> layouts = checks.stream()
                .filter(check ->
                        check.subject() == Subject.LAYOUT && !check.findings().isEmpty())
                .toList();
        List<Check> symbols = checks.stream()
                .filter(check -> check.subject() != Subject.LAYOUT)
                .toList();
        List<Section> sections = new ArrayList<>(ofLayouts(outcomes(layouts)));
        sections.addAll(ofSymbols(symbols));
        sections.sort(Comparator.comparing(Section::worst, BY_HARM));
        return sections;
    }

    /** An argument that could not be compared is only counted. */
    static boolean isShown(Finding finding, Check check) {
        return check.subject() == Subject.LAYOUT || finding.grade() != Finding.Grade.NOT_CHECKED;
    }

    private static List<Section> ofSymbols(List<Check> checks) {
        Map<Cause, OfCause> byCause = new LinkedHashMap<>();
        List<Outcome> single = outcomes(checks.stream()
                .flatMap(check -> check.findings().stream()
                        .filter(finding -> isShown(finding, check))
                        .map(finding -> check.withFindings(List.of(finding))))
                .toList());
        for (Outcome outcome : single) {
            Check check = outcome.check();
            Finding finding = check.findings().getFirst();
            byCause.computeIfAbsent(Cause.of(check, finding), cause -> new OfCause(cause.subject(), new ArrayList<>()))
                    .places()
                    .add(new Place(check.source(), check.cName(), finding, outcome.targets()));
        }
        List<Section> sections = new ArrayList<>();
        Map<List<String>, Outcome> alone = new LinkedHashMap<>();
        for (Outcome outcome : single) {
            Check check = outcome.check();
            if (requireNonNull(byCause.get(Cause.of(check, check.findings().getFirst())))
                            .bindings()
                    == 1) {
                alone.merge(List.of(check.source(), check.cName(), outcome.targets()), outcome, Causes::joined);
            }
        }
        byCause.values().stream().filter(cause -> cause.bindings() > 1).forEach(sections::add);
        alone.values().forEach(outcome -> sections.add(new OfBinding(outcome, List.of())));
        return sections;
    }

    private static Outcome joined(Outcome one, Outcome other) {
        return new Outcome(
                one.check()
                        .withFindings(Stream.concat(one.check().findings().stream(), other.check().findings().stream())
                                .toList()),
                one.targets());
    }

    private static List<OfBinding> ofLayouts(List<Outcome> outcomes) {
        List<OfBinding> sections = new ArrayList<>();
        // A layout comes after those that it holds, whose members have shorter paths.
        for (Outcome outcome : outcomes.stream()
                .sorted(Comparator.comparingLong(Causes::depthOfFirstFinding))
                .toList()) {
            sections.stream()
                    .filter(section -> inheritsAll(outcome, section.outcome()))
                    .findFirst()
                    .ifPresentOrElse(
                            section -> section.containers().add(outcome.check().source()),
                            () -> sections.add(new OfBinding(outcome, new ArrayList<>())));
        }
        sections.sort(Comparator.comparing(section -> section.outcome().check().source()));
        return sections;
    }

    private static long depthOfFirstFinding(Outcome outcome) {
        return String.valueOf(outcome.check().findings().getFirst().member())
                .chars()
                .filter(letter -> letter == '.')
                .count();
    }

    /** Whether a layout holds all members of another, and each of its findings is one of the other's, further down. */
    private static boolean inheritsAll(Outcome outer, Outcome inner) {
        Check.Detail outside = outer.check().detail();
        Check.Detail inside = inner.check().detail();
        return outside != null
                && inside != null
                && outer.targets().equals(inner.targets())
                && outer.check().findings().stream()
                        .allMatch(finding ->
                                inner.check().findings().stream().anyMatch(cause -> isNested(finding, cause)))
                && inside.java().stream()
                        .allMatch(line -> outside.java().stream()
                                .anyMatch(other -> other.size() == line.size()
                                        && other.text().endsWith(lastWord(line.text()))));
    }

    private static boolean isNested(Finding finding, Finding cause) {
        return finding.grade() == cause.grade()
                && finding.member() != null
                && cause.member() != null
                && finding.member().endsWith("." + cause.member());
    }

    private static String lastWord(String text) {
        return text.substring(text.lastIndexOf(' ') + 1);
    }
}
