package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes a method that calls C, by a function's symbol or through a pointer.
 *
 * @param owner the class that holds the method
 * @param capturesState whether the method takes a {@code NativeCallState}, for {@code errno}
 */
record Downcall(
        ClassName owner,
        PortableSignature signature,
        List<Target> targets,
        boolean throughPointer,
        boolean capturesState) {
    /** The handle's type, and the linker's options after it if there are any. */
    CodeBlock typeAndOptions() {
        CodeBlock type =
                signature.methodType(leading().stream().map(Leading::type).toList());
        return capturesState ? CodeBlock.of("$L,$W$T.option()", type, Support.CALL_STATE.beside(owner)) : type;
    }

    /** A method that calls the handle of a {@link Holder}. */
    MethodSpec fixed(String name, String holder, CodeBlock documentation) {
        return finish(
                start(name, documentation), CodeBlock.of("$N.$N.invokeExact($L)", holder, Holder.HANDLE, arguments()));
    }

    /** A method that asks {@code handleMethod} for a handle that fits the further arguments of each call. */
    MethodSpec variadic(String name, String handleMethod, CodeBlock documentation) {
        ClassName calls = Support.CALLS.beside(owner);
        CodeBlock arguments = arguments();
        return finish(
                start(name, documentation).addParameter(Object[].class, "more").varargs(),
                CodeBlock.of(
                        "$N($T.layoutsOf(more)).invokeWithArguments($T.joined(more$L$L))",
                        handleMethod,
                        calls,
                        calls,
                        arguments.isEmpty() ? "" : ", ",
                        arguments));
    }

    /** What the JDK's handle takes before the arguments of C, in the JDK's order. */
    private enum Leading {
        POINTER(MemorySegment.class),
        ALLOCATOR(SegmentAllocator.class),
        STATE(MemorySegment.class);

        private final Class<?> type;

        Leading(Class<?> type) {
            this.type = type;
        }

        Class<?> type() {
            return type;
        }
    }

    private List<Leading> leading() {
        return Arrays.stream(Leading.values())
                .filter(one -> switch (one) {
                    case POINTER -> throughPointer;
                    case ALLOCATOR -> signature.returnsRecord();
                    case STATE -> capturesState;
                })
                .toList();
    }

    private MethodSpec.Builder start(String name, CodeBlock documentation) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(signature.resultType())
                .addJavadoc(documentation)
                .addJavadoc(capturesState ? "It leaves the call's error codes in {@code callState}.\n" : "");
        for (Leading one : leading()) {
            switch (one) {
                case POINTER -> method.addParameter(one.type(), "function");
                case ALLOCATOR -> method.addParameter(one.type(), "allocator");
                case STATE -> method.addParameter(Support.CALL_STATE.beside(owner), "callState");
            }
        }
        signature
                .parameters()
                .forEach(value -> method.addParameter(value.carrier().type(), value.name()));
        return method;
    }

    private CodeBlock arguments() {
        return Stream.concat(
                        leading().stream().map(one -> switch (one) {
                            case POINTER -> "function";
                            case ALLOCATOR -> "allocator";
                            case STATE -> "callState.segment()";
                        }),
                        signature.parameters().stream().map(PortableSignature.Value::name))
                .map(argument -> CodeBlock.of("$L", argument))
                .collect(CodeBlock.joining(",$W"));
    }

    private MethodSpec finish(MethodSpec.Builder method, CodeBlock call) {
        PortableSignature.Value result = signature.result();
        return method.beginControlFlow("try")
                .addCode(
                        "$L;\n",
                        result == null
                                ? call
                                : CodeBlock.of(
                                        "return $L",
                                        result.received(
                                                CodeBlock.of("($T) $L", signature.resultType(), call), targets)))
                .nextControlFlow("catch ($T thrown)", Throwable.class)
                .addStatement("throw $T.unchecked(thrown)", Support.CALLS.beside(owner))
                .endControlFlow()
                .build();
    }
}
