package dev.truesize.generate;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes the class for one type of function pointer: an interface to implement, the way to hand that to C, and the way to
 * call a pointer from C.
 *
 * @param capturesState whether {@code invoke} gets an overload that captures {@code errno}
 */
record CallbackClass(
        ClassName name,
        Symbols.Callback declared,
        PortableSignature signature,
        List<Target> targets,
        boolean capturesState) {
    private static final String DESCRIPTOR = "DESCRIPTOR";
    private static final String FUNCTION = "Function";
    private static final Set<String> IN_SCOPE = Set.of(PlatformChoice.CONSTANT, DESCRIPTOR, FUNCTION, Holder.HANDLE);

    TypeSpec build() {
        TypeSpec.Builder type = PlatformChoice.newClass(name, declared.name(), targets)
                .addJavadoc("$L.\n", Javadoc.prototype(declared.name(), declared.signature()))
                .addField(FieldSpec.builder(
                                FunctionDescriptor.class, DESCRIPTOR, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                        .initializer(signature.descriptor(PortableSignature.Direction.UPCALL, targets, IN_SCOPE))
                        .build())
                .addType(function())
                .addMethod(allocate());
        addInvoke(type, "$Invoke", false);
        if (capturesState) {
            addInvoke(type, "$InvokeCapturing", true);
        }
        return type.build();
    }

    private TypeSpec function() {
        MethodSpec.Builder apply = MethodSpec.methodBuilder("apply")
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .returns(signature.resultType());
        signature
                .parameters()
                .forEach(value -> apply.addParameter(value.carrier().type(), value.name()));
        return TypeSpec.interfaceBuilder(FUNCTION)
                .addModifiers(Modifier.PUBLIC)
                .addAnnotation(FunctionalInterface.class)
                .addJavadoc("An exception that leaves it ends the JVM.\n")
                .addMethod(apply.build())
                .build();
    }

    private MethodSpec allocate() {
        ClassName function = name.nestedClass(FUNCTION);
        CodeBlock target = signature.parameters().stream().allMatch(PortableSignature.Value::arrivesReady)
                ? CodeBlock.of("function")
                : CodeBlock.of(
                        "($T) ($L) -> function.apply($L)",
                        function,
                        signature.parameters().stream()
                                .map(PortableSignature.Value::name)
                                .collect(joining(", ")),
                        signature.parameters().stream()
                                .map(value -> value.received(CodeBlock.of("$N", value.name()), targets))
                                .collect(CodeBlock.joining(",$W")));
        return MethodSpec.methodBuilder("allocate")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(MemorySegment.class)
                .addJavadoc("A pointer that C can call until the arena is closed.\n")
                .addParameter(function, "function")
                .addParameter(Arena.class, "arena")
                .addCode(
                        "return $T.upcall($T.class, $L,$W$L, $N, arena);\n",
                        Support.CALLS.beside(name),
                        function,
                        target,
                        signature.methodType(List.of()),
                        DESCRIPTOR)
                .build();
    }

    private void addInvoke(TypeSpec.Builder type, String holder, boolean capturing) {
        Downcall call = new Downcall(name, signature, targets, true, capturing);
        CodeBlock descriptor = signature.widensAnyValue()
                ? signature.descriptor(PortableSignature.Direction.DOWNCALL, targets, IN_SCOPE)
                : CodeBlock.of("$N", DESCRIPTOR);
        type.addMethod(call.fixed(
                        "invoke", holder, CodeBlock.of("Calls the function that a pointer of this type points to.\n")))
                .addType(Holder.ofHandle(
                        holder,
                        CodeBlock.of(
                                "$T.throughPointer($S,$W$L,$W$L)",
                                Support.CALLS.beside(name),
                                declared.name(),
                                descriptor,
                                call.typeAndOptions())));
    }
}
