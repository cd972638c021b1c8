package dev.truesize.layout.cpp;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.CppClass;
import dev.truesize.model.RecordType;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which virtual functions override which. Under Microsoft's rules that decides a class's vtable pointer and vtordisps. */
final class Overriding {
    /** For each class and each signature, the classes that first declare the function. */
    private final IdentityHashMap<RecordType, Map<String, List<RecordType>>> origins = new IdentityHashMap<>();

    private final IdentityHashMap<RecordType, Set<RecordType>> vtordisps = new IdentityHashMap<>();

    /** Whether the class declares a virtual function that overrides none. */
    boolean addsFunction(RecordType record) {
        return originsIn(record).values().stream()
                .anyMatch(classes -> classes.getFirst().isSameAs(record));
    }

    boolean needsVtordisp(RecordType record, RecordType virtualBase) {
        return vtordispsOf(record).contains(virtualBase);
    }

    /** A virtual base needs a vtordisp if a class with a constructor or destructor overrides one of its functions. */
    private Set<RecordType> vtordispsOf(RecordType record) {
        Set<RecordType> bases = vtordisps.get(record);
        if (bases == null) {
            CppClass cpp = record.asClass();
            bases = identitySet();
            for (CppClass.Base base : cpp.bases()) {
                bases.addAll(vtordispsOf(base.type()));
            }
            if (cpp.has(CppClass.Feature.CONSTRUCTOR_OR_DESTRUCTOR)) {
                Set<RecordType> overridden = identitySet();
                cpp.virtualMethods().stream()
                        .filter(method ->
                                !method.pure() && !method.signature().equals(CppClass.VirtualMethod.DESTRUCTOR))
                        .forEach(method -> overridden.addAll(
                                requireNonNull(originsIn(record).get(method.signature()))));
                cpp.virtualBases().stream()
                        .filter(base -> holdsAny(base, overridden, identitySet()))
                        .forEach(bases::add);
            }
            vtordisps.put(record, bases);
        }
        return bases;
    }

    private static boolean holdsAny(RecordType type, Set<RecordType> wanted, Set<RecordType> seen) {
        return wanted.contains(type)
                || (seen.add(type)
                        && type.asClass().bases().stream()
                                .anyMatch(base -> !base.virtual() && holdsAny(base.type(), wanted, seen)));
    }

    private Map<String, List<RecordType>> originsIn(RecordType record) {
        Map<String, List<RecordType>> known = origins.get(record);
        if (known != null) {
            return known;
        }
        Map<String, List<RecordType>> found = new HashMap<>();
        for (CppClass.Base base : record.asClass().bases()) {
            originsIn(base.type()).forEach((signature, classes) -> found.merge(signature, classes, Overriding::union));
        }
        record.asClass().virtualMethods().forEach(method -> found.putIfAbsent(method.signature(), List.of(record)));
        origins.put(record, found);
        return found;
    }

    private static List<RecordType> union(List<RecordType> some, List<RecordType> others) {
        Set<RecordType> seen = identitySet();
        return Stream.concat(some.stream(), others.stream()).filter(seen::add).toList();
    }

    private static Set<RecordType> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
