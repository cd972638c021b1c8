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
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the constants, functions, variables and callbacks of the targets by name, and has a class written for them. */
final class SymbolClasses {
    private final List<Prediction> predictions;
    private final List<Target> targets;
    private final Function<RecordType, @Nullable ClassName> classOf;
    private final Selection capturing;
    private final Map<String, String> leftOut = new TreeMap<>();
    private boolean links;
    private boolean captures;

    /** {@code capturing} chooses the functions and callbacks whose calls can capture {@code errno}. */
    SymbolClasses(
            List<Prediction> predictions, Function<RecordType, @Nullable ClassName> classOf, Selection capturing) {
        this.predictions = predictions;
        this.targets = predictions.stream().map(Prediction::target).toList();
        this.classOf = classOf;
        this.capturing = capturing;
    }

    /** The support that the classes need. Complete once the classes are built. */
    Stream<Support> support() {
        return Arrays.stream(Support.values()).filter(one -> switch (one) {
            case MEMBER -> true;
            case CALLS -> links;
            case CALL_STATE -> captures;
        });
    }

    /** Why each symbol was left out. Complete once the classes are built. */
    Map<String, String> leftOut() {
        return leftOut;
    }

    /** What adds each constant and each function to the library's class. */
    List<Consumer<LibraryClass>> constantsAndFunctions() {
        List<Consumer<LibraryClass>> members = new ArrayList<>();
        Set<String> variables =
                byName(Symbols::variables, Symbols.Variable::name).keySet();
        byName(Symbols::constants, Symbols.Constant::name).forEach((cName, declared) -> {
            // A variable is among the constants too, as one that has no value.
            if (!variables.contains(cName)
                    || declared.values().stream().anyMatch(one -> !(one.value() instanceof Symbols.Value.Unknown))) {
                constant(cName, declared).ifPresent(members::add);
            }
        });
        byName(Symbols::functions, Symbols.CFunction::name).forEach((cName, declared) -> {
            if (declared.values().stream().allMatch(Symbols.CFunction::exported)) {
                signature(cName, declared, Symbols.CFunction::signature).ifPresent(signature -> {
                    boolean capturesState = noteCall(cName);
                    members.add(type -> type.addFunction(declared, signature, capturesState));
                });
            } else {
                leftOut.put(cName, "it is static, so no library has it");
            }
        });
        return members;
    }

    /** What adds each global variable to the library's class. */
    List<Consumer<LibraryClass>> variables() {
        List<Consumer<LibraryClass>> members = new ArrayList<>();
        byName(Symbols::variables, Symbols.Variable::name).forEach((cName, declared) -> {
            if (declared.values().stream().anyMatch(one -> one.storage() == Symbols.Variable.Storage.THREAD_LOCAL)) {
                leftOut.put(cName, "it is thread-local, so it has no one address");
            } else {
                links = true;
                members.add(type -> type.addVariable(declared, this::layouts));
            }
        });
        return members;
    }

    TypeSpec library(ClassName name, List<String> libraries, List<Consumer<LibraryClass>> members) {
        Set<String> constants = predictions.stream()
                .flatMap(prediction -> prediction.declarations().symbols().constants().stream())
                .map(Symbols.Constant::name)
                .collect(Collectors.toSet());
        LibraryClass type = new LibraryClass(name, targets, libraries, constants);
        members.forEach(member -> member.accept(type));
        return type.build();
    }

    List<TypeSpec> callbacks(Set<Symbols.Callback.Origin> origins, Function<String, ClassName> className) {
        List<TypeSpec> classes = new ArrayList<>();
        byName(
                        symbols -> callbacksOf(symbols)
                                .filter(one -> origins.contains(one.origin()))
                                .toList(),
                        Symbols.Callback::name)
                .forEach((cName, declared) -> {
                    Symbols.Callback first = declared.values().iterator().next();
                    if (first.signature().variadic()) {
                        leftOut.put(cName, "Java has no variadic callbacks");
                    } else {
                        signature(cName, declared, Symbols.Callback::signature)
                                .ifPresent(signature -> classes.add(new CallbackClass(
                                                className.apply(cName), first, signature, targets, noteCall(cName))
                                        .build()));
                    }
                });
        return classes;
    }

    /** Those that functions take without a typedef are included. */
    static Stream<Symbols.Callback> callbacksOf(Symbols symbols) {
        return Stream.concat(
                symbols.callbacks().stream(),
                symbols.functions().stream().flatMap(function -> function.callbacks().stream()));
    }

    /** Notes the support that a call needs, and returns whether the call can capture {@code errno}. */
    private boolean noteCall(String cName) {
        boolean capturesState = capturing.takes(List.of(cName), false);
        links = true;
        captures |= capturesState;
        return capturesState;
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
            String name, Map<Target, T> declared, Function<T, Signature> signature) {
        Map<Target, PortableSignature.Variant> variants = new LinkedHashMap<>();
        declared.forEach((target, one) ->
                variants.put(target, new PortableSignature.Variant(signature.apply(one), layouts(target))));
        Optional<String> obstacle = PortableSignature.obstacle(variants, classOf);
        obstacle.ifPresent(reason -> leftOut.put(name, reason));
        return obstacle.isPresent() ? Optional.empty() : Optional.of(PortableSignature.of(variants, classOf));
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
