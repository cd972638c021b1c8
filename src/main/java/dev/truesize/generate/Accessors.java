package dev.truesize.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.ffm.LayoutSource;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the getter and setter of one member, and the constant that says where it lies. */
record Accessors(String method, String constant, Map<Target, FieldLayout> places, RecordClass owner) {
    private static final String RECORD = "record";

    /** C's text must not end a comment, nor start a Unicode escape. */
    static String inComment(String text) {
        return text.replace("*/", "* /")
                .replace("\\", "/")
                .replace("{...}", "...")
                .replace('@', ' ');
    }

    void addTo(TypeSpec.Builder type) {
        ClassName support = owner.name().peerClass(JavaGenerator.SUPPORT);
        boolean isArray = places.values().stream()
                .allMatch(placed -> placed.field().type().unaliased() instanceof CType.ArrayOf);
        Map<Target, CodeBlock> where = new LinkedHashMap<>();
        List<Carrier> carriers = new ArrayList<>();
        owner.variants().forEach((target, variant) -> {
            FieldLayout placed = places.get(target);
            if (placed == null) {
                where.put(target, CodeBlock.of("$T.absent($S)", support, method));
            } else {
                CType value = isArray
                        ? placed.field().type().innermost()
                        : placed.field().type();
                carriers.add(Carrier.of(value, variant.layouts()));
                where.put(target, place(placed, value, isArray, variant.layouts(), support));
            }
        });
        Carrier carrier = carriers.stream().reduce(Carrier::with).orElseThrow();
        type.addField(FieldSpec.builder(support, constant, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(PlatformChoice.of(where))
                .build());
        if (isArray) {
            type.addMethod(start(false)
                    .addJavadoc(documentation())
                    .returns(MemorySegment.class)
                    .addStatement("return $N.array($N)", constant, RECORD)
                    .build());
        }
        CodeBlock member = isArray ? CodeBlock.of("$N.element(index)", constant) : CodeBlock.of("$N", constant);
        type.addMethod(start(isArray)
                .addJavadoc(
                        isArray
                                ? CodeBlock.of("One element; the index runs through all dimensions.\n")
                                : documentation())
                .returns(carrier.type())
                .addStatement("return $L", getter(carrier, member))
                .build());
        if (carrier != Carrier.SLICE) {
            type.addMethod(start(isArray)
                    .addParameter(carrier.type(), "value")
                    .addStatement(setter(carrier, member))
                    .build());
        }
    }

    private MethodSpec.Builder start(boolean indexed) {
        MethodSpec.Builder builder = MethodSpec.methodBuilder(method)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(MemorySegment.class, RECORD);
        return indexed ? builder.addParameter(long.class, "index") : builder;
    }

    private static CodeBlock place(
            FieldLayout placed, CType value, boolean isArray, Layouts layouts, ClassName support) {
        long size = layouts.shapeOf(value).size();
        String offset = LayoutSource.literal(placed.byteOffset());
        CodeBlock place = placed.field().isBitField()
                ? CodeBlock.of("$T.bits($L, $L)", support, LayoutSource.literal(placed.bitOffset()), placed.bitSize())
                : CodeBlock.of("$T.bytes($L, $L)", support, offset, LayoutSource.literal(size));
        CodeBlock.Builder code = place.toBuilder();
        if (value.unaliased() instanceof CType.BitInt integer && !placed.field().isBitField()) {
            code = CodeBlock.builder().add("$T.bytes($L, $L).using($L)", support, offset, size, integer.width());
        }
        code.add(Carrier.isSigned(value) ? ".signed()" : "");
        if (isArray) {
            code.add(
                    placed.bitSize() == 0
                            ? CodeBlock.of(".flexible()")
                            : CodeBlock.of(".times($L)", LayoutSource.literal(placed.byteSize() / size)));
        }
        return code.build();
    }

    private static CodeBlock getter(Carrier carrier, CodeBlock member) {
        return switch (carrier) {
            case BOOLEAN -> CodeBlock.of("$L.getLong($N) != 0", member, RECORD);
            case BYTE, SHORT, INT -> CodeBlock.of("($T) $L.getLong($N)", carrier.type(), member, RECORD);
            case LONG -> CodeBlock.of("$L.getLong($N)", member, RECORD);
            case BIG -> CodeBlock.of("$L.getBig($N)", member, RECORD);
            case FLOAT -> CodeBlock.of("(float) $L.getDouble($N)", member, RECORD);
            case DOUBLE -> CodeBlock.of("$L.getDouble($N)", member, RECORD);
            case ADDRESS -> CodeBlock.of("$T.ofAddress($L.getLong($N))", MemorySegment.class, member, RECORD);
            case SLICE -> CodeBlock.of("$L.slice($N)", member, RECORD);
        };
    }

    private static CodeBlock setter(Carrier carrier, CodeBlock member) {
        String call =
                switch (carrier) {
                    case BOOLEAN -> "setLong($N, value ? 1 : 0)";
                    case BIG -> "setBig($N, value)";
                    case FLOAT, DOUBLE -> "setDouble($N, value)";
                    case ADDRESS -> "setAddress($N, value)";
                    default -> "setLong($N, value)";
                };
        return CodeBlock.of("$L." + call, member, RECORD);
    }

    private CodeBlock documentation() {
        Field field = places.values().iterator().next().field();
        CodeBlock.Builder text = CodeBlock.builder()
                .add(
                        "{@code $L}",
                        inComment(CSyntax.declare(field.typeName(), field.label())
                                + (field.isBitField() ? " : " + field.bitWidth().getAsInt() : "")));
        if (field.type().innermost() instanceof RecordType inner
                && owner.classOf().apply(inner) != null) {
            ClassName other = requireNonNull(owner.classOf().apply(inner));
            text.add(", to be read with {@link $T}", other);
        }
        if (places.size() < owner.variants().size()) {
            text.add(", only on $L", places.keySet().stream().map(Target::name).collect(joining(", ")));
        }
        return text.add(".\n").build();
    }
}
