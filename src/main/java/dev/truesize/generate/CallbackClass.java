package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.model.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class for one type of function pointer: an interface to implement, and the way to hand that to C. */
record CallbackClass(ClassName name, Symbols.Callback declared, PortableSignature signature, List<Target> targets) {
    TypeSpec build() {
        ClassName function = name.nestedClass("Function");
        MethodSpec.Builder apply = MethodSpec.methodBuilder("apply")
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .returns(signature.resultType());
        signature
                .parameters()
                .forEach(value -> apply.addParameter(value.carrier().type(), value.name()));
        CodeBlock target =
                signature.parameters().stream().allMatch(value -> value.masks().isEmpty())
                        ? CodeBlock.of("function")
                        : CodeBlock.of(
                                "($T) ($L) -> function.apply($L)",
                                function,
                                signature.parameters().stream()
                                        .map(PortableSignature.Value::name)
                                        .collect(joining(", ")),
                                signature.parameters().stream()
                                        .map(value -> value.unsigned(CodeBlock.of("$N", value.name()), targets))
                                        .collect(CodeBlock.joining(", ")));
        return PlatformChoice.newClass(name, declared.name(), targets)
                .addJavadoc(
                        "{@code $L}.\n",
                        Accessors.inComment(LibraryClass.prototype(declared.name(), declared.signature())))
                .addField(FieldSpec.builder(
                                FunctionDescriptor.class,
                                "DESCRIPTOR",
                                Modifier.PUBLIC,
                                Modifier.STATIC,
                                Modifier.FINAL)
                        .initializer(signature.descriptor(targets))
                        .build())
                .addType(TypeSpec.interfaceBuilder(function)
                        .addModifiers(Modifier.PUBLIC)
                        .addAnnotation(FunctionalInterface.class)
                        .addJavadoc("An exception that leaves it ends the JVM.\n")
                        .addMethod(apply.build())
                        .build())
                .addMethod(MethodSpec.methodBuilder("allocate")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(MemorySegment.class)
                        .addJavadoc("A pointer that C can call until the arena is closed.\n")
                        .addParameter(function, "function")
                        .addParameter(Arena.class, "arena")
                        .addCode(
                                "return $T.upcall($T.class, $L,$W$L, DESCRIPTOR, arena);\n",
                                name.peerClass(JavaGenerator.CALLS),
                                function,
                                target,
                                signature.methodType(false))
                        .build())
                .build();
    }
}
