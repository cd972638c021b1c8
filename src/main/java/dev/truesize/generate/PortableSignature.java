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
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Java signature for a C function on several targets, and its descriptor on each.
 *
 * @param result null for {@code void}
 * @param descriptors those of the targets that have the function
 */
record PortableSignature(
        @Nullable Value result, List<Value> parameters, boolean variadic, Map<Target, CodeBlock> descriptors) {
    /**
     * A parameter or the result.
     *
     * @param masks for the targets where it is unsigned and narrower than its carrier, the bits that are its own
     */
    record Value(String name, Carrier carrier, Map<Target, Long> masks) {
        /** Widening in Java extends the sign, which an unsigned value does not have. */
        CodeBlock unsigned(CodeBlock value, List<Target> targets) {
            if (masks.isEmpty()) {
                return value;
            }
            Map<Target, CodeBlock> all = new LinkedHashMap<>();
            targets.forEach(target -> all.put(target, CodeBlock.of("$LL", masks.getOrDefault(target, -1L))));
            CodeBlock masked = CodeBlock.of("($L & $L)", value, PlatformChoice.of(all));
            return carrier == Carrier.LONG ? masked : CodeBlock.of("($T) $L", carrier.type(), masked);
        }
    }

    /** A signature as it is on one target. */
    record Variant(Signature signature, Layouts layouts) {}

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

    static PortableSignature of(
            Map<Target, Variant> variants, Function<RecordType, @Nullable ClassName> classOf, boolean isUpcall) {
        Signature first = variants.values().iterator().next().signature();
        NameAllocator names = new NameAllocator();
        List.of("allocator", "more", "thrown", "arena", "function", "yield").forEach(names::newName);
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < values(first).size(); i++) {
            String name = values(first).get(i).name().replaceFirst("^_+", "");
            values.add(value(names.newName(name.isEmpty() ? "argument" + (i + 1) : name), i, variants));
        }
        Map<Target, CodeBlock> descriptors = new LinkedHashMap<>();
        variants.forEach((target, variant) -> {
            List<CodeBlock> layouts = new ArrayList<>();
            Signature signature = variant.signature();
            for (int i = 0; i < values.size(); i++) {
                CType type = requireNonNull(values(signature).get(i).type());
                boolean javaGives = isUpcall == (i == signature.parameters().size());
                OptionalInt extension = new CallConventions(variant.layouts()).zeroExtension(signature, i);
                layouts.add(
                        javaGives && extension.isPresent()
                                ? CodeBlock.of(
                                        "$L.unsigned($T.$L, $L)",
                                        JavaGenerator.CALLS,
                                        ValueLayout.class,
                                        extension.getAsInt() == Long.BYTES ? "JAVA_LONG" : "JAVA_INT",
                                        Sizes.bits(
                                                variant.layouts().shapeOf(type).size()))
                                : layout(type, variant.layouts(), classOf));
            }
            if (first.result() != null) {
                layouts.addFirst(layouts.removeLast());
            }
            descriptors.put(
                    target,
                    CodeBlock.of(
                            "$T.$L($L)",
                            FunctionDescriptor.class,
                            first.result() == null ? "ofVoid" : "of",
                            CodeBlock.join(layouts, ",$W")));
        });
        return new PortableSignature(
                first.result() == null ? null : values.removeLast(), values, first.variadic(), descriptors);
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

    /** Null on the targets that lack the function. */
    CodeBlock descriptor(List<Target> targets) {
        Map<Target, CodeBlock> all = new LinkedHashMap<>();
        targets.forEach(target -> all.put(target, descriptors.getOrDefault(target, CodeBlock.of("null"))));
        return PlatformChoice.of(all);
    }

    CodeBlock methodType(boolean withAllocator) {
        return CodeBlock.of(
                "$T.methodType($L)",
                MethodType.class,
                Stream.of(
                                Stream.<Class<?>>of(resultType()),
                                withAllocator ? Stream.<Class<?>>of(SegmentAllocator.class) : Stream.<Class<?>>empty(),
                                parameters.stream()
                                        .<Class<?>>map(value -> value.carrier().type()))
                        .flatMap(Function.identity())
                        .map(type -> CodeBlock.of("$T.class", type))
                        .collect(CodeBlock.joining(",$W")));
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

    private static CodeBlock layout(CType type, Layouts layouts, Function<RecordType, @Nullable ClassName> classOf) {
        Carrier carrier = Carrier.of(type, layouts);
        return type.unaliased() instanceof RecordType record
                ? CodeBlock.of("$T.LAYOUT", requireNonNull(classOf.apply(record)))
                : CodeBlock.of("$T.$L", ValueLayout.class, carrier == Carrier.ADDRESS ? "ADDRESS" : "JAVA_" + carrier);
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
