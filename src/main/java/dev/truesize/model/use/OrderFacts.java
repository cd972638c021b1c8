package dev.truesize.model.use;

import java.util.Collection;
import java.util.List;

/**
 * What some files show of whether their types can be reordered.
 *
 * @param bodies those that the user's own files define
 * @param errors clang's, those in the bodies of functions included, each as its file and message, and those that a repair hid
 */
public record OrderFacts(
        List<Body> bodies, List<InitialiserList> initialiserLists, List<Fact> uses, List<String> errors) {
    public static final OrderFacts NONE = new OrderFacts(List.of(), List.of(), List.of(), List.of());

    public OrderFacts {
        bodies = List.copyOf(bodies);
        initialiserLists = List.copyOf(initialiserLists);
        uses = List.copyOf(uses);
        errors = List.copyOf(errors);
    }

    public static OrderFacts ofUses(List<Fact> uses) {
        return new OrderFacts(List.of(), List.of(), uses, List.of());
    }

    public static OrderFacts of(Collection<OrderFacts> files) {
        return new OrderFacts(
                files.stream().flatMap(one -> one.bodies.stream()).distinct().toList(),
                files.stream()
                        .flatMap(one -> one.initialiserLists.stream())
                        .distinct()
                        .toList(),
                files.stream().flatMap(one -> one.uses.stream()).distinct().toList(),
                files.stream().flatMap(one -> one.errors.stream()).distinct().toList());
    }
}
