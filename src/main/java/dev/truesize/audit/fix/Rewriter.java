package dev.truesize.audit.fix;

import static java.util.Objects.requireNonNull;

import dev.truesize.audit.safety.Outcome;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Range;
import dev.truesize.model.use.FileFact;
import dev.truesize.report.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves members round by round, in memory. After each round the project is read again, and the round counts only if the
 * compiler confirms it. A type waits for those inside it, as their size bears on its best order.
 */
public final class Rewriter {
    private final Wishes wishes;
    private final BiFunction<Map<Path, String>, String, Draft> reader;
    private final Map<String, Rewrite.LeftAlone> refused = new LinkedHashMap<>();

    /** The members that moved, by the forms of their type. */
    private final Map<List<TypeIndex.Id>, Set<String>> moved = new LinkedHashMap<>();

    private final Map<List<TypeIndex.Id>, Outcome> outcomes = new HashMap<>();

    /** {@code reader} reads the project with these texts in place of its files, and shows this status meanwhile. */
    public Rewriter(Wishes wishes, BiFunction<Map<Path, String>, String, Draft> reader) {
        this.wishes = wishes;
        this.reader = reader;
    }

    public Rewrite rewrite(Draft original) {
        Draft draft = original;
        while (true) {
            Planner planner = new Planner(draft, wishes.and(advice -> !refused.containsKey(nameOf(advice.subject()))));
            List<Plan> plans = planner.innermost();
            if (plans.isEmpty()) {
                return result(original, draft, planner.leftAlone());
            }
            List<Plan> accepted = new ArrayList<>();
            TypeIndex types = new TypeIndex(draft);
            draft = accept(draft, accepted, plans).orElse(draft);
            accepted.forEach(plan -> note(plan, types));
        }
    }

    /**
     * Adds to {@code accepted} those of the plans that hold, and returns the last good draft. An objection that names no
     * plan, such as a compiler's error, is traced by halving them.
     */
    private Optional<Draft> accept(Draft draft, List<Plan> accepted, List<Plan> plans) {
        if (plans.isEmpty()) {
            return Optional.empty();
        }
        String objection;
        try {
            Draft next = reader.apply(
                    draft.textsAfter(
                            Stream.concat(accepted.stream(), plans.stream()).toList()),
                    "Reordered " + Words.number(moved.size() + accepted.size()) + ", confirming "
                            + Words.count(plans.size(), "more type"));
            Confirmation confirmation = new Confirmation(draft, next);
            Optional<String> error = confirmation.newError();
            List<Plan> confirmed = error.isPresent() ? plans : refuseUnconfirmed(plans, confirmation);
            if (confirmed.size() < plans.size()) {
                return accept(draft, accepted, confirmed);
            }
            Optional<String> harm = error.or(confirmation::harmToAnyType);
            if (harm.isEmpty()) {
                accepted.addAll(plans);
                return Optional.of(next);
            }
            objection = harm.get();
        } catch (InputException e) {
            objection = "in the new order it would not compile: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        }
        if (plans.size() == 1) {
            refuse(plans.getFirst(), objection);
            return Optional.empty();
        }
        Optional<Draft> firstHalf = accept(draft, accepted, plans.subList(0, plans.size() / 2));
        return accept(draft, accepted, plans.subList(plans.size() / 2, plans.size()))
                .or(() -> firstHalf);
    }

    /** Returns the other plans. */
    private List<Plan> refuseUnconfirmed(List<Plan> plans, Confirmation confirmation) {
        List<Plan> confirmed = new ArrayList<>();
        for (Plan plan : plans) {
            confirmation
                    .objectionTo(plan)
                    .ifPresentOrElse(objection -> refuse(plan, objection), () -> confirmed.add(plan));
        }
        return confirmed;
    }

    private void refuse(Plan plan, String objection) {
        plan.types()
                .forEach(type -> refused.put(
                        nameOf(type),
                        new Rewrite.LeftAlone(type.name(), type.location(), Rewrite.Cause.OTHER, objection)));
    }

    private void note(Plan plan, TypeIndex types) {
        plan.types().stream()
                .collect(Collectors.groupingBy(
                        Rewriter::nameOf, LinkedHashMap::new, Collectors.mapping(types::idOf, Collectors.toList())))
                .values()
                .forEach(forms -> {
                    moved.computeIfAbsent(forms, _ -> new LinkedHashSet<>()).addAll(plan.movedMembers());
                    outcomes.put(forms, plan.outcome());
                });
    }

    private Rewrite result(Draft original, Draft last, List<Rewrite.LeftAlone> unplanned) {
        TypeIndex before = new TypeIndex(original);
        TypeIndex after = new TypeIndex(last);
        List<Rewrite.Reordered> reordered = moved.keySet().stream()
                .map(forms -> reordered(forms, before, after))
                .toList();
        Set<String> names = reordered.stream()
                .map(one -> nameOf(one.type(), one.location()))
                .collect(Collectors.toSet());
        return new Rewrite(
                last.texts().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(file -> new Rewrite.File(file.getKey(), original.text(file.getKey()), file.getValue()))
                        .toList(),
                reordered,
                Stream.concat(refused.values().stream(), unplanned.stream())
                        .filter(one -> !names.contains(nameOf(one.type(), one.location())))
                        .distinct()
                        .toList(),
                original.factsOf(FileFact.MissingFlag.class).distinct().toList(),
                original.factsOf(FileFact.Uncompiled.class).distinct().toList());
    }

    /** The figures before are those of the source as it was given, and so include what the types inside have saved since. */
    private Rewrite.Reordered reordered(List<TypeIndex.Id> forms, TypeIndex before, TypeIndex after) {
        List<Rewrite.Sizes> sizes = new ArrayList<>();
        for (TypeIndex.Id form : forms) {
            LaidOutType now = after.find(form).orElseThrow();
            LaidOutType was = before.find(form).orElse(now);
            sizes.add(new Rewrite.Sizes(was.target(), was.size(), now.size(), block(was), block(now)));
        }
        LaidOutType type = after.find(forms.getFirst()).orElseThrow();
        return new Rewrite.Reordered(
                type.name(),
                type.location(),
                List.copyOf(moved.getOrDefault(forms, Set.of())),
                sizes.stream().distinct().toList(),
                requireNonNull(outcomes.get(forms)));
    }

    private static long block(LaidOutType type) {
        Range block = type.block();
        return block == null || type.isOpenEnded() ? 0 : block.min();
    }

    private static String nameOf(LaidOutType type) {
        return nameOf(type.name(), type.location());
    }

    private static String nameOf(String type, Location location) {
        return type + " in " + location.file();
    }
}
