package dev.truesize.model;

import java.util.Collection;
import java.util.List;

/**
 * What some files show of whether their types can be reordered.
 *
 * @param bodies those that the user's own files define
 * @param errors clang's, those in the bodies of functions included, each as its file and message
 */
public record OrderFacts(
        List<Body> bodies, List<InitialiserList> initialiserLists, List<Reliance> reliances, List<String> errors) {
    public static final OrderFacts NONE = new OrderFacts(List.of(), List.of(), List.of(), List.of());

    public OrderFacts {
        bodies = List.copyOf(bodies);
        initialiserLists = List.copyOf(initialiserLists);
        reliances = List.copyOf(reliances);
        errors = List.copyOf(errors);
    }

    /**
     * Code that relies on the order of a type's members.
     *
     * @param members those that have to keep their order among themselves; empty if all have to stay where they are
     */
    public record Reliance(Body.Key type, String reason, Location location, List<String> members) {
        public Reliance {
            members = List.copyOf(members);
        }
    }

    public static OrderFacts of(Collection<OrderFacts> files) {
        return new OrderFacts(
                files.stream().flatMap(one -> one.bodies.stream()).distinct().toList(),
                files.stream()
                        .flatMap(one -> one.initialiserLists.stream())
                        .distinct()
                        .toList(),
                files.stream().flatMap(one -> one.reliances.stream()).distinct().toList(),
                files.stream().flatMap(one -> one.errors.stream()).distinct().toList());
    }
}
