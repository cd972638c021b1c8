package dev.truesize.audit.gate;

import static java.util.stream.Collectors.joining;

import dev.truesize.audit.advice.AuditedType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Range;
import dev.truesize.model.Selection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds types against a baseline and budgets.
 *
 * @param compared how many types were compared with the baseline
 * @param limits how many limits of budgets were checked
 */
public record Gate(int compared, int limits, List<Change> changes) {
    public Gate {
        changes = List.copyOf(changes);
    }

    public boolean ok() {
        return changes.stream().noneMatch(Change::fails);
    }

    public Gate plus(Gate other) {
        return new Gate(
                compared + other.compared,
                limits + other.limits,
                Stream.concat(changes.stream(), other.changes.stream()).toList());
    }

    /** A type fails when it grows, changes block or moves a member. {@code file} is for errors. */
    public static Gate ofBaseline(Baseline stored, List<Prediction> predictions, String file) {
        Baseline present = Baseline.of(predictions);
        boolean unread = hasUnreadFiles(predictions);
        List<Change> changes = new ArrayList<>();
        int compared = 0;
        for (Map.Entry<String, Baseline.OnTarget> entry : present.targets().entrySet()) {
            String target = entry.getKey();
            Baseline.OnTarget now = entry.getValue();
            Baseline.OnTarget was = stored.targets().get(target);
            if (was == null) {
                throw new InputException(file + ": holds nothing for " + target + ", only for "
                        + String.join(", ", stored.targets().keySet()));
            }
            if (!Objects.equals(was.allocator(), now.allocator())) {
                throw new InputException("%s: was written for %s on %s, not for %s"
                        .formatted(file, Objects.toString(was.allocator(), "no allocator"), target, now.allocator()));
            }
            Map<String, Baseline.Type> types = Namesakes.underStoredKeys(now.types(), was.types());
            for (String type : new TreeSet<>(union(was.types(), types))) {
                Baseline.Type before = was.types().get(type);
                Baseline.Type after = types.get(type);
                if (before == null) {
                    changes.add(new Change(Change.Rule.BASELINE, target, type, false, "is new", List.of()));
                } else if (after == null) {
                    String gone =
                            unread ? "is gone, and may be in a file that was skipped" : "is gone, or was not read";
                    changes.add(new Change(Change.Rule.BASELINE, target, type, unread, gone, List.of()));
                } else {
                    compared++;
                    if (!before.equals(after)) {
                        changes.add(difference(target, type, before, after));
                    }
                }
            }
        }
        if (compared == 0) {
            throw new InputException(file + ": has no type in common with these files, so nothing was compared");
        }
        return new Gate(compared, 0, changes);
    }

    public static Gate ofBudgets(List<Budget> budgets, List<Prediction> predictions) {
        List<AuditedType> subjects = budgets.isEmpty()
                ? List.of()
                : predictions.stream()
                        .flatMap(prediction -> AuditedType.allOf(prediction).stream())
                        .toList();
        List<Change> changes = new ArrayList<>();
        int limits = 0;
        for (Budget budget : budgets) {
            Selection selection = new Selection(List.of(budget.types()), false);
            List<AuditedType> covered = subjects.stream()
                    .filter(subject -> selection.takes(subject.names(), true))
                    .toList();
            if (covered.isEmpty()) {
                changes.add(new Change(
                        Change.Rule.BUDGET,
                        "",
                        budget.types(),
                        hasUnreadFiles(predictions),
                        "is not checked (" + budget.location() + "): "
                                + InputException.unknown(
                                                "type",
                                                budget.types(),
                                                subjects.stream()
                                                        .map(AuditedType::name)
                                                        .distinct()
                                                        .toList())
                                        .getMessage(),
                        List.of()));
            }
            for (AuditedType subject : covered) {
                Range block = subject.block();
                limits += hold(
                        subject,
                        "size",
                        subject.request().isPresent() ? subject.size() : null,
                        budget.size(),
                        budget,
                        changes);
                limits += hold(subject, "block", block == null ? null : block.min(), budget.block(), budget, changes);
            }
        }
        return new Gate(0, limits, changes);
    }

    /** A guarded type must not escape by breaking its file. */
    private static boolean hasUnreadFiles(List<Prediction> predictions) {
        return predictions.stream()
                .flatMap(prediction -> prediction.declarations().skipped().stream())
                .anyMatch(Declarations.Skipped::isFile);
    }

    /** Returns how many limits were checked. */
    private static int hold(
            AuditedType subject,
            String figure,
            @Nullable Long value,
            @Nullable Long limit,
            Budget budget,
            List<Change> changes) {
        if (limit != null && (value == null || value > limit)) {
            changes.add(new Change(
                    Change.Rule.BUDGET,
                    subject.target().name(),
                    subject.name(),
                    value != null,
                    (value == null
                                    ? "is not checked, as its " + figure + " is unknown"
                                    : figure + " " + value + " is over the budget of " + limit)
                            + " (" + budget.location() + ")",
                    List.of()));
        }
        return limit != null && value != null ? 1 : 0;
    }

    private static Change difference(String target, String type, Baseline.Type before, Baseline.Type after) {
        List<String> members = new ArrayList<>();
        int moved = 0;
        for (String name : union(after.members(), before.members())) {
            Baseline.Member was = before.members().get(name);
            Baseline.Member now = after.members().get(name);
            if (was == null || now == null) {
                members.add(was == null ? "+ " + name + ": " + now : "- " + name + ": " + was);
            } else if (!was.equals(now)) {
                members.add("~ " + name + ": " + was + " -> " + now);
                moved += was.bitOffset() == now.bitOffset() ? 0 : 1;
            }
        }
        boolean sameBlock = Objects.equals(before.block(), after.block());
        String summary = Stream.of(
                        before.size() == after.size()
                                ? ""
                                : (after.size() > before.size() ? "grew" : "shrank") + " from " + before.size() + " to "
                                        + after.size(),
                        sameBlock
                                ? ""
                                : "block " + Objects.toString(before.block(), "unknown") + " -> "
                                        + Objects.toString(after.block(), "unknown"),
                        moved == 0 ? "" : moved + (moved == 1 ? " member" : " members") + " moved")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        return new Change(
                Change.Rule.BASELINE,
                target,
                type,
                after.size() > before.size() || !sameBlock || moved > 0,
                summary.isEmpty() ? "has other members, in the same size" : summary,
                members);
    }

    private static Set<String> union(Map<String, ?> first, Map<String, ?> second) {
        Set<String> names = new LinkedHashSet<>(first.keySet());
        names.addAll(second.keySet());
        return names;
    }
}
