package dev.truesize.check.output;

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

    /** One finding of an outcome. */
    record Place(Outcome outcome, Finding finding) {
        String source() {
            return outcome.check().source();
        }
    }

    sealed interface Section {
        Finding worst();
    }

    /** The findings of one binding that share their cause with no other. */
    record OfBinding(Outcome outcome) implements Section {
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

        long bindings() {
            return places.stream().map(Place::source).distinct().count();
        }
    }

    private record Cause(Subject subject, Finding.Severity severity, Finding.Grade grade, String text) {
        /** A layout's findings are read beside its members, so each layout is a cause of its own. */
        static Cause of(Check check, Finding finding) {
            return new Cause(
                    check.subject(),
                    finding.severity(),
                    finding.grade(),
                    switch (check.subject()) {
                        case LAYOUT -> check.source();
                        case CONSTANT -> SourceName.owner(check.source());
                        case FUNCTION -> finding.cause();
                    });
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

    static List<Section> sections(List<Outcome> outcomes) {
        Map<Cause, OfCause> shared = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            shown(outcome.check())
                    .forEach(finding -> shared.computeIfAbsent(
                                    Cause.of(outcome.check(), finding),
                                    cause -> new OfCause(cause.subject(), new ArrayList<>()))
                            .places()
                            .add(new Place(outcome, finding)));
        }
        shared.values().removeIf(section -> section.bindings() < 2);
        List<Section> sections = new ArrayList<>(shared.values());
        for (Outcome outcome : outcomes) {
            Check check = outcome.check();
            List<Finding> own = shown(check)
                    .filter(finding -> !shared.containsKey(Cause.of(check, finding)))
                    .toList();
            if (!own.isEmpty()) {
                sections.add(new OfBinding(new Outcome(check.withFindings(own), outcome.targets())));
            }
        }
        sections.sort(Comparator.comparing(Section::worst, BY_HARM));
        return sections;
    }

    private static Stream<Finding> shown(Check check) {
        return check.findings().stream().filter(finding -> CheckText.isShown(finding, check));
    }
}
