package dev.truesize.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/**
 * Writes the getters and setters of a member or a global variable.
 *
 * @param member the expression for its {@code NativeMember}
 * @param memory the expression for the segment that holds it
 * @param parameters those that come before the index and the value
 */
record Accessors(String method, Place place, CodeBlock member, CodeBlock memory, List<ParameterSpec> parameters) {
    static Accessors ofMember(String method, Place place, String constant) {
        return new Accessors(
                method,
                place,
                CodeBlock.of("$N", constant),
                CodeBlock.of("record"),
                List.of(ParameterSpec.builder(MemorySegment.class, "record").build()));
    }

    List<MethodSpec> getters(CodeBlock documentation) {
        MethodSpec value = start(place.isArray())
                .addJavadoc(
                        place.isArray()
                                ? CodeBlock.of("One element; the index runs through all dimensions.\n")
                                : documentation)
                .returns(place.carrier().type())
                .addStatement("return $L", read())
                .build();
        return place.isArray() ? List.of(segment(method, documentation), value) : List.of(value);
    }

    /** A method that returns all of the bytes. */
    MethodSpec segment(String name, CodeBlock documentation) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameters(parameters)
                .addJavadoc(documentation)
                .returns(MemorySegment.class)
                .addStatement("return $L.array($L)", member, memory)
                .build();
    }

    /** Empty for a record, which is written through the segment that its getter returns. */
    Optional<MethodSpec> setter() {
        String call =
                switch (place.carrier()) {
                    case BOOLEAN -> "setLong($L, value ? 1 : 0)";
                    case BYTE, SHORT, INT, LONG -> "setLong($L, value)";
                    case BIG -> "setBig($L, value)";
                    case FLOAT, DOUBLE -> "setDouble($L, value)";
                    case ADDRESS -> "setAddress($L, value)";
                    case SLICE -> null;
                };
        return Optional.ofNullable(call)
                .map(write -> start(place.isArray())
                        .addParameter(place.carrier().type(), "value")
                        .addStatement("$L." + write, element(), memory)
                        .build());
    }

    private MethodSpec.Builder start(boolean indexed) {
        MethodSpec.Builder builder = MethodSpec.methodBuilder(method)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameters(parameters);
        return indexed ? builder.addParameter(long.class, "index") : builder;
    }

    private CodeBlock element() {
        return place.isArray() ? CodeBlock.of("$L.element(index)", member) : member;
    }

    private CodeBlock read() {
        CodeBlock element = element();
        return switch (place.carrier()) {
            case BOOLEAN -> CodeBlock.of("$L.getLong($L) != 0", element, memory);
            case BYTE, SHORT, INT ->
                CodeBlock.of("($T) $L.getLong($L)", place.carrier().type(), element, memory);
            case LONG -> CodeBlock.of("$L.getLong($L)", element, memory);
            case BIG -> CodeBlock.of("$L.getBig($L)", element, memory);
            case FLOAT -> CodeBlock.of("(float) $L.getDouble($L)", element, memory);
            case DOUBLE -> CodeBlock.of("$L.getDouble($L)", element, memory);
            case ADDRESS -> CodeBlock.of("$L.getAddress($L)", element, memory);
            case SLICE -> CodeBlock.of("$L.slice($L)", element, memory);
        };
    }
}
