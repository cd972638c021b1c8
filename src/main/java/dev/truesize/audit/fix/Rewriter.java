package dev.truesize.audit.fix;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Saving;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.InputException;
import dev.truesize.model.Range;
import dev.truesize.model.Unread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves members round by round, in memory. After each round the project is read again, and the round counts only if it
 * still compiles and the types did shrink. A type waits for those inside it, as their size bears on its best order.
 */
public final class Rewriter {
    private final Predicate<Advice> wanted;
    private final Function<Map<Path, String>, Draft> reader;
    private final Map<String, Rewrite.LeftAlone> refused = new LinkedHashMap<>();
    private final Map<String, Rewrite.Reordered> reordered = new LinkedHashMap<>();

    /** {@code reader} reads the project with these texts in place of its files. */
    public Rewriter(Predicate<Advice> wanted, Function<Map<Path, String>, Draft> reader) {
        this.wanted = wanted;
        this.reader = reader;
    }

    public Rewrite rewrite(Draft original) {
        Draft draft = original;
        while (true) {
            Planner planner =
                    new Planner(draft, advice -> wanted.test(advice) && !refused.containsKey(nameOf(advice.subject())));
            List<Plan> plans = planner.innermost();
            if (plans.isEmpty()) {
                List<Rewrite.File> files = draft.texts().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(file -> new Rewrite.File(file.getKey(), original.text(file.getKey()), file.getValue()))
                        .toList();
                return new Rewrite(
                        files,
                        List.copyOf(reordered.values()),
                        Stream.concat(refused.values().stream(), planner.leftAlone().stream())
                                .filter(one -> !reordered.containsKey(
                                        one.type() + " in " + one.location().file()))
                                .distinct()
                                .toList(),
                        original.unseenFiles());
            }
            List<Plan> accepted = new ArrayList<>();
            draft = accept(draft, accepted, plans).orElse(draft);
            accepted.forEach(this::note);
        }
    }

    /** Adds to {@code accepted} those of the plans that hold, halving them to find any that does not. Returns the last good draft. */
    private Optional<Draft> accept(Draft draft, List<Plan> accepted, List<Plan> plans) {
        List<Plan> all = Stream.concat(accepted.stream(), plans.stream()).toList();
        Map<Path, String> texts = new HashMap<>(draft.texts());
        all.stream()
                .sorted(Comparator.comparingInt(plan -> -plan.body().start()))
                .forEach(plan -> texts.put(
                        plan.file(),
                        new MovedText(
                                        texts.containsKey(plan.file())
                                                ? texts.get(plan.file())
                                                : draft.text(plan.file()),
                                        plan)
                                .whole()));
        String objection;
        try {
            Draft next = reader.apply(texts);
            objection = objection(draft, next, all);
            if (objection.isEmpty()) {
                accepted.addAll(plans);
                return Optional.of(next);
            }
        } catch (InputException e) {
            objection = "it would not compile: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        }
        if (plans.size() == 1) {
            for (Saving saving : plans.getFirst().order().savings()) {
                refused.put(
                        nameOf(saving.now()),
                        new Rewrite.LeftAlone(saving.now().name(), saving.now().location(), objection));
            }
            return Optional.empty();
        }
        Optional<Draft> firstHalf = accept(draft, accepted, plans.subList(0, plans.size() / 2));
        return accept(draft, accepted, plans.subList(plans.size() / 2, plans.size()))
                .or(() -> firstHalf);
    }

    /** Empty if there is none. */
    private static String objection(Draft before, Draft after, List<Plan> plans) {
        Set<String> known =
                before.facts().flatMap(facts -> facts.errors().stream()).collect(Collectors.toSet());
        Optional<String> error = Stream.concat(
                        after.facts().flatMap(facts -> facts.errors().stream()).filter(one -> !known.contains(one)),
                        after.readings().stream()
                                .flatMap(reading -> reading.declarations().unread().stream())
                                .filter(unread -> unread instanceof Unread.File
                                        && !before.unreadFiles()
                                                .contains(unread.location().file()))
                                .map(Unread::reason))
                .findFirst()
                .or(() -> after.repairedFiles().stream()
                        .filter(Predicate.not(Set.copyOf(before.repairedFiles())::contains))
                        .map(file -> file + " has a new error")
                        .findFirst());
        if (error.isPresent()) {
            return "it would not compile: " + error.get();
        }
        Map<String, Long> most = before.sizes();
        plans.stream()
                .flatMap(plan -> plan.order().savings().stream())
                .forEach(saving -> most.merge(Draft.key(saving.now()), -saving.size(), Long::sum));
        Map<String, Long> found = after.sizes();
        return most.entrySet().stream()
                .filter(type -> found.getOrDefault(type.getKey(), Long.MAX_VALUE) > type.getValue())
                .map(type -> "the compiler did not confirm the size of " + type.getKey())
                .sorted()
                .findFirst()
                .orElse("");
    }

    private void note(Plan plan) {
        plan.order().savings().stream()
                .collect(Collectors.groupingBy(saving -> nameOf(saving.now()), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, savings) -> {
                    LaidOutType type = savings.getFirst().now();
                    reordered.put(
                            name + (reordered.containsKey(name) ? reordered.size() : ""),
                            new Rewrite.Reordered(
                                    type.name(),
                                    type.location(),
                                    plan.movedMembers(),
                                    savings.stream()
                                            .map(saving -> new Rewrite.Sizes(
                                                    saving.now().target(),
                                                    saving.now().size(),
                                                    saving.best().size(),
                                                    block(saving.now()),
                                                    block(saving.best())))
                                            .toList()));
                });
    }

    private static long block(LaidOutType type) {
        Range block = type.block();
        return block == null || type.isOpenEnded() ? 0 : block.min();
    }

    private static String nameOf(LaidOutType type) {
        return type.name() + " in " + type.location().file();
    }
}
