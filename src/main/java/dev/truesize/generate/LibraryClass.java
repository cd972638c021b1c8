package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class that holds a header's constants, functions and variables. Each symbol is looked up when it is first used. */
final class LibraryClass {
    private static final Modifier[] CONSTANT = {Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL};

    /** A static method can have none of these names. */
    private static final List<String> NO_METHOD_NAMES = List.of(
            "yield", "wait", "notify", "notifyAll", "getClass", "hashCode", "toString", "clone", "finalize", "equals");

    /** The types of the JDK that this class names in expressions, where a constant of the same name hides them. */
    private static final Set<String> JDK_TYPES = Stream.<Class<?>>of(
                    Float.class,
                    Double.class,
                    MemorySegment.class,
                    ValueLayout.class,
                    FunctionDescriptor.class,
                    MethodType.class)
            .map(Class::getSimpleName)
            .collect(Collectors.toSet());

    private final TypeSpec.Builder type;
    private final ClassName name;
    private final ClassName calls;
    private final List<Target> targets;
    private final List<String> libraries;
    private final NameAllocator fields = new NameAllocator();
    private final NameAllocator methods = new NameAllocator();
    private final Set<String> inScope = new HashSet<>(Set.of(PlatformChoice.CONSTANT, Holder.HANDLE));

    /** Each nested class is a file, so {@code _exit} and {@code _Exit} need holders that differ in more than letter case. */
    private final Set<String> holdersIgnoringCase = new HashSet<>();

    private @Nullable String libraryHolder;

    /** {@code constants} are the C names of all that will be added. */
    LibraryClass(ClassName name, List<Target> targets, List<String> libraries, Set<String> constants) {
        this.name = name;
        this.calls = Support.CALLS.beside(name);
        this.targets = targets;
        this.libraries = libraries;
        this.type = PlatformChoice.newClass(name, name.simpleName(), targets)
                .addJavadoc("Constants, functions and variables, on $L.\n", PlatformChoice.names(targets));
        fields.newName(PlatformChoice.CONSTANT);
        Arrays.stream(Support.values()).forEach(support -> fields.newName(support.simpleName()));
        NO_METHOD_NAMES.forEach(methods::newName);
        inScope.addAll(constants);
        String[] hidden = JDK_TYPES.stream().filter(constants::contains).toArray(String[]::new);
        if (hidden.length > 0) {
            // Those types are written with their packages, whose first name no constant may then have.
            type.alwaysQualify(hidden);
            fields.newName("java");
        }
    }

    TypeSpec build() {
        if (libraryHolder != null) {
            type.addType(Holder.of(
                    libraryHolder,
                    Holder.constant(
                            ClassName.get(SymbolLookup.class),
                            "SYMBOLS",
                            CodeBlock.of(
                                    "$T.lookup($L)",
                                    calls,
                                    libraries.stream()
                                            .map(library -> CodeBlock.of("$S", library))
                                            .collect(CodeBlock.joining(", "))))));
        }
        return type.build();
    }

    /** A constant that some target lacks becomes a method, which throws on that target. */
    void addConstant(String cName, Class<?> javaType, Map<Target, CodeBlock> values, @Nullable String enumeration) {
        CodeBlock documentation = enumeration == null || enumeration.isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of("Of $L.\n", Javadoc.code(enumeration));
        if (values.size() == targets.size()) {
            type.addField(FieldSpec.builder(javaType, fields.newName(cName), CONSTANT)
                    .addJavadoc(documentation)
                    .initializer(PlatformChoice.of(values))
                    .build());
            return;
        }
        Map<Target, CodeBlock> all = new LinkedHashMap<>();
        targets.forEach(target -> all.put(
                target,
                values.getOrDefault(target, CodeBlock.of("throw $T.missing($S)", Support.MEMBER.beside(name), cName))));
        type.addMethod(MethodSpec.methodBuilder(methods.newName(cName))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(javaType)
                .addJavadoc("Only on $L.\n", PlatformChoice.names(values.keySet()))
                .addCode("return $L;\n", PlatformChoice.of(all))
                .build());
    }

    /** With {@code capturesState} the function also gets an overload that captures {@code errno}. */
    void addFunction(Map<Target, Symbols.CFunction> declared, PortableSignature signature, boolean capturesState) {
        Symbols.CFunction first = declared.values().iterator().next();
        String method = methods.newName(first.name());
        Map<Target, CodeBlock> symbols = new LinkedHashMap<>();
        targets.forEach(target -> symbols.put(
                target, CodeBlock.of("$S", declared.getOrDefault(target, first).symbol())));
        CodeBlock documentation =
                Javadoc.sentence(Javadoc.prototype(first.name(), first.signature()), declared.keySet(), targets);
        for (boolean capturing : capturesState ? List.of(false, true) : List.of(false)) {
            Downcall call = new Downcall(name, signature, targets, false, capturing);
            CodeBlock linking = CodeBlock.of(
                    "$L,$W$L,$W$L,$W$L",
                    lookup(),
                    PlatformChoice.of(symbols),
                    signature.descriptor(PortableSignature.Direction.DOWNCALL, targets, inScope),
                    call.typeAndOptions());
            if (signature.variadic()) {
                String handle = methods.newName(method + (capturing ? "$capturingHandle" : "$handle"));
                type.addMethod(variadicHandle(handle, linking)).addMethod(call.variadic(method, handle, documentation));
            } else {
                String holder = newHolder(method + (capturing ? "$capturing" : "$"));
                type.addType(Holder.ofHandle(holder, CodeBlock.of("$T.downcall($L)", calls, linking)))
                        .addMethod(call.fixed(method, holder, documentation));
            }
        }
    }

    void addVariable(Map<Target, Symbols.Variable> declared, Function<Target, Layouts> layouts) {
        Symbols.Variable first = declared.values().iterator().next();
        String method = methods.newName(first.name());
        String holder = newHolder(method + "$");
        boolean writable =
                declared.values().stream().allMatch(one -> one.storage() == Symbols.Variable.Storage.WRITABLE);
        Map<Target, Place.Variant> variants = new LinkedHashMap<>();
        Map<Target, CodeBlock> symbols = new LinkedHashMap<>();
        targets.forEach(target -> symbols.put(target, CodeBlock.of("null")));
        declared.forEach((target, variable) -> {
            // A record that is only declared is so many bytes, of unknown number.
            CType cType = variable.type() == null ? CType.ArrayOf.flexible(Scalar.UNSIGNED_CHAR) : variable.type();
            variants.put(target, Place.Variant.ofVariable(cType, layouts.apply(target)));
            symbols.put(target, CodeBlock.of("$S", variable.symbol()));
        });
        Place place = Place.of(first.name(), variants, targets, Support.MEMBER.beside(name));
        type.addType(Holder.of(
                holder,
                Holder.constant(Support.MEMBER.beside(name), "PLACE", place.initializer()),
                Holder.constant(
                        ClassName.get(MemorySegment.class),
                        "MEMORY",
                        CodeBlock.of(
                                "$T.variable($L,$W$L)$L",
                                calls,
                                lookup(),
                                PlatformChoice.of(symbols),
                                writable ? "" : ".asReadOnly()"))));
        Accessors accessors = new Accessors(
                method, place, CodeBlock.of("$N.PLACE", holder), CodeBlock.of("$N.MEMORY", holder), List.of());
        type.addMethods(accessors.getters(Javadoc.sentence(
                Javadoc.code(CSyntax.declare(first.typeName(), first.name())), declared.keySet(), targets)));
        accessors.setter().filter(_ -> writable).ifPresent(type::addMethod);
        type.addMethod(accessors.segment(
                methods.newName(method + "$segment"),
                CodeBlock.of("The variable's own bytes, as {@code &} gives them.\n")));
    }

    private MethodSpec variadicHandle(String method, CodeBlock linking) {
        return MethodSpec.methodBuilder(method)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(MethodHandle.class)
                .addJavadoc("A handle for further arguments of these layouts. Keep it, to link only once.\n")
                .addParameter(MemoryLayout[].class, "more")
                .varargs()
                .addCode("return $T.variadic($L, more);\n", calls, linking)
                .build();
    }

    private CodeBlock lookup() {
        if (libraryHolder == null) {
            libraryHolder = newHolder("$Library");
        }
        return CodeBlock.of("$N.SYMBOLS", libraryHolder);
    }

    /** Some compilers allow {@code $} in a name, so a constant may have the one that is wanted. */
    private String newHolder(String wanted) {
        String holder = wanted;
        for (int number = 2;
                inScope.contains(holder) || !holdersIgnoringCase.add(holder.toLowerCase(Locale.ROOT));
                number++) {
            holder = wanted + number + "$";
        }
        return holder;
    }
}
