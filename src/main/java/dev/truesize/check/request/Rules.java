package dev.truesize.check.request;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Severities;
import dev.truesize.model.declared.Selection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the user says about the bindings, for all scopes.
 *
 * @param callbacks the C types of upcalls
 * @param discover whether to pair the layouts that no pair names
 * @param ignored globs for layouts, constants and calls to leave alone
 */
public record Rules(
        List<Pair> pairs,
        List<Pair> callbacks,
        List<OffsetClasses> offsets,
        boolean discover,
        List<String> ignored,
        Severities severities) {
    public Rules {
        pairs = List.copyOf(pairs);
        callbacks = List.copyOf(callbacks);
        offsets = List.copyOf(offsets);
        ignored = List.copyOf(ignored);
    }

    /** Only these pairs, each with the details that it has here, if it is here. */
    public Rules only(List<Pair> named) {
        return new Rules(
                named.stream()
                        .map(pair -> pairs.stream()
                                .filter(stated -> stated.source().equals(pair.source())
                                        && stated.cType().equals(pair.cType()))
                                .findFirst()
                                .orElse(pair))
                        .toList(),
                callbacks,
                offsets,
                false,
                ignored,
                severities);
    }

    public List<Pair> pairsFor(String source) {
        return pairs.stream()
                .filter(pair -> SourceName.isMeantBy(source, pair.source()))
                .toList();
    }

    public boolean names(String className) {
        return Stream.concat(pairs.stream(), callbacks.stream())
                .anyMatch(pair -> SourceName.isMeantBy(className, SourceName.owner(pair.source())));
    }

    /** A pair beats an ignore. */
    public boolean ignores(String source) {
        return ignored.stream().anyMatch(glob -> matches(glob, source))
                && pairsFor(source).isEmpty();
    }

    public static boolean matches(String glob, String source) {
        return new Selection(List.of(glob), false)
                .takes(List.of(source, SourceName.withoutPackage(source), SourceName.owner(source)), false);
    }

    public Optional<OffsetClasses> offsetsOf(JavaClass owner) {
        return offsets.stream()
                .filter(mapping -> mapping.classes().cover(owner.name()))
                .findFirst()
                .or(() -> owner.role() == JavaClass.Role.LWJGL_STRUCT
                        ? Optional.of(OffsetClasses.LWJGL)
                        : Optional.empty());
    }
}
