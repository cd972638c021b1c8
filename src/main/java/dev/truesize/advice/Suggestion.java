package dev.truesize.advice;

import static java.util.stream.Collectors.joining;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftSyntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An order as source to paste, or as a list of names where no such source can be given.
 *
 * @param cautions what to know before pasting it
 */
public record Suggestion(String declaration, List<String> cautions) {
    /** Holds for every struct, and so is said once. */
    private static final String STRUCT_WARNING =
            "Do not reorder a struct that is in a public API, or is written to disk, a network or a device. Initialisers without member names, and casts to the first member, must change too. A declaration here has its macros expanded, and may lack your comments, #if branches, some attributes and nested definitions.";

    /** Holds for every Swift type, and so is said once. */
    private static final String SWIFT_WARNING =
            "In Swift the order of stored properties is also that of a struct's memberwise initialiser, whose callers must change, and part of the ABI of a @frozen type. Only stored properties are shown: keep the access, wrapper and initial value of each. --fix does not touch Swift.";

    public Suggestion {
        cautions = List.copyOf(cautions);
    }

    /** For a report that shows one type at a time, and so repeats the warning that holds for every struct. */
    public static Suggestion standingAlone(Advice advice) {
        Suggestion plain = of(advice);
        return new Suggestion(
                plain.declaration,
                Stream.concat(plain.cautions.stream(), warningFor(advice.subject()).stream())
                        .toList());
    }

    /** What holds for every type of this one's kind. */
    public static Optional<String> warningFor(LaidOutType type) {
        return switch (type) {
            case LaidOutRecord _ -> Optional.of(STRUCT_WARNING);
            case LaidOutObjCClass _ -> Optional.empty();
            case LaidOutSwiftType _ -> Optional.of(SWIFT_WARNING);
        };
    }

    public static Suggestion of(Advice advice) {
        LaidOutType best = advice.savings().getFirst().best();
        List<String> cautions = new ArrayList<>();
        String declaration = asSource(advice, cautions).orElseGet(() -> orderAlone(best, advice.moved()));
        Field last = advice.subject().members().getLast().field();
        if (last.type().unaliased() instanceof CType.ArrayOf array
                && array.length() == 1
                && !last.label().equals(best.members().getLast().field().label())) {
            cautions.add(last.label() + "[1] is no longer last. If it stands for a flexible array, do not move it.");
        }
        if (best.members().size() > advice.subject().members().size()) {
            cautions.add("Debug information leaves out unnamed bit-fields. Those here are inferred from its gaps.");
        }
        return new Suggestion(declaration, cautions);
    }

    /** Empty where a declaration would not compile, or would compile as another type. */
    private static Optional<String> asSource(Advice advice, List<String> cautions) {
        LaidOutType best = advice.savings().getFirst().best();
        if (best instanceof LaidOutRecord record && isCpp(record)) {
            cautions.add("Put the data members in this order, each with its access and its initialiser."
                    + (record.declaration().isClass()
                            ? " They are constructed in this order, and destroyed in the reverse: check that none needs one that now follows it."
                            : ""));
            return Optional.empty();
        }
        if (best instanceof LaidOutObjCClass one
                && one.declaration().storage() instanceof ObjCClass.Compiled stored
                && stored.swift()) {
            cautions.add("Swift lays out stored properties as they are declared. Declare them in this order.");
            return Optional.empty();
        }
        String members = members(best, advice.moved());
        String declaration =
                switch (best) {
                    case LaidOutRecord record -> ofRecord(record, members);
                    case LaidOutObjCClass _ -> ofClass((LaidOutObjCClass) advice.subject(), members, cautions);
                    case LaidOutSwiftType swift -> ofSwiftType(swift.declaration(), advice.moved());
                };
        if (declaration.contains("{...}") || declaration.contains("(not encoded)")) {
            cautions.add("Put the members in this order. The type of one has no name to show here.");
            return Optional.empty();
        }
        if (advice.savings().stream()
                .anyMatch(saving -> !members(saving.best(), advice.moved()).equals(members))) {
            cautions.add(
                    "Types or array bounds differ between the targets. These are the ones of " + best.target() + ".");
        }
        return Optional.of(declaration);
    }

    /** Whether the type has more to it than a C struct has: bases, functions, a scope or template arguments. */
    private static boolean isCpp(LaidOutRecord type) {
        return type.declaration().role() == NamedRecord.Role.CLASS
                || type.record().cpp() != null
                || !CppNames.simple(type.name()).equals(type.name());
    }

    private static String orderAlone(LaidOutType best, Set<Integer> moved) {
        List<FieldLayout> members = best.members();
        return IntStream.range(0, members.size())
                .mapToObj(i -> MemberRoles.nameOf(members.get(i).field()) + (moved.contains(i) ? " // moved" : ""))
                .collect(joining("\n"));
    }

    private static String members(LaidOutType best, Set<Integer> moved) {
        List<FieldLayout> members = best.members();
        return IntStream.range(0, members.size())
                .mapToObj(i ->
                        (CSyntax.member(members.get(i).field()) + (moved.contains(i) ? " /* moved */" : "")).indent(4))
                .collect(joining());
    }

    private static String ofSwiftType(SwiftDeclaration best, Set<Integer> moved) {
        String keyword = best.has(SwiftDeclaration.Trait.ACTOR)
                ? "actor"
                : best.name().kind().keyword();
        return IntStream.range(0, best.members().size())
                .filter(i -> !best.members().get(i).isActorStorage())
                .mapToObj(i ->
                        (SwiftSyntax.declare(best.members().get(i)) + (moved.contains(i) ? " // moved" : "")).indent(4))
                .collect(joining("", keyword + " " + best.name().path().getLast() + " {\n", "}"));
    }

    private static String ofRecord(LaidOutRecord best, String members) {
        NamedRecord named = best.declaration();
        RecordType record = named.record();
        RecordType.Attributes was = record.attributes();
        String empty = CSyntax.define(record.withFields(List.of())
                .withAttributes(new RecordType.Attributes(
                        false,
                        was.aligned(),
                        was.pack(),
                        was.msStruct() && !best.target().defaultsToMsStruct())));
        String definition = empty.substring(0, empty.length() - 1) + members + "}";
        String declaration = record.tag() != null
                ? definition
                : named.type() instanceof CType.Alias alias
                        ? "typedef " + definition + " " + alias.name() + CSyntax.attributes(false, alias.aligned())
                        : definition + " /* " + named.name() + " */";
        return definedInside(best) + CSyntax.underPack(was.pack(), declaration + ";");
    }

    /** A member's type must be complete, so one whose definition starts after the struct's does is defined inside it. */
    private static String definedInside(LaidOutRecord outer) {
        if (outer.members().stream().noneMatch(member -> member.field().type().innermost() instanceof RecordType)) {
            return "";
        }
        IdentityHashMap<CType, NamedRecord> definitions = new IdentityHashMap<>();
        outer.prediction().declarations().records().stream()
                .filter(inner -> inner.location().line() > outer.location().line()
                        && inner.location().file().equals(outer.location().file()))
                .forEach(inner -> definitions.put(inner.record(), inner));
        return outer.members().stream()
                .flatMap(member -> Stream.ofNullable(
                        definitions.remove(member.field().type().innermost())))
                .filter(inner -> inner.record().tag() != null)
                .sorted(Comparator.comparingInt(inner -> inner.location().line()))
                .map(inner ->
                        CSyntax.underPack(inner.record().attributes().pack(), CSyntax.define(inner.record()) + ";")
                                + "\n")
                .collect(joining());
    }

    private static String ofClass(LaidOutObjCClass now, String members, List<String> cautions) {
        Set<Ivar.Origin> origins = now.layout().ivars().stream()
                .map(placed -> placed.ivar().origin())
                .collect(Collectors.toSet());
        if (origins.contains(Ivar.Origin.SYNTHESIZED)) {
            cautions.add(
                    "The compiler sorts synthesized ivars by size, whatever the order of the properties. Declare them explicitly, as here: the properties take them over.");
        }
        if (origins.contains(Ivar.Origin.UNKNOWN)) {
            cautions.add(
                    "A compiled file keeps no typedefs, and does not say which ivars were synthesized. Declare them all, with the types that your source gives them.");
        } else if (origins.stream()
                                .filter(origin -> origin != Ivar.Origin.SYNTHESIZED)
                                .count()
                        > 1
                || origins.contains(Ivar.Origin.EXTENSION)) {
            cautions.add("This block replaces all the blocks of ivars that the class has now.");
        }
        String superclass = now.declaration().superclass();
        return (origins.contains(Ivar.Origin.INTERFACE)
                        ? "@interface " + now.name() + (superclass == null ? "" : " : " + superclass)
                        : "@implementation " + now.name())
                + " {\n" + members + "}";
    }
}
