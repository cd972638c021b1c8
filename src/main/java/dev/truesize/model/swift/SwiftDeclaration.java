package dev.truesize.model.swift;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Swift struct, enum, class or protocol, as a compiled file describes it.
 *
 * @param superclass null for a root class, and for any other kind of type
 * @param members the stored properties as declared, or the cases: those with a payload first
 * @param associatedTypes what the type's conformances give each associated type
 * @param figures null where the file stores none
 * @param runtimeName the name of the Objective-C class that a class also is; null for any other type
 * @param classListName its name in the Objective-C class list, which may be mangled; null if it is not in the list
 * @param listed whether it was asked for, and is not only there for the types that use it
 */
public record SwiftDeclaration(
        SwiftName name,
        String file,
        Set<Trait> traits,
        SwiftType.@Nullable Nominal superclass,
        List<Member> members,
        Map<String, SwiftType> associatedTypes,
        @Nullable SwiftFigures figures,
        @Nullable String runtimeName,
        @Nullable String classListName,
        boolean listed) {
    public SwiftDeclaration {
        traits = Set.copyOf(traits);
        members = List.copyOf(members);
        associatedTypes = Map.copyOf(associatedTypes);
    }

    /** What the rules of layout need to know beside the members. */
    public enum Trait {
        GENERIC,
        ACTOR,
        /** The runtime lays it out, as it holds or inherits from a type whose size the compiler could not fix. */
        LAID_OUT_AT_RUN_TIME,
        /** An enum whose payloads are generic or resilient, so that their spare bits cannot be used. */
        OPEN_PAYLOADS,
        /** A protocol that only classes conform to. */
        CLASS_BOUND,
        /** A protocol of Objective-C's runtime, whose conformances have no witness table. */
        OBJC_PROTOCOL
    }

    /**
     * A stored property or a case.
     *
     * @param type a case's payload, which is {@link SwiftType.Tuple#VOID} if it has none
     */
    public record Member(String name, SwiftType type, Storage storage) {
        private static final String LAZY_PREFIX = "$__lazy_storage_$_";

        /** The runtime's queue of an actor's jobs. The compiler puts it first, and the source does not declare it. */
        public boolean isActorStorage() {
            return type instanceof SwiftType.Builtin builtin && builtin.isActorStorage();
        }

        public boolean mutable() {
            return storage == Storage.VARIABLE;
        }

        public boolean isLazy() {
            return name.startsWith(LAZY_PREFIX);
        }

        /** The compiler stores a lazy property under another name. */
        public String sourceName() {
            return isLazy() ? name.substring(LAZY_PREFIX.length()) : name;
        }

        public Member withStorage(Storage other) {
            return new Member(name, type, other);
        }
    }

    /** How a member is stored. */
    public enum Storage {
        CONSTANT,
        VARIABLE,
        PAYLOAD,
        /** An {@code indirect} case, whose payload is in a box on the heap. */
        BOXED_PAYLOAD,
        NO_PAYLOAD
    }

    /** One with no superclass and no stored figures, which is not listed. */
    public static SwiftDeclaration of(SwiftName name, String file, Set<Trait> traits, List<Member> members) {
        return new SwiftDeclaration(name, file, traits, null, members, Map.of(), null, null, null, false);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Every name that a user, or {@code heap}, might call it by, its own first. */
    public List<String> names() {
        return Stream.concat(name.spellings().stream(), Stream.ofNullable(classListName))
                .distinct()
                .toList();
    }

    public SwiftDeclaration withMembers(List<Member> others) {
        return new SwiftDeclaration(
                name, file, traits, superclass, others, associatedTypes, null, runtimeName, classListName, listed);
    }

    public SwiftDeclaration withFigures(SwiftFigures others) {
        return new SwiftDeclaration(
                name, file, traits, superclass, members, associatedTypes, others, runtimeName, classListName, listed);
    }

    public SwiftDeclaration withRuntimeName(String other) {
        return new SwiftDeclaration(
                name, file, traits, superclass, members, associatedTypes, figures, other, classListName, listed);
    }

    public SwiftDeclaration withListed(boolean isListed) {
        return new SwiftDeclaration(
                name,
                file,
                traits,
                superclass,
                members,
                associatedTypes,
                figures,
                runtimeName,
                classListName,
                isListed);
    }
}
