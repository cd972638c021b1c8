package dev.truesize.check.struct;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.request.Pair;
import dev.truesize.check.request.Rules;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.record.Basis;
import dev.truesize.model.NamedRecord;
import dev.truesize.report.sheet.CaveatWords;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the layouts of a class path with C types, on one target. */
public record LayoutChecks(CTypes c, Rules rules, Ledger ledger) {
    /** A {@code MemoryLayout}, a JNA structure or a table of offsets. {@code obstacle} is null if it can be compared. */
    private record Java(
            String source,
            @Nullable String name,
            List<String> members,
            @Nullable String obstacle,
            BiFunction<NamedRecord, Pair, Check> against) {}

    public void compare(List<LoadedBindings.Layout> layouts, List<OffsetTable> tables) {
        Map<String, Long> perClass = layouts.stream()
                .collect(Collectors.groupingBy(one -> SourceName.owner(one.source()), Collectors.counting()));
        for (LoadedBindings.Layout entry : layouts) {
            JavaLayout layout = entry.layout();
            compare(
                    new Java(
                            entry.source(),
                            layout == null ? null : layout.name(),
                            layout == null
                                    ? List.of()
                                    : layout.members().stream()
                                            .flatMap(member -> Stream.ofNullable(member.name()))
                                            .toList(),
                            entry.refused() ? null : entry.obstacle(),
                            (record, pair) -> layout != null
                                    ? LayoutComparison.compare(layout, record, c.layouts(), pair)
                                    : Check.stopped(
                                            c.layouts().target(),
                                            entry.source(),
                                            pair.cType(),
                                            Finding.Grade.INVALID,
                                            "the JDK refuses to build it, or another layout of its class; is padding missing? ("
                                                    + entry.obstacle() + ")")),
                    perClass.getOrDefault(SourceName.owner(entry.source()), 0L) == 1);
        }
        for (OffsetTable table : tables) {
            compare(
                    new Java(
                            table.source(),
                            null,
                            List.copyOf(table.offsets().keySet()),
                            table.obstacle(),
                            (record, pair) -> table.compare(record, c.layouts(), pair)),
                    true);
        }
    }

    private void compare(Java java, boolean isOnlyOfClass) {
        Target target = c.layouts().target();
        List<Pair> stated = rules.pairsFor(java.source());
        stated.stream()
                .filter(pair -> pair.holdsOn(target))
                .forEach(pair -> compare(java, pair.withSource(java.source())));
        if (stated.isEmpty()) {
            c.guess(java.source(), java.name(), isOnlyOfClass)
                    .ifPresentOrElse(
                            type -> compareGuess(java, Pair.of(java.source(), type)),
                            () -> ledger.unpaired(
                                    java.source(),
                                    target,
                                    CTypes.isPart(java.source()) ? Optional.empty() : c.byMembers(java.members())));
        }
    }

    /** A JNA structure may inherit a header and be named after its payload. It is then not held against the payload's type. */
    private void compareGuess(Java java, Pair pair) {
        Names<String> javaNames = new Names<>();
        java.members().stream().skip(1).forEach(name -> javaNames.add(name, name));
        boolean hasHeader = pair.isOfClass()
                && c.definitions(pair.cType()).stream().anyMatch(record -> {
                    List<CPart> members = CPart.whole(record, c.layouts()).members();
                    return !members.isEmpty()
                            && javaNames.find(members.getFirst().name()).isPresent()
                            && members.stream()
                                    .noneMatch(member ->
                                            Names.resembles(java.members().getFirst(), member.name()))
                            && java.against().apply(record, pair).findings().stream()
                                    .anyMatch(finding -> finding.grade() == Finding.Grade.TOO_LARGE);
                });
        if (hasHeader) {
            ledger.add(
                    Check.notChecked(
                            c.layouts().target(),
                            java.source(),
                            pair.cType(),
                            "it has members before the first of the C type of its name; pair it with the type that holds both"));
        } else {
            compare(java, pair);
        }
    }

    private void compare(Java java, Pair pair) {
        Target target = c.layouts().target();
        List<NamedRecord> definitions = c.definitions(pair.cType());
        if (java.obstacle() != null || definitions.isEmpty()) {
            ledger.add(Check.notChecked(
                    target,
                    java.source(),
                    pair.cType(),
                    Objects.requireNonNullElse(java.obstacle(), c.whyMissing(pair.cType()))));
            return;
        }
        if (definitions.size() > 1) {
            ledger.note(pair.cType() + " is defined in different ways, at "
                    + definitions.stream()
                            .map(record -> record.location().toString())
                            .collect(joining(" and ")) + ", and was compared with each");
        }
        for (NamedRecord record : definitions) {
            if (c.layouts().basisOf(record.type()) == Basis.COMPILER) {
                ledger.note("the figures of " + record.name() + " on " + target
                        + " are the compiler's, as the model does not reproduce them all");
            }
            CaveatWords.hazard(record.name(), target, record.caveats()).ifPresent(ledger::note);
            Check check = java.against().apply(record, pair);
            ledger.add(check.failed() ? withUnicodeHint(check, java, pair) : check);
        }
    }

    /** Without {@code UNICODE}, Windows' headers take a type's name for its variant of narrow characters. */
    private Check withUnicodeHint(Check check, Java java, Pair pair) {
        String wide = pair.cType() + "W";
        // Some headers choose the variant with a macro, which no typedef shows.
        return c.definitions(wide).stream()
                .filter(_ -> check.target().os().isWindows())
                .map(record -> java.against().apply(record, pair))
                .filter(other -> c.definesUnicode() || !other.failed())
                .findFirst()
                .map(other -> c.definesUnicode()
                        ? other
                        : check.withFindings(List.of(check.findings()
                                .getFirst()
                                .adding(". It matches " + wide + ", which " + pair.cType() + " means with -DUNICODE"))))
                .orElse(check);
    }
}
