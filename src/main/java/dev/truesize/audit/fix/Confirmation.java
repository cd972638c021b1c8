package dev.truesize.audit.fix;

import dev.truesize.advice.Saving;
import dev.truesize.advice.Separation;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds what the compiler makes of a rewritten draft against what was planned. Each method gives the first objection. */
final class Confirmation {
    private final Draft before;
    private final Draft after;
    private final TypeIndex typesBefore;
    private final TypeIndex typesAfter;

    Confirmation(Draft before, Draft after) {
        this.before = before;
        this.after = after;
        this.typesBefore = new TypeIndex(before);
        this.typesAfter = new TypeIndex(after);
    }

    Optional<String> newError() {
        Set<String> errors = errorsOf(before).collect(Collectors.toSet());
        Set<String> unread = Set.copyOf(before.unreadFiles());
        return errorsOf(after)
                .filter(error -> !errors.contains(error))
                .findFirst()
                .or(() -> after.readings().stream()
                        .flatMap(reading -> reading.declarations().unread().stream())
                        .filter(one -> one instanceof Unread.File
                                && !unread.contains(one.location().file()))
                        .map(Unread::reason)
                        .findFirst())
                .map(error -> "in the new order it would not compile: " + error);
    }

    /** The plan's own type must have the same members, in the planned order, and be as small as was promised. */
    Optional<String> objectionTo(Plan plan) {
        for (Saving saving : plan.order().savings()) {
            Optional<LaidOutType> found = counterpart(saving.now());
            if (found.filter(type -> TypeIndex.labels(type).equals(TypeIndex.labels(saving.best()))
                            && lengthsOf(type).equals(lengthsOf(saving.best())))
                    .isEmpty()) {
                return Optional.of("the compiler did not confirm the members of " + describe(saving.now()));
            }
            if (found.orElseThrow().size() > saving.best().size()
                    || !found.orElseThrow().caveats().isExact()) {
                return Optional.of("the compiler did not confirm the size of " + describe(saving.now()));
            }
        }
        return Optional.empty();
    }

    /** No type may lose a member, grow, bring together what it kept apart, or gain a use that depends on its order. */
    Optional<String> harmToAnyType() {
        return before.types().stream()
                .flatMap(type -> harmTo(type).stream())
                .findFirst()
                .or(this::newUse);
    }

    /** A braced list that fits only the new order can choose another overload, and the program still compiles. */
    private Optional<String> newUse() {
        Set<String> known = breakingUses(before).collect(Collectors.toSet());
        return breakingUses(after)
                .filter(use -> !known.contains(use))
                .findFirst()
                .map(use -> "other code would change its meaning, so that " + use);
    }

    /** By name, as the id of a local or nameless type has its place in it. */
    private static Stream<String> breakingUses(Draft draft) {
        Map<String, String> names = draft.factsOf(TypeFact.Definition.class)
                .collect(Collectors.toMap(TypeFact.Definition::type, TypeFact.Definition::name, (first, _) -> first));
        return draft.factsOf(Use.class)
                .filter(use -> use.grade() == Use.Grade.BREAKS)
                .flatMap(use ->
                        use.types().stream().map(type -> names.getOrDefault(type, "a type") + " " + use.predicate()));
    }

    private Optional<String> harmTo(LaidOutType type) {
        LaidOutType found = counterpart(type).orElse(null);
        if (found == null) {
            return Optional.of("the compiler did not confirm the members of " + describe(type));
        }
        if (found.size() > type.size()) {
            return Optional.of(describe(type) + " would grow");
        }
        return new Separation(type).survivesIn(found)
                ? Optional.empty()
                : Optional.of("members that " + describe(type) + " keeps apart could come to share a cache line");
    }

    /** A member that is a record may itself have been reordered. */
    private static List<Long> lengthsOf(LaidOutType type) {
        return type.members().stream()
                .filter(member -> !(member.field().type().innermost() instanceof RecordType))
                .map(FieldLayout::bitSize)
                .toList();
    }

    private Optional<LaidOutType> counterpart(LaidOutType type) {
        return typesAfter.find(typesBefore.idOf(type));
    }

    private static Stream<String> errorsOf(Draft draft) {
        return draft.facts().flatMap(facts -> facts.errors().stream());
    }

    private static String describe(LaidOutType type) {
        return type.name() + " in " + type.location().file() + " on " + type.target();
    }
}
