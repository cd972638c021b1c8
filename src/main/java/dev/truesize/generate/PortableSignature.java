package dev.truesize.generate;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import dev.truesize.binding.CallConventions;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.model.Signature;
import dev.truesize.model.Sizes;
import dev.truesize.target.Target;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Java signature for a C function on several targets, and its descriptor on each.
 *
 * @param result null for {@code void}
 * @param variants those of the targets that have the function
 */
record PortableSignature(
        @Nullable Value result,
        List<Value> parameters,
        boolean variadic,
        Map<Target, Variant> variants,
        Function<RecordType, @Nullable ClassName> classOf) {
    /** Generated methods use these names themselves, and a parameter would hide them. */
    private static final List<String> NO_PARAMETER_NAMES = List.of(
            "allocator",
            "more",
            "thrown",
            "arena",
            "function",
            "yield",
            "callState",
            PlatformChoice.CONSTANT,
            Support.MEMBER.simpleName(),
            Support.CALLS.simpleName());

    /** A descriptor is written with these types of the JDK, which a record's class may be named like. */
    private static final Set<String> JDK_TYPES =
            Set.of(FunctionDescriptor.class.getSimpleName(), MethodType.class.getSimpleName());

    /** Who calls. The side that passes a narrow unsigned value has to widen it. */
    enum Direction {
        DOWNCALL,
        UPCALL
    }

    /**
     * A parameter or the result.
     *
     * @param masks for the targets where it is unsigned and narrower than its carrier, the bits that are its own
     */
    record Value(String name, Carrier carrier, Map<Target, Long> masks) {
        /** Whether Java can use the value just as the linker hands it over. */
        boolean arrivesReady() {
            return masks.isEmpty() && carrier != Carrier.ADDRESS;
        }

        /** A value from C, made fit for use: a pointer can be read through, and an unsigned number has no sign. */
        CodeBlock received(CodeBlock value, List<Target> targets) {
            if (arrivesReady()) {
                return value;
            }
            if (carrier == Carrier.ADDRESS) {
                return CodeBlock.of("$L.readable($L)", Support.CALLS.simpleName(), value);
            }
            Map<Target, CodeBlock> all = new LinkedHashMap<>();
            targets.forEach(target -> all.put(target, CodeBlock.of("$LL", masks.getOrDefault(target, -1L))));
            CodeBlock masked = CodeBlock.of("($L & $L)", value, PlatformChoice.of(all));
            return carrier == Carrier.LONG ? masked : CodeBlock.of("($T) $L", carrier.type(), masked);
        }
    }

    /** A signature as it is on one target. */
    record Variant(Signature signature, Layouts layouts) {
        OptionalInt zeroExtension(int index) {
            return new CallConventions(layouts).zeroExtension(signature, index);
        }
    }

    /** Why Java cannot call the function; empty if Java can. */
    static Optional<String> obstacle(Map<Target, Variant> variants, Function<RecordType, @Nullable ClassName> classOf) {
        Signature first = variants.values().iterator().next().signature();
        for (Variant variant : variants.values()) {
            Signature signature = variant.signature();
            if (signature.parameters().size() != first.parameters().size()
                    || signature.variadic() != first.variadic()
                    || (signature.result() == null) != (first.result() == null)) {
                return Optional.of("its parameters differ between the targets");
            }
            List<Signature.Parameter> values = values(signature);
            for (int i = 0; i < values.size(); i++) {
                CType type = values.get(i).type();
                if (type == null
                        || !isPassable(type, variant.layouts())
                        || (type.unaliased() instanceof RecordType record && classOf.apply(record) == null)) {
                    return Optional.of("Java cannot pass " + values.get(i).typeName());
                }
                CType other = values(first).get(i).type();
                Carrier own = Carrier.of(type, variant.layouts());
                if (other != null
                        && own != Carrier.SLICE
                        && own.with(Carrier.of(
                                        other,
                                        variants.values().iterator().next().layouts()))
                                == Carrier.SLICE) {
                    return Optional.of(values.get(i).typeName() + " is of another kind on another target");
                }
            }
        }
        return Optional.empty();
    }

    static PortableSignature of(Map<Target, Variant> variants, Function<RecordType, @Nullable ClassName> classOf) {
        Signature first = variants.values().iterator().next().signature();
        NameAllocator names = new NameAllocator();
        NO_PARAMETER_NAMES.forEach(names::newName);
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < values(first).size(); i++) {
            // The names of holders have a dollar sign.
            String name = values(first).get(i).name().replace('$', '_').replaceFirst("^_+", "");
            values.add(value(names.newName(name.isEmpty() ? "argument" + (i + 1) : name), i, variants));
        }
        return new PortableSignature(
                first.result() == null ? null : values.removeLast(), values, first.variadic(), variants, classOf);
    }

    /** The parameters, and then the result if there is one. */
    static List<Signature.Parameter> values(Signature signature) {
        return Stream.concat(signature.parameters().stream(), Stream.ofNullable(signature.result()))
                .toList();
    }

    Class<?> resultType() {
        return result == null ? void.class : result.carrier().type();
    }

    boolean returnsRecord() {
        return result != null && result.carrier() == Carrier.SLICE;
    }

    /** Whether the descriptors of the two directions differ on some target. */
    boolean widensAnyValue() {
        return variants.values().stream()
                .anyMatch(variant -> IntStream.range(
                                0, values(variant.signature()).size())
                        .anyMatch(index -> variant.zeroExtension(index).isPresent()));
    }

    /** Null on the targets that lack the function. {@code inScope} are the names that hide a class where it is written. */
    CodeBlock descriptor(Direction direction, List<Target> targets, Set<String> inScope) {
        Map<Target, CodeBlock> all = new LinkedHashMap<>();
        targets.forEach(target -> all.put(target, CodeBlock.of("null")));
        variants.forEach((target, variant) -> all.put(target, descriptor(direction, variant, inScope)));
        return PlatformChoice.of(all);
    }

    /** The Java type of a handle that takes the {@code leading} arguments before those of C. */
    CodeBlock methodType(List<Class<?>> leading) {
        List<Class<?>> types = new ArrayList<>(leading);
        types.addFirst(resultType());
        parameters.forEach(value -> types.add(value.carrier().type()));
        return CodeBlock.of(
                "$T.methodType($L)",
                MethodType.class,
                types.stream().map(type -> CodeBlock.of("$T.class", type)).collect(CodeBlock.joining(",$W")));
    }

    private CodeBlock descriptor(Direction direction, Variant variant, Set<String> inScope) {
        List<Signature.Parameter> values = values(variant.signature());
        List<CodeBlock> layouts = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            CType type = requireNonNull(values.get(i).type());
            boolean javaGives = (direction == Direction.UPCALL) == (i == parameters.size());
            OptionalInt extension = variant.zeroExtension(i);
            layouts.add(
                    javaGives && extension.isPresent()
                            ? CodeBlock.of(
                                    "$L.unsigned($T.$L, $L)",
                                    Support.CALLS.simpleName(),
                                    ValueLayout.class,
                                    extension.getAsInt() == Long.BYTES ? "JAVA_LONG" : "JAVA_INT",
                                    Sizes.bits(variant.layouts().shapeOf(type).size()))
                            : layout(type, variant.layouts(), inScope));
        }
        if (result != null) {
            layouts.addFirst(layouts.removeLast());
        }
        return CodeBlock.of(
                "$T.$L($L)",
                FunctionDescriptor.class,
                result == null ? "ofVoid" : "of",
                CodeBlock.join(layouts, ",$W"));
    }

    private static Value value(String name, int index, Map<Target, Variant> variants) {
        Function<Variant, CType> typeOf =
                variant -> requireNonNull(values(variant.signature()).get(index).type());
        Carrier widest = variants.values().stream()
                .map(variant -> Carrier.of(typeOf.apply(variant), variant.layouts()))
                .reduce(Carrier::with)
                .orElseThrow();
        Map<Target, Long> masks = new LinkedHashMap<>();
        variants.forEach((target, variant) -> {
            CType type = typeOf.apply(variant);
            if (widest.compareTo(Carrier.LONG) <= 0
                    && Carrier.of(type, variant.layouts()) != widest
                    && !Carrier.isSigned(type)) {
                masks.put(
                        target,
                        (1L << Sizes.bits(variant.layouts().shapeOf(type).size())) - 1);
            }
        });
        return new Value(name, widest, masks);
    }

    private CodeBlock layout(CType type, Layouts layouts, Set<String> inScope) {
        if (type.unaliased() instanceof RecordType record) {
            ClassName name = requireNonNull(classOf.apply(record));
            return ClassNames.layoutOf(name, JDK_TYPES.contains(name.simpleName()) ? JDK_TYPES : inScope);
        }
        Carrier carrier = Carrier.of(type, layouts);
        return CodeBlock.of("$T.$L", ValueLayout.class, carrier == Carrier.ADDRESS ? "ADDRESS" : "JAVA_" + carrier);
    }

    /** The JDK's linker takes no packed or over-aligned record, and would pass one with a {@code long double} wrongly. */
    private static boolean isPassable(CType type, Layouts layouts) {
        if (!(type.innermost() instanceof RecordType record)) {
            Carrier carrier = Carrier.of(type.innermost(), layouts);
            return carrier != Carrier.SLICE && carrier != Carrier.BIG;
        }
        RecordType.Attributes attributes = record.attributes();
        RecordLayout layout = layouts.of(record);
        return layout.size() > 0
                && layouts.basisOf(record) == Basis.MODEL
                && !attributes.packed()
                && attributes.aligned() == CType.NATURAL
                && layout.fields().stream()
                        .allMatch(placed -> !placed.field().isBitField()
                                && isPassable(placed.field().type(), layouts)
                                && placed.alignment().bytes()
                                        == layouts.shapeOf(placed.field().type().innermost())
                                                .align());
    }
}
