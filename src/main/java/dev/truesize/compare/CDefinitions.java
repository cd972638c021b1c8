package dev.truesize.compare;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppClass;
import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The definitions of records and of Objective-C classes. */
final class CDefinitions {
    private CDefinitions() {}

    static Definition.Aggregate of(LaidOutRecord type, List<Baseline.Member> fillers) {
        return new Definition.Aggregate(
                type.align(),
                // An alignment that debug information states below the natural one may come with packing.
                type.declaration().role() == NamedRecord.Role.DEBUG_INFO
                        && type.record().attributes().aligned() < type.align(),
                type.record().asClass().bases().stream()
                        .map(base ->
                                new Definition.Base(Objects.toString(base.type().tag(), ""), base.virtual()))
                        .toList(),
                virtuals(type),
                fillers,
                isNonTrivial(type.record(), Collections.newSetFromMap(new IdentityHashMap<>())));
    }

    /** A vtable pointer makes a class non-trivial for calls, and so does any base or member that is non-trivial. */
    private static boolean isNonTrivial(RecordType record, Set<RecordType> seen) {
        CppClass cpp = record.cpp();
        return cpp != null
                && seen.add(record)
                && (cpp.has(CppClass.Feature.NON_TRIVIAL_FOR_CALLS)
                        || !cpp.virtualMethods().isEmpty()
                        || cpp.bases().stream().anyMatch(base -> base.virtual() || isNonTrivial(base.type(), seen))
                        || record.fields().stream()
                                .anyMatch(field -> field.type().innermost() instanceof RecordType held
                                        && isNonTrivial(held, seen)));
    }

    /** The allocator aligns an object, whatever its ivars are. */
    static Definition.Aggregate of(LaidOutObjCClass type, List<Baseline.Member> fillers) {
        return new Definition.Aggregate(
                type.target().pointerSize(),
                false,
                Stream.ofNullable(type.declaration().superclass())
                        .map(name -> new Definition.Base(name, false))
                        .toList(),
                Map.of(),
                fillers,
                false);
    }

    /** An override that only fills a base's slot can come and go without changing the table's order. */
    private static Map<String, Definition.Virtual> virtuals(LaidOutRecord type) {
        Map<String, Definition.Virtual> virtuals = new LinkedHashMap<>();
        for (CppClass.VirtualMethod method : type.record().asClass().virtualMethods()) {
            if (!inherits(type.record(), method, type.layouts())) {
                // Typedefs of one name in two classes can give two overloads one spelling.
                String key = method.signature();
                for (int number = 2; virtuals.containsKey(key); number++) {
                    key = method.signature() + " #" + number;
                }
                CanonicalType function =
                        Objects.requireNonNullElse(method.type(), new CanonicalType.Unknown(method.signature()));
                virtuals.put(
                        key,
                        new Definition.Virtual(
                                method.slot() < 0 ? null : method.slot(),
                                new Baseline.Declared(function, method.signature())));
            }
        }
        return virtuals;
    }

    /** Under Itanium's rules a class shares only the table of its primary base. Microsoft's add no slot for any override. */
    private static boolean inherits(RecordType record, CppClass.VirtualMethod method, Layouts layouts) {
        boolean sharesEveryTable = method.slot() < 0 || layouts.target().usesMicrosoftLayout();
        return record.asClass().bases().stream()
                .map(CppClass.Base::type)
                .filter(base -> layouts.cpp().isDynamic(base))
                .limit(sharesEveryTable ? Long.MAX_VALUE : 1)
                .anyMatch(base -> base.asClass().virtualMethods().stream()
                                .anyMatch(other -> other.slot() == method.slot()
                                        && other.name().equals(method.name()))
                        || inherits(base, method, layouts));
    }

    /** The ivars of a compiled class have no canonical type, so the model's stands in, with what its encoding spells. */
    static CanonicalType typeOf(Field field, Layouts layouts) {
        return field.canonical() != null ? field.canonical() : typeOf(field.type(), field.typeName(), layouts);
    }

    private static CanonicalType typeOf(CType type, String spelling, Layouts layouts) {
        return switch (type.unaliased()) {
            case Scalar scalar ->
                CanonicalType.of(scalar, Sizes.bits(layouts.shapeOf(scalar).size()));
            case CType.Pointer _ ->
                new CanonicalType.Pointer(
                        switch (CppNames.simple(spelling)) {
                            case "id" -> CanonicalType.Named.OBJC_OBJECT;
                            case "Class" -> CanonicalType.Named.OBJC_CLASS;
                            case "SEL" -> CanonicalType.Named.OBJC_SELECTOR;
                            default -> new CanonicalType.Spelled(spelling);
                        });
            case CType.ArrayOf array ->
                new CanonicalType.Array(typeOf(array.element(), spelling, layouts), array.length());
            case RecordType record -> new CanonicalType.Named(Objects.toString(record.tag(), ""));
            default -> new CanonicalType.Unknown(spelling);
        };
    }
}
