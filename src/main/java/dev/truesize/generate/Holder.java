package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import java.lang.invoke.MethodHandle;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a nested class of constants. The JVM initialises it on first use, so a symbol that is never used need not exist. */
final class Holder {
    static final String HANDLE = "HANDLE";

    private Holder() {}

    static TypeSpec of(String name, FieldSpec... constants) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addFields(List.of(constants))
                .build();
    }

    static TypeSpec ofHandle(String name, CodeBlock handle) {
        return of(name, constant(ClassName.get(MethodHandle.class), HANDLE, handle));
    }

    static FieldSpec constant(ClassName type, String name, CodeBlock value) {
        return FieldSpec.builder(type, name, Modifier.STATIC, Modifier.FINAL)
                .initializer(value)
                .build();
    }
}
