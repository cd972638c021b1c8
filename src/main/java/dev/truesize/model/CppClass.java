package dev.truesize.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What C++ adds to a struct's declaration that bears on its layout.
 *
 * @param classKey whether it is declared with {@code class}
 * @param bases the direct ones, as declared
 * @param virtualBases direct and indirect, each once and after its own virtual bases
 * @param virtualMethods those that it declares itself
 */
public record CppClass(
        boolean classKey,
        List<Base> bases,
        List<RecordType> virtualBases,
        List<VirtualMethod> virtualMethods,
        Set<Feature> features) {
    /** A struct that declares nothing but public data. */
    public static final CppClass PLAIN = of(false, List.of(), List.of(), Set.of());

    public CppClass {
        bases = List.copyOf(bases);
        virtualBases = List.copyOf(virtualBases);
        virtualMethods = List.copyOf(virtualMethods);
        features = Set.copyOf(features);
    }

    /** A base class. */
    public record Base(RecordType type, boolean virtual) {}

    /**
     * A virtual function. It overrides those of its bases that have its {@code signature}.
     *
     * @param slot its index in the vtable; negative for a destructor, whose index debug information does not give
     * @param type null unless the files were read to be compared
     */
    public record VirtualMethod(
            String signature,
            boolean pure,
            long slot,
            @Nullable CanonicalType type) {
        public static final String DESTRUCTOR = "~";

        /** The signature without its parameters. */
        public static String nameIn(String signature) {
            return signature.indexOf('(') < 0 ? signature : signature.substring(0, signature.indexOf('('));
        }

        public String name() {
            return nameIn(signature);
        }
    }

    /** What a class can declare, apart from bases and data. The ABIs reuse tail padding by these. */
    public enum Feature {
        /** A default, copy or move constructor, a copy assignment or a destructor, with a body. */
        OWN_SPECIAL_MEMBER,
        /** Any other constructor with a body. */
        OWN_CONSTRUCTOR,
        OWN_MOVE_ASSIGNMENT,
        /** A constructor, assignment or destructor that is {@code = default} or {@code = delete}. */
        DEFAULTED_MEMBER,
        /** A constructor or a destructor, of any kind. */
        CONSTRUCTOR_OR_DESTRUCTOR,
        NO_DEFAULT_CONSTRUCTOR,
        MEMBER_INITIALISER,
        NON_PUBLIC_DATA,
        /** An unnamed bit-field that is private or protected, which only GCC counts as data. */
        NON_PUBLIC_FILLER,
        /** Its data members do not all have the same access. */
        MIXED_ACCESS,
        /** Microsoft's {@code __declspec(empty_bases)}. */
        EMPTY_BASES,
        /** A defaulted or deleted constructor that makes the class no aggregate: an explicit one, and from C++20 any. */
        DEFAULTED_CONSTRUCTOR_ENDS_AGGREGATE,
        /** Its destructor or its ways to be copied make calls pass it by address. This is read only for a comparison. */
        NON_TRIVIAL_FOR_CALLS
    }

    public static CppClass of(boolean classKey, List<Base> bases, List<VirtualMethod> methods, Set<Feature> features) {
        Set<RecordType> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<RecordType> virtualBases = new ArrayList<>();
        for (Base base : bases) {
            base.type().asClass().virtualBases().stream().filter(seen::add).forEach(virtualBases::add);
            if (base.virtual() && seen.add(base.type())) {
                virtualBases.add(base.type());
            }
        }
        return new CppClass(classKey, bases, virtualBases, methods, features);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** The bases that a whole object holds side by side: the direct non-virtual ones, then all virtual ones. */
    public List<Base> placedBases() {
        return Stream.concat(
                        bases.stream().filter(base -> !base.virtual()),
                        virtualBases.stream().map(type -> new Base(type, true)))
                .toList();
    }

    public CppClass withBases(List<Base> others) {
        return of(classKey, others, virtualMethods, features);
    }

    public CppClass withFeatures(Set<Feature> others) {
        return new CppClass(classKey, bases, virtualBases, virtualMethods, others);
    }

    /** Whether it declares only what C could. */
    public boolean isPlain() {
        return bases.isEmpty() && virtualMethods.isEmpty() && features.isEmpty();
    }

    /** Returns null if C could declare the same struct with these members, and otherwise this. */
    public @Nullable CppClass unlessSameInC(List<Field> fields) {
        boolean sameInC = isPlain()
                && !classKey
                && !fields.stream().allMatch(Field::isFiller)
                && fields.stream()
                        .noneMatch(field -> field.sharesAddress()
                                || field.type().innermost() == CType.Pointer.REFERENCE
                                || field.type().innermost() instanceof CType.MemberPointer
                                || (field.type().innermost() instanceof RecordType inner && inner.cpp() != null));
        return sameInC ? null : this;
    }
}
