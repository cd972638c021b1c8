package dev.truesize.compare;

import dev.truesize.compare.Definition.Visibility;
import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppNames;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one target's prediction into the values of a baseline. A guess is never stored: only why its type is missing. */
final class Describer {
    private final Prediction prediction;
    private final Depth depth;
    private final TypeDetails details;
    private final Map<String, Baseline.Missing> unknown = new TreeMap<>();

    /** The names, without keywords, of the records that are described or are waiting to be. */
    private final Set<String> met = new HashSet<>();

    private final Deque<LaidOutType> held = new ArrayDeque<>();

    /** The name that each record without one is described under. */
    private final IdentityHashMap<RecordType, String> places = new IdentityHashMap<>();

    /** How much of each type is described. */
    enum Depth {
        TAGLESS_OFFSETS(Part.Reach.TAGLESS),
        ALL_OFFSETS(Part.Reach.ARRAY_ELEMENTS),
        ALL_OFFSETS_AND_DEFINITIONS(Part.Reach.ARRAY_ELEMENTS),
        DEFINITIONS(Part.Reach.TAGLESS);

        final Part.Reach reach;

        Depth(Part.Reach reach) {
            this.reach = reach;
        }

        static Depth ofVersion(int version) {
            return version == 1 ? TAGLESS_OFFSETS : version == 2 ? ALL_OFFSETS : ALL_OFFSETS_AND_DEFINITIONS;
        }

        boolean defines() {
            return this == DEFINITIONS || this == ALL_OFFSETS_AND_DEFINITIONS;
        }
    }

    /** The members of one type, as a walk finds them. */
    private record Walk(
            LaidOutType type, Map<String, Baseline.Member> members, List<Baseline.Member> fillers, List<String> gaps) {}

    Describer(Prediction prediction, Depth depth) {
        this.prediction = prediction;
        this.depth = depth;
        this.details = prediction.declarations().details();
    }

    Baseline.OnTarget describe() {
        List<LaidOutType> listed = prediction.types();
        if (depth.defines()) {
            listed.forEach(type -> met.add(CppNames.withoutKeyword(type.name())));
            listed.forEach(type -> met.addAll(type.typedefs()));
            for (LaidOutType type : listed) {
                if (type instanceof LaidOutRecord record && record.record().tag() == null) {
                    places.putIfAbsent(record.record(), CppNames.withoutKeyword(type.name()));
                }
            }
            // A typedef is a steadier name for a record than some member is.
            details.typedefs().forEach(one -> named(one.type(), one.name(), one.location()));
        }
        List<TypeDetails.Export> variables =
                depth.defines() ? details.variables().stream().map(this::export).toList() : List.of();
        List<BaselineKeys.Described> types = new ArrayList<>();
        List<BaselineKeys.Described> inexact = new ArrayList<>();
        for (LaidOutType type : listed) {
            if (type.caveats().isExact()) {
                types.add(describe(type, Visibility.PUBLIC));
            } else {
                miss(type.name(), "it is not exact: " + type.caveats().inexactBecause());
                if (depth.defines() && details.origin() == TypeDetails.Origin.LIBRARY) {
                    inexact.add(describe(type, Visibility.PUBLIC));
                }
            }
        }
        String allocator =
                prediction.allocator() == null ? null : prediction.allocator().name();
        if (!depth.defines()) {
            return new Baseline.OnTarget(allocator, BaselineKeys.keyed(types));
        }
        Map<String, Baseline.Type> others = BaselineKeys.keyed(others(variables.stream()
                .flatMap(one -> Objects.requireNonNull(one.types()).stream())
                .collect(Collectors.toSet())));
        for (TypeDetails.Template template : details.templates()) {
            if (template.isAlias()) {
                miss(
                        "template " + template.name(),
                        "it is an alias template, which is compared only where a type uses it");
            } else if (!hasInstance(template, listed)) {
                miss(
                        "template " + template.name(),
                        "it has no layout until it is instantiated; name an instance with --type");
            }
        }
        Map<String, String> skipped = new TreeMap<>();
        for (Unread unread : prediction.declarations().unread()) {
            switch (unread) {
                case Unread.Type type -> miss(type.name(), "it could not be read: " + type.reason());
                case Unread.File file -> skipped.put(file.location().file(), file.reason());
                case Unread.Files _, Unread.Flag _ -> skipped.put(unread.name(), unread.reason());
            }
        }
        return PublicTypes.mark(
                new Baseline.OnTarget(
                        allocator,
                        details.origin(),
                        BaselineKeys.keyed(types),
                        others,
                        unknown,
                        skipped,
                        details.undescribedExports()),
                Stream.concat(details.exports().stream(), variables.stream()).toList(),
                BaselineKeys.keyed(inexact));
    }

    private TypeDetails.Export export(TypeDetails.Variable variable) {
        return new TypeDetails.Export(
                variable.name(),
                named(variable.type(), variable.name(), variable.location())
                        .parts()
                        .flatMap(part ->
                                part instanceof CanonicalType.Named(String name) ? Stream.of(name) : Stream.empty())
                        .toList());
    }

    /** Names each unlisted record of a type after its first {@code place} of use, as in {@code {list.nodes}}, and holds it. */
    private CanonicalType named(CanonicalType type, String place, Location location) {
        return type.replaceUnlisted(record -> new CanonicalType.Named(places.computeIfAbsent(record, _ -> {
            String name = "{" + place + "}";
            for (int number = 2; !met.add(name); number++) {
                name = "{" + place + " #" + number + "}";
            }
            NamedRecord named = NamedRecord.of(record.keyword() + " " + name, record, location);
            held.add(new LaidOutRecord(
                    prediction,
                    details.origin() == TypeDetails.Origin.SOURCE
                            ? named
                            : named.withRole(NamedRecord.Role.DEBUG_INFO)));
            return name;
        })));
    }

    /** A specialisation that is written out elsewhere says nothing about the template. */
    private boolean hasInstance(TypeDetails.Template template, List<LaidOutType> listed) {
        Set<String> instances = met.stream()
                .filter(name -> name.startsWith(template.name() + "<"))
                .collect(Collectors.toCollection(HashSet::new));
        listed.stream()
                .filter(type -> type.location().line() != template.location().line())
                .forEach(type -> instances.remove(CppNames.withoutKeyword(type.name())));
        return !instances.isEmpty();
    }

    private void miss(String name, String reason) {
        unknown.put(name, new Baseline.Missing(reason, false));
    }

    /** The records of exported variables, named in {@code ofVariables}, are as public as any that has a name. */
    private List<BaselineKeys.Described> others(Set<String> ofVariables) {
        List<BaselineKeys.Described> others = new ArrayList<>();
        while (!held.isEmpty()) {
            LaidOutType type = held.remove();
            boolean isExported = ofVariables.contains(CppNames.withoutKeyword(type.name()));
            others.add(describe(type, isExported ? Visibility.PUBLIC : Visibility.HELD));
        }
        for (TypeDetails.Enumeration one : details.enums()) {
            if (one.caveats().isExact()) {
                others.add(withoutMembers(
                        "enum " + one.name(),
                        one.size(),
                        one.aliases(),
                        new Definition(
                                one.caveats().otherLanguage() ? Definition.Language.OTHER : Definition.Language.C,
                                one.listed() ? Visibility.PUBLIC : Visibility.HELD,
                                one.location(),
                                new Definition.Enumeration(one.enumerators()),
                                List.of())));
            } else if (one.listed()) {
                miss("enum " + one.name(), "it is not exact: " + one.caveats().inexactBecause());
            }
        }
        details.typedefs().stream()
                .filter(this::isTypeOfItsOwn)
                .map(this::describe)
                .forEach(others::add);
        return others;
    }

    /** The typedef that gives a record or an enum its name is described with that type. */
    private boolean isTypeOfItsOwn(TypeDetails.Typedef typedef) {
        return !typedef.type().equals(new CanonicalType.Named(typedef.name()))
                || (!met.contains(typedef.name())
                        && details.enums().stream()
                                .noneMatch(one -> one.listed() && one.name().equals(typedef.name())));
    }

    private BaselineKeys.Described describe(TypeDetails.Typedef typedef) {
        List<String> gaps = typedef.namesOwnRecord()
                        && typedef.type() instanceof CanonicalType.Named(String name)
                        && !met.contains(name)
                ? List.of("it names a type that is not among those that were read; use --all or --type")
                : List.of();
        Definition.Form form = new Definition.Typedef(
                new Baseline.Declared(named(typedef.type(), typedef.name(), typedef.location()), typedef.typeName()),
                typedef.align());
        return withoutMembers(
                "typedef " + typedef.name(),
                0,
                List.of(),
                new Definition(Definition.Language.C, Visibility.PUBLIC, typedef.location(), form, gaps));
    }

    private static BaselineKeys.Described withoutMembers(
            String name, long size, List<String> typedefs, Definition definition) {
        return new BaselineKeys.Described(
                name,
                definition.location().file(),
                new Baseline.Type(size, null, typedefs.stream().sorted().toList(), Map.of(), definition));
    }

    private BaselineKeys.Described describe(LaidOutType type, Visibility visibility) {
        Walk walk = new Walk(type, new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        boolean isHeld = visibility == Visibility.HELD;
        add(type.walk(isHeld ? Part.Reach.TAGLESS : depth.reach), depth.defines(), !isHeld, walk);
        Range block = isHeld ? null : type.block();
        return new BaselineKeys.Described(
                type.name(),
                type.location().file(),
                new Baseline.Type(
                        type.size(),
                        block == null ? null : block.min(),
                        type.typedefs().stream().sorted().toList(),
                        walk.members(),
                        depth.defines() ? define(walk, visibility) : null));
    }

    /** A part is {@code own} unless it lies in an embedded type that has a name, and so a definition of its own. */
    private void add(List<Part> parts, boolean own, boolean withEmbedded, Walk walk) {
        for (Part part : parts) {
            Baseline.Declared declared = own ? declare(part, walk) : null;
            Baseline.Member placed = new Baseline.Member(part.bitOffset(), part.bitSize(), declared);
            boolean isInline = false;
            switch (part) {
                case Part.Member member -> {
                    if (member.field().name() != null) {
                        walk.members().put(member.path(), placed);
                    } else if (own && member.field().isFiller() && part.bitSize() > 0) {
                        walk.fillers().add(placed.place());
                    }
                    isInline = declared != null
                            && (member.field().isAnonymousMember()
                                    || declared.type().innermost().equals(CanonicalType.Named.UNNAMED));
                }
                case Part.Base base -> walk.members().put(base.path(), placed);
                case Part.Hidden hidden -> {
                    if (own && hidden.placed().kind().hidesPadding()) {
                        walk.gaps()
                                .add("some of its bytes are "
                                        + hidden.placed().kind().label());
                    }
                }
            }
            if (isInline) {
                add(part.parts(Part.Reach.ARRAY_ELEMENTS), true, withEmbedded, walk);
            } else if (withEmbedded && depth != Depth.DEFINITIONS) {
                add(part.parts(depth.reach), false, true, walk);
            }
        }
    }

    private Baseline.@Nullable Declared declare(Part part, Walk walk) {
        return switch (part) {
            case Part.Member member
            when walk.type() instanceof LaidOutSwiftType swift ->
                new Baseline.Declared(
                        SwiftDefinitions.typeOf(member.field(), swift),
                        member.field().typeName());
            case Part.Member member -> {
                CanonicalType type = named(
                        CDefinitions.typeOf(member.field(), prediction.layouts()),
                        CppNames.withoutKeyword(walk.type().name()) + "." + member.path(),
                        walk.type().location());
                if (type.innermost() instanceof CanonicalType.Named(String name)
                        && member.field().type().innermost() instanceof RecordType record) {
                    hold(name, record, walk.type().location());
                }
                yield new Baseline.Declared(type, member.field().typeName());
            }
            case Part.Base base -> {
                String name = base.placed().name();
                hold(name, base.placed().type(), walk.type().location());
                yield new Baseline.Declared(new CanonicalType.Named(name), name);
            }
            case Part.Hidden _ -> null;
        };
    }

    /** A record of another header is described too. The model does not say where it is, so it gets its holder's place. */
    private void hold(String name, RecordType record, Location holder) {
        if (!name.isEmpty() && met.add(name)) {
            String spelling = record.tag() == null ? name : record.keyword() + " " + name;
            held.add(new LaidOutRecord(prediction, NamedRecord.of(spelling, record, holder)));
        }
    }

    private Definition define(Walk walk, Visibility visibility) {
        LaidOutType type = walk.type();
        if (!type.isSized()) {
            walk.gaps().add("only the running program knows its size");
        }
        // GCC describes a transparent union in this way.
        if (type instanceof LaidOutRecord record
                && record.isUnion()
                && record.record().cpp() == null
                && record.members().isEmpty()
                && record.size() > 0) {
            walk.gaps().add("its debug information lists none of its members");
        }
        Definition.Form form =
                switch (type) {
                    case LaidOutRecord record -> CDefinitions.of(record, walk.fillers());
                    case LaidOutObjCClass objc -> CDefinitions.of(objc, walk.fillers());
                    case LaidOutSwiftType swift -> SwiftDefinitions.of(swift, walk.gaps());
                };
        Definition.Language language =
                switch (type) {
                    case LaidOutRecord _ ->
                        type.caveats().otherLanguage() ? Definition.Language.OTHER : Definition.Language.C;
                    case LaidOutObjCClass _ -> Definition.Language.OBJC;
                    case LaidOutSwiftType _ -> Definition.Language.SWIFT;
                };
        boolean isLocal =
                type instanceof LaidOutRecord record && record.declaration().role() == NamedRecord.Role.LOCAL;
        return new Definition(language, isLocal ? Visibility.PRIVATE : visibility, type.location(), form, walk.gaps());
    }
}
