package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Signature;
import dev.truesize.model.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class that holds a header's constants and functions. Each function is linked when it is first called. */
final class LibraryClass {
    private static final Modifier[] CONSTANT = {Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL};

    private final TypeSpec.Builder type;
    private final ClassName support;
    private final ClassName library;
    private final List<Target> targets;
    private final List<String> libraries;
    private final NameAllocator fields = new NameAllocator();
    private final NameAllocator methods = new NameAllocator();
    private boolean hasFunctions;

    LibraryClass(ClassName name, List<Target> targets, List<String> libraries) {
        this.support = name.peerClass(JavaGenerator.CALLS);
        this.library = name.nestedClass("$Library");
        this.targets = targets;
        this.libraries = libraries;
        this.type = PlatformChoice.newClass(name, name.simpleName(), targets)
                .addJavadoc("Constants and functions, on $L.\n", PlatformChoice.names(targets));
        fields.newName(PlatformChoice.CONSTANT);
        List.of(
                        "yield",
                        "wait",
                        "notify",
                        "notifyAll",
                        "getClass",
                        "hashCode",
                        "toString",
                        "clone",
                        "finalize",
                        "equals")
                .forEach(methods::newName);
    }

    TypeSpec build() {
        if (hasFunctions) {
            type.addType(holder(
                    library.simpleName(),
                    SymbolLookup.class,
                    "SYMBOLS",
                    CodeBlock.of(
                            "$T.lookup($L)",
                            support,
                            libraries.stream()
                                    .map(name -> CodeBlock.of("$S", name))
                                    .collect(CodeBlock.joining(", ")))));
        }
        return type.build();
    }

    /** A constant that some target lacks becomes a method, which throws on that target. */
    void addConstant(String name, Class<?> javaType, Map<Target, CodeBlock> values, @Nullable String enumeration) {
        CodeBlock documentation = enumeration == null || enumeration.isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of("Of {@code $L}.\n", Accessors.inComment(enumeration));
        if (values.size() == targets.size()) {
            type.addField(FieldSpec.builder(javaType, fields.newName(name), CONSTANT)
                    .addJavadoc(documentation)
                    .initializer(PlatformChoice.of(values))
                    .build());
            return;
        }
        Map<Target, CodeBlock> all = new LinkedHashMap<>();
        targets.forEach(target ->
                all.put(target, values.getOrDefault(target, CodeBlock.of("throw $T.absent($S)", support, name))));
        type.addMethod(MethodSpec.methodBuilder(methods.newName(name))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(javaType)
                .addJavadoc("Only on $L.\n", PlatformChoice.names(values.keySet()))
                .addCode("return $L;\n", PlatformChoice.of(all))
                .build());
    }

    void addFunction(Map<Target, Symbols.CFunction> declared, PortableSignature signature) {
        hasFunctions = true;
        Symbols.CFunction first = declared.values().iterator().next();
        String name = methods.newName(first.name());
        Map<Target, CodeBlock> symbols = new LinkedHashMap<>();
        targets.forEach(target -> symbols.put(
                target, CodeBlock.of("$S", declared.getOrDefault(target, first).symbol())));
        CodeBlock linking = CodeBlock.of(
                "$T.SYMBOLS,$W$L,$W$L,$W$L",
                library,
                PlatformChoice.of(symbols),
                signature.descriptor(targets),
                signature.methodType(signature.returnsRecord()));
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(signature.resultType())
                .addJavadoc(
                        "{@code $L}$L.\n",
                        Accessors.inComment(prototype(first.name(), first.signature())),
                        declared.size() == targets.size()
                                ? ""
                                : ", only on " + PlatformChoice.names(declared.keySet()));
        if (signature.returnsRecord()) {
            method.addParameter(SegmentAllocator.class, "allocator");
        }
        signature
                .parameters()
                .forEach(value -> method.addParameter(value.carrier().type(), value.name()));
        CodeBlock arguments = method.build().parameters().stream()
                .map(parameter -> CodeBlock.of("$N", parameter))
                .collect(CodeBlock.joining(",$W"));
        CodeBlock call;
        if (signature.variadic()) {
            type.addMethod(MethodSpec.methodBuilder(name + "$handle")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                    .returns(MethodHandle.class)
                    .addJavadoc("A handle for further arguments of these layouts. Keep it, to link only once.\n")
                    .addParameter(MemoryLayout[].class, "more")
                    .varargs()
                    .addCode("return $T.variadic($L, more);\n", support, linking)
                    .build());
            method.addParameter(Object[].class, "more").varargs();
            call = CodeBlock.of(
                    "$N($T.layoutsOf(more)).invokeWithArguments($T.joined(more$L$L))",
                    name + "$handle",
                    support,
                    support,
                    arguments.isEmpty() ? "" : ", ",
                    arguments);
        } else {
            type.addType(holder(
                    name + "$", MethodHandle.class, "HANDLE", CodeBlock.of("$T.downcall($L)", support, linking)));
            call = CodeBlock.of("$N.HANDLE.invokeExact($L)", name + "$", arguments);
        }
        PortableSignature.Value result = signature.result();
        type.addMethod(method.beginControlFlow("try")
                .addCode(
                        "$L;\n",
                        result == null
                                ? call
                                : CodeBlock.of(
                                        "return $L",
                                        result.unsigned(
                                                CodeBlock.of("($T) $L", signature.resultType(), call), targets)))
                .nextControlFlow("catch ($T thrown)", Throwable.class)
                .addStatement("throw $T.unchecked(thrown)", support)
                .endControlFlow()
                .build());
    }

    static String prototype(String name, Signature signature) {
        return CSyntax.declare(
                signature.result() == null ? "void" : signature.result().typeName(),
                name
                        + Stream.concat(
                                        signature.parameters().stream()
                                                .map(parameter ->
                                                        CSyntax.declare(parameter.typeName(), parameter.name())),
                                        signature.variadic() ? Stream.of("...") : Stream.empty())
                                .collect(joining(", ", "(", ")")));
    }

    private static TypeSpec holder(String name, Class<?> fieldType, String field, CodeBlock value) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addField(FieldSpec.builder(fieldType, field, Modifier.STATIC, Modifier.FINAL)
                        .initializer(value)
                        .build())
                .build();
    }
}
