package dev.truesize.layout.swift;

import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Lays out the types whose size depends on protocols: each but Objective-C's and the markers adds a witness table. */
final class Existentials {
    private static final List<SwiftName> ONLY_ERROR = List.of(SwiftName.of(SwiftName.Kind.PROTOCOL, "Swift.Error"));

    private final Primitives primitives;
    private final Map<SwiftName, SwiftDeclaration> declared;

    Existentials(Primitives primitives, Map<SwiftName, SwiftDeclaration> declared) {
        this.primitives = primitives;
        this.declared = declared;
    }

    /** {@code any Error} is one reference to a box. */
    SwiftLayout of(SwiftType.Existential type) {
        List<SwiftName> protocols = protocolsOf(type);
        boolean classBound = type.anyObject()
                || type.superclass() != null
                || protocols.stream()
                        .anyMatch(protocol -> has(protocol, Trait.CLASS_BOUND) || has(protocol, Trait.OBJC_PROTOCOL));
        if (classBound) {
            return primitives.classExistential(type, tables(type));
        }
        if (protocols.equals(ONLY_ERROR)) {
            return primitives.reference(type);
        }
        SwiftLayout layout = Primitives.existential(type, tables(type));
        for (SwiftName protocol : protocols) {
            if (traitsOf(protocol).isEmpty()) {
                layout = layout.doubting(new Doubt(Doubt.Kind.PROTOCOL, protocol.qualified()));
            }
        }
        return layout;
    }

    SwiftLayout of(SwiftType.Metatype type) {
        SwiftType instance = type.instance();
        while (instance instanceof SwiftType.Metatype inner) {
            instance = inner.instance();
        }
        return primitives.metatype(type, type.existential() ? tables(instance) : 0);
    }

    SwiftLayout of(SwiftType.Unretained type) {
        SwiftType object = type.referent().wrapped().orElse(type.referent());
        return Primitives.unretained(
                type, tables(object), object instanceof SwiftType.Nominal nominal && hasSwiftRoot(nominal.name()));
    }

    private boolean hasSwiftRoot(SwiftName name) {
        SwiftName next = name;
        for (int depth = 0; depth < SwiftType.MAX_DEPTH && declared.containsKey(next); depth++) {
            SwiftDeclaration one = Objects.requireNonNull(declared.get(next));
            if (one.superclass() == null) {
                return !next.isImported();
            }
            next = one.superclass().name();
        }
        return false;
    }

    private long tables(SwiftType type) {
        return type instanceof SwiftType.Existential any
                ? protocolsOf(any).stream()
                        .filter(protocol -> !has(protocol, Trait.OBJC_PROTOCOL))
                        .count()
                : 0;
    }

    private static List<SwiftName> protocolsOf(SwiftType.Existential type) {
        return type.protocols().stream()
                .filter(protocol -> !SystemTypes.isMarker(protocol))
                .toList();
    }

    private boolean has(SwiftName protocol, Trait trait) {
        return traitsOf(protocol).orElse(Set.of()).contains(trait);
    }

    private Optional<Set<Trait>> traitsOf(SwiftName protocol) {
        return Optional.ofNullable(declared.get(protocol))
                .map(SwiftDeclaration::traits)
                .or(() -> SystemTypes.traitsOfProtocol(protocol));
    }
}
