package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.model.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the constants, functions and callbacks of the targets by name, and has a class written for them. */
final class SymbolClasses {
    private final List<Prediction> predictions;
    private final List<Target> targets;
    private final Function<RecordType, @Nullable ClassName> classOf;
    private final Map<String, String> leftOut = new TreeMap<>();

    SymbolClasses(List<Prediction> predictions, Function<RecordType, @Nullable ClassName> classOf) {
        this.predictions = predictions;
        this.targets = predictions.stream().map(Prediction::target).toList();
        this.classOf = classOf;
    }

    /** Why each symbol was left out. Complete once the classes are built. */
    Map<String, String> leftOut() {
        return leftOut;
    }

    /** The class of constants and functions; empty if there are none. */
    Optional<TypeSpec> library(Supplier<ClassName> name, List<String> libraries) {
        List<Consumer<LibraryClass>> members = new ArrayList<>();
        byName(Symbols::constants, Symbols.Constant::name)
                .forEach((cName, declared) -> constant(cName, declared).ifPresent(members::add));
        byName(Symbols::functions, Symbols.CFunction::name).forEach((cName, declared) -> {
            if (declared.values().stream().allMatch(Symbols.CFunction::exported)) {
                signature(cName, declared, Symbols.CFunction::signature, false)
                        .ifPresent(signature -> members.add(type -> type.addFunction(declared, signature)));
            } else {
                leftOut.put(cName, "it is static, so no library has it");
            }
        });
        if (members.isEmpty()) {
            return Optional.empty();
        }
        LibraryClass type = new LibraryClass(name.get(), targets, libraries);
        members.forEach(member -> member.accept(type));
        return Optional.of(type.build());
    }

    List<TypeSpec> callbacks(Function<String, ClassName> className) {
        List<TypeSpec> classes = new ArrayList<>();
        byName(
                        symbols -> Stream.concat(
                                        symbols.callbacks().stream(),
                                        symbols.functions().stream().flatMap(function -> function.callbacks().stream()))
                                .toList(),
                        Symbols.Callback::name)
                .forEach((cName, declared) -> {
                    Symbols.Callback first = declared.values().iterator().next();
                    if (first.signature().variadic()) {
                        leftOut.put(cName, "Java has no variadic callbacks");
                    } else {
                        signature(cName, declared, Symbols.Callback::signature, true)
                                .ifPresent(signature -> classes.add(
                                        new CallbackClass(className.apply(cName), first, signature, targets).build()));
                    }
                });
        return classes;
    }

    private <T> Map<String, Map<Target, T>> byName(Function<Symbols, List<T>> kind, Function<T, String> name) {
        Map<String, Map<Target, T>> all = new LinkedHashMap<>();
        Set<String> twice = new HashSet<>();
        predictions.forEach(prediction -> kind.apply(prediction.declarations().symbols())
                .forEach(symbol -> {
                    if (all.computeIfAbsent(name.apply(symbol), _ -> new LinkedHashMap<>())
                                    .putIfAbsent(prediction.target(), symbol)
                            != null) {
                        twice.add(name.apply(symbol));
                    }
                }));
        twice.forEach(one -> leftOut.put(one, "it is declared in different ways"));
        all.keySet().removeAll(twice);
        return all;
    }

    private <T> Optional<PortableSignature> signature(
            String name, Map<Target, T> declared, Function<T, Signature> signature, boolean isUpcall) {
        Map<Target, PortableSignature.Variant> variants = new LinkedHashMap<>();
        declared.forEach((target, one) ->
                variants.put(target, new PortableSignature.Variant(signature.apply(one), layouts(target))));
        Optional<String> obstacle = PortableSignature.obstacle(variants, classOf);
        obstacle.ifPresent(reason -> leftOut.put(name, reason));
        return obstacle.isPresent() ? Optional.empty() : Optional.of(PortableSignature.of(variants, classOf, isUpcall));
    }

    /** A macro that was never meant as a constant, such as an include guard, is dropped without a warning. */
    private Optional<Consumer<LibraryClass>> constant(String name, Map<Target, Symbols.Constant> all) {
        for (Symbols.Constant constant : all.values()) {
            if (constant.value() instanceof Symbols.Value.Unknown(String reason) && !reason.isEmpty()) {
                leftOut.put(name, reason);
                return Optional.empty();
            }
        }
        Map<Target, Symbols.Constant> declared = new LinkedHashMap<>(all);
        declared.values().removeIf(constant -> constant.value() instanceof Symbols.Value.Unknown);
        Set<Class<?>> types = new HashSet<>();
        declared.forEach((target, constant) -> types.add(javaType(constant, layouts(target))));
        if (types.contains(long.class)) {
            types.remove(int.class);
        }
        if (types.size() != 1) {
            if (!types.isEmpty()) {
                leftOut.put(name, "it is of another kind on another target");
            }
            return Optional.empty();
        }
        Class<?> type = types.iterator().next();
        Map<Target, CodeBlock> values = new LinkedHashMap<>();
        declared.forEach((target, constant) -> values.put(target, literal(constant.value(), type)));
        return Optional.of(library -> library.addConstant(
                name, type, values, declared.values().iterator().next().enumeration()));
    }

    private static Class<?> javaType(Symbols.Constant constant, Layouts layouts) {
        return switch (constant.value()) {
            case Symbols.Value.Whole _ when constant.type() instanceof CType.Pointer -> MemorySegment.class;
            case Symbols.Value.Whole _ ->
                layouts.shapeOf(constant.type()).size() > Integer.BYTES ? long.class : int.class;
            case Symbols.Value.Real _ -> constant.type() == Scalar.FLOAT ? float.class : double.class;
            case Symbols.Value.Text _, Symbols.Value.Unknown _ -> String.class;
        };
    }

    private static CodeBlock literal(Symbols.Value value, Class<?> type) {
        return switch (value) {
            case Symbols.Value.Whole whole
            when type == MemorySegment.class ->
                CodeBlock.of(
                        "$T.ofAddress($LL)", MemorySegment.class, whole.number().longValue());
            case Symbols.Value.Whole whole ->
                CodeBlock.of(
                        "$L",
                        type == int.class
                                ? Integer.toString(whole.number().intValue())
                                : whole.number().longValue() + "L");
            case Symbols.Value.Real real
            when !Double.isFinite(real.number()) ->
                CodeBlock.of(
                        "$T.$L",
                        type == float.class ? Float.class : Double.class,
                        Double.isNaN(real.number())
                                ? "NaN"
                                : real.number() > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
            case Symbols.Value.Real real ->
                CodeBlock.of("$L", type == float.class ? (float) real.number() + "f" : Double.toString(real.number()));
            case Symbols.Value.Text text -> CodeBlock.of("$S", text.text());
            case Symbols.Value.Unknown _ -> throw new IllegalArgumentException("it has no value");
        };
    }

    private Layouts layouts(Target target) {
        return predictions.get(targets.indexOf(target)).layouts();
    }
}
