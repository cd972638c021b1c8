package dev.truesize.layout.swift;

import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.swift.SwiftLayout.Instance;
import dev.truesize.layout.swift.SwiftLayout.LeafKind;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftDeclaration.Storage;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.target.Target;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out Swift types for one target, each once, from the types of their properties alone. Not thread-safe. */
public final class SwiftLayouts {
    /** A pointer to the class, and the reference counts. An Objective-C object has only the pointer. */
    public static final long HEADER = 2 * Primitives.WORD;

    private static final long MAX_SIZE = Integer.MAX_VALUE;

    /** How many parts the instances of generic types may have in all, for each declaration of the input. */
    private static final long PARTS_PER_DECLARATION = 2_000;

    private static final long PARTS_IN_ANY_INPUT = 500_000;

    private final Input input;
    private final @Nullable Change change;
    private final Map<SwiftType, SwiftLayout> values = new HashMap<>();
    private final Map<SwiftType, SwiftLayout> instances = new HashMap<>();
    private final Deque<SwiftDeclaration> open = new ArrayDeque<>();
    private final IdentityHashMap<SwiftLayout, Integer> depths = new IdentityHashMap<>();
    private long partsLeft;
    private int nesting;

    /** What does not change when a type is reordered. */
    private record Input(
            Map<SwiftName, SwiftDeclaration> declared,
            Map<String, ObjCClassLayout> objcClasses,
            Primitives primitives,
            SystemTypes system,
            Existentials existentials) {}

    /** One declaration that differs from what the {@code original} layouts have. */
    private record Change(SwiftLayouts original, SwiftDeclaration declaration) {}

    private SwiftLayouts(Input input, @Nullable Change change) {
        this.input = input;
        this.change = change;
        this.partsLeft =
                PARTS_IN_ANY_INPUT + PARTS_PER_DECLARATION * input.declared().size();
    }

    /** {@code objcClasses} give the sizes of the ancestors that are not Swift classes of the input. */
    public static SwiftLayouts of(
            Target target, List<SwiftDeclaration> declarations, List<ObjCClassLayout> objcClasses) {
        Map<SwiftName, SwiftDeclaration> declared = new HashMap<>();
        declarations.forEach(one -> declared.put(one.name(), one));
        Map<String, ObjCClassLayout> byName = new HashMap<>();
        objcClasses.forEach(one -> byName.put(one.name(), one));
        Primitives primitives = new Primitives(target);
        return new SwiftLayouts(
                new Input(
                        declared,
                        byName,
                        primitives,
                        new SystemTypes(primitives, target),
                        new Existentials(primitives, declared)),
                null);
    }

    /** The layouts that there would be if one type were declared otherwise. What only the compiler laid out stays as it is. */
    public SwiftLayouts with(SwiftDeclaration changed) {
        return new SwiftLayouts(input, new Change(this, changed));
    }

    /** Of a struct or an enum, a value; of a class, an instance. The parameters of a generic type stay open. */
    public SwiftLayout of(SwiftDeclaration declared) {
        SwiftType.Nominal type = SwiftType.Nominal.of(declared.name());
        return declared.name().kind() == SwiftName.Kind.CLASS ? instance(type) : value(type);
    }

    public Optional<SwiftDeclaration> declarationOf(SwiftName name) {
        if (change != null && change.declaration().name().equals(name)) {
            return Optional.of(change.declaration());
        }
        // An app may bring its own copy of a system library, with figures to hold the model to.
        Optional<SwiftDeclaration> own = Optional.ofNullable(input.declared().get(name));
        return own.filter(StoredCheck::hasFigures)
                .or(() -> FrozenTypes.named(name))
                .or(() -> own);
    }

    public Optional<ObjCClassLayout> runtimeClassOf(SwiftDeclaration declared) {
        return Optional.ofNullable(declared.runtimeName()).map(input.objcClasses()::get);
    }

    private SwiftLayout value(SwiftType type) {
        return once(type, values, original -> original.value(type), () -> layOutValue(type));
    }

    private SwiftLayout instance(SwiftType.Nominal type) {
        return once(type, instances, original -> original.instance(type), () -> layOutInstance(type));
    }

    private SwiftLayout once(
            SwiftType type,
            Map<SwiftType, SwiftLayout> known,
            Function<SwiftLayouts, SwiftLayout> ofOriginal,
            Supplier<SwiftLayout> layOut) {
        SwiftLayout layout = known.get(type);
        if (layout == null && change != null) {
            SwiftLayout before = ofOriginal.apply(change.original());
            boolean stays = before.standing() == SwiftLayout.Standing.COMPILER
                    || !before.held().contains(change.declaration().name());
            layout = stays ? before : null;
        }
        if (layout == null) {
            layout = nested(layOut);
            requireWithinLimits(layout);
            known.put(type, layout);
        }
        return layout;
    }

    private <T> T nested(Supplier<T> work) {
        if (++nesting > SwiftType.MAX_DEPTH) {
            throw tooDeep();
        }
        T result = work.get();
        nesting--;
        return result;
    }

    /** Layouts that are already known do not count in {@link #nesting}, so each has its depth noted. */
    private void requireWithinLimits(SwiftLayout layout) {
        Stream<SwiftLayout> parts = Stream.concat(
                layout.properties().stream().map(Property::layout),
                Stream.ofNullable(layout.form() instanceof Instance instance ? instance.superclass() : null));
        int depth =
                1 + parts.mapToInt(part -> depths.getOrDefault(part, 0)).max().orElse(0);
        depths.put(layout, depth);
        if (depth > SwiftType.MAX_DEPTH || layout.shape().size() > MAX_SIZE) {
            if (layout.type() instanceof SwiftType.Nominal nominal) {
                declarationOf(nominal.name()).ifPresent(open::push);
            }
            throw depth > SwiftType.MAX_DEPTH ? tooDeep() : refusal("is larger than 2 GB, which is the limit");
        }
    }

    private InputException tooDeep() {
        return refusal("holds or inherits from itself, or nests more than " + SwiftType.MAX_DEPTH
                + " types deep, which is the limit");
    }

    /** Blames the innermost type of the input that is being laid out. */
    private InputException refusal(String fault) {
        return open.stream()
                .filter(one -> !one.file().isEmpty())
                .findFirst()
                .map(one -> new InputException(
                        new Location(one.file(), 0), one.name().qualified() + " " + fault))
                .orElseGet(() -> new InputException("a Swift type " + fault));
    }

    private SwiftLayout layOutValue(SwiftType type) {
        return switch (type) {
            case SwiftType.Nominal nominal -> layOutNominal(nominal);
            case SwiftType.Tuple tuple -> layOutTuple(tuple);
            case SwiftType.Function function -> input.primitives().function(function);
            case SwiftType.Existential any -> input.existentials().of(any);
            case SwiftType.Metatype metatype -> input.existentials().of(metatype);
            case SwiftType.Unretained reference -> input.existentials().of(reference);
            case SwiftType.Builtin builtin -> input.primitives().builtin(builtin);
            case SwiftType.Parameter _, SwiftType.Decorated _ ->
                SwiftLayout.unknown(type, Doubt.Kind.GENERIC, SwiftSyntax.spell(type));
            case SwiftType.Associated associated ->
                resolve(associated)
                        .map(this::value)
                        .orElseGet(() -> SwiftLayout.unknown(
                                type,
                                isOpen(associated) ? Doubt.Kind.GENERIC : Doubt.Kind.UNDESCRIBED,
                                SwiftSyntax.spell(type)));
            case SwiftType.Count _, SwiftType.Unnamed _ ->
                SwiftLayout.unknown(type, Doubt.Kind.UNNAMED, SwiftSyntax.spell(type));
        };
    }

    private static boolean isOpen(SwiftType type) {
        return type instanceof SwiftType.Associated associated
                ? isOpen(associated.base())
                : type instanceof SwiftType.Parameter;
    }

    /** Empty if no conformance in the input says what an associated type is. */
    private Optional<SwiftType> resolve(SwiftType type) {
        if (!(type instanceof SwiftType.Associated(SwiftType unresolved, String name))) {
            return Optional.of(type);
        }
        return nested(() -> resolve(unresolved).orElse(unresolved) instanceof SwiftType.Nominal base
                ? declarationOf(base.name())
                        .map(declared -> declared.associatedTypes().get(name))
                        .map(witness -> substitute(witness, base))
                        .or(() -> FrozenTypes.associatedType(base, name))
                        .flatMap(this::resolve)
                : Optional.empty());
    }

    private SwiftLayout layOutNominal(SwiftType.Nominal type) {
        SwiftName name = type.name();
        // A mangled name does not say whether an imported type is a struct, an enum or a class of Core Foundation.
        if (name.kind() == SwiftName.Kind.CLASS
                || (name.isImported()
                        && declarationOf(name.withKind(SwiftName.Kind.CLASS)).isPresent())) {
            return name.isImported()
                    ? Primitives.words(type, LeafKind.REFERENCE, 1, 0)
                    : input.primitives().reference(type);
        }
        Optional<SwiftLayout> leaf = input.system().leaf(type, this::value);
        // Of a C type Swift lists only the members that it can import, so without figures those say nothing.
        Optional<SwiftDeclaration> declared = declarationOf(name)
                .or(() -> name.isImported() ? declarationOf(name.withKind(SwiftName.Kind.ENUM)) : Optional.empty())
                .filter(one -> name.kind() != SwiftName.Kind.PROTOCOL)
                .filter(one -> !name.isImported() || StoredCheck.hasFigures(one));
        if (leaf.isPresent() || declared.isEmpty()) {
            return leaf.orElseGet(() -> SwiftLayout.unknown(
                    type, name.isImported() ? Doubt.Kind.IMPORTED : Doubt.Kind.UNDESCRIBED, name.runtimeName()));
        }
        return checked(
                declared.get(),
                () -> declared.get().name().kind() == SwiftName.Kind.ENUM
                        ? layOutEnum(type, declared.get())
                        : place(type, declared.get(), new StructRules(0, 1, true))
                                .aggregate(type, name.isImported()));
    }

    /** The stored figures say nothing of a type that has been changed. */
    private SwiftLayout checked(SwiftDeclaration declared, Supplier<SwiftLayout> layOut) {
        open.push(declared);
        SwiftLayout model = layOut.get();
        open.pop();
        return change == null ? StoredCheck.apply(model, declared) : model;
    }

    private SwiftLayout layOutTuple(SwiftType.Tuple tuple) {
        StructRules rules = new StructRules(0, 1, true);
        for (int i = 0; i < tuple.elements().size(); i++) {
            SwiftType.Element element = tuple.elements().get(i);
            String label = Objects.requireNonNullElse(element.label(), String.valueOf(i));
            rules.add(new Member(label, element.type(), Storage.VARIABLE), value(element.type()));
        }
        return rules.aggregate(tuple, false);
    }

    private StructRules place(SwiftType.Nominal type, SwiftDeclaration declared, StructRules rules) {
        for (Member member : declared.members()) {
            Member bound = bind(member, type);
            rules.add(
                    bound,
                    isThin(member.type())
                            ? SwiftLayout.leaf(bound.type(), LeafKind.OTHER, SwiftShape.EMPTY, 0)
                            : value(bound.type()));
        }
        return rules;
    }

    /** The metatype of a struct or an enum has one value, and so takes no room. */
    private static boolean isThin(SwiftType type) {
        return type instanceof SwiftType.Metatype(SwiftType.Nominal instance, var _)
                && instance.name().kind() != SwiftName.Kind.CLASS;
    }

    private SwiftLayout layOutEnum(SwiftType.Nominal type, SwiftDeclaration declared) {
        Map<Boolean, List<Member>> isEmpty = declared.members().stream()
                .collect(Collectors.partitioningBy(member -> member.storage() == Storage.NO_PAYLOAD));
        List<Member> withPayload = isEmpty.getOrDefault(false, List.of());
        List<Property> payloads = withPayload.stream()
                .map(member -> bind(member, type))
                .map(member -> Property.at(0, true, member, payload(member, member.type())))
                .toList();
        return new EnumRules(type, payloads, isEmpty.getOrDefault(true, List.of()))
                .layOut(() -> declared.has(Trait.OPEN_PAYLOADS) || declared.has(Trait.LAID_OUT_AT_RUN_TIME)
                        ? Optional.empty()
                        : Optional.of(withPayload.stream()
                                .map(member -> payload(member, withObjectsForParameters(member.type())))
                                .toList()));
    }

    private SwiftLayout payload(Member member, SwiftType type) {
        return member.storage() == Storage.BOXED_PAYLOAD ? input.primitives().reference(type) : value(type);
    }

    /** Where the payloads of a generic enum have one layout, any parameter that they hold by value stands for an object. */
    private static SwiftType withObjectsForParameters(SwiftType type) {
        return isOpen(type) ? SwiftType.Existential.ANY_OBJECT : type.map(SwiftLayouts::withObjectsForParameters);
    }

    private SwiftLayout layOutInstance(SwiftType.Nominal type) {
        SwiftDeclaration declared = declarationOf(type.name()).orElseThrow();
        if (type.name().isImported()) {
            return SwiftLayout.unknown(type, Doubt.Kind.IMPORTED, type.name().runtimeName());
        }
        open.push(declared);
        Ancestry ancestry = ancestry(type, declared);
        open.pop();
        return ancestry.slid(checked(declared, () -> ancestry.instance(type, place(type, declared, ancestry.rules()))));
    }

    private Ancestry ancestry(SwiftType.Nominal type, SwiftDeclaration declared) {
        // An actor's only possible superclass is NSObject, for which the compiler substitutes one with Swift's header.
        if (declared.superclass() == null || declared.has(Trait.ACTOR)) {
            return Ancestry.ROOT;
        }
        SwiftType.Nominal superclass = (SwiftType.Nominal) substitute(declared.superclass(), type);
        SwiftName name = superclass.name();
        Optional<SwiftDeclaration> parent =
                declarationOf(name).filter(_ -> name.kind() == SwiftName.Kind.CLASS && !name.isImported());
        ObjCClassLayout atRunTime = input.objcClasses()
                .get(parent.map(SwiftDeclaration::runtimeName).orElse(name.runtimeName()));
        boolean sizeWasGiven = atRunTime != null && atRunTime.isExternal() && atRunTime.isSized();
        return parent.isEmpty() || sizeWasGiven
                ? Ancestry.ofOtherClass(name, atRunTime)
                : Ancestry.ofSwiftClass(
                        instance(superclass), declared.has(Trait.GENERIC) || declared.has(Trait.LAID_OUT_AT_RUN_TIME));
    }

    private Member bind(Member member, SwiftType.Nominal instance) {
        return new Member(member.name(), substitute(member.type(), instance), member.storage());
    }

    /** A generic type can hold an instance of itself with larger arguments, without end. */
    private SwiftType substitute(SwiftType type, SwiftType.Nominal instance) {
        SwiftType bound = type.in(instance);
        if (!instance.arguments().isEmpty()) {
            spendOn(bound, 0, partsLeft - SwiftType.MAX_PARTS);
        }
        return bound;
    }

    private SwiftType spendOn(SwiftType type, int depth, long floor) {
        if (--partsLeft < Math.max(0, floor) || depth > SwiftType.MAX_DEPTH) {
            throw refusal("holds itself, or its generic arguments grow past the limit of 10,000 parts");
        }
        return type.map(part -> spendOn(part, depth + 1, floor));
    }
}
