package dev.truesize.generate;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.LayoutSource;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Target;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class for one C record: its layout, and the accessors of its members. */
record RecordClass(
        ClassName name,
        Map<Target, JavaGenerator.Variant> variants,
        Function<RecordType, @Nullable ClassName> classOf) {
    private static final Set<String> IN_SCOPE = Set.of("LAYOUT", PlatformChoice.CONSTANT);

    /** Each of the {@code typedefs} is a subclass, and so has all its static members. */
    TypeSpec build(List<ClassName> typedefs) {
        String cName = variants.values().iterator().next().record().name();
        TypeSpec.Builder type = (typedefs.isEmpty()
                        ? PlatformChoice.newClass(name, cName, variants.keySet())
                        : TypeSpec.classBuilder(name)
                                .addModifiers(Modifier.PUBLIC, Modifier.SEALED)
                                .addPermittedSubclasses(typedefs)
                                .addField(PlatformChoice.field(name, cName, variants.keySet()))
                                .addMethod(MethodSpec.constructorBuilder().build()))
                .addJavadoc("$L on $L.\n", Javadoc.code(cName), PlatformChoice.names(variants.keySet()))
                .addField(layoutField())
                .addMethod(MethodSpec.methodBuilder("allocate")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(MemorySegment.class)
                        .addParameter(SegmentAllocator.class, "allocator")
                        .addStatement("return allocator.allocate(LAYOUT)")
                        .build());
        Map<String, Map<Target, FieldLayout>> members = new LinkedHashMap<>();
        variants.forEach((target, variant) -> variant.layouts()
                .namedMembers(variant.layouts().of(variant.record()))
                .forEach(placed -> members.computeIfAbsent(placed.field().label(), _ -> new LinkedHashMap<>())
                        .put(target, placed)));
        NameAllocator methods = new NameAllocator();
        NameAllocator constants = new NameAllocator();
        List.of("allocate", "yield").forEach(methods::newName);
        List.of("LAYOUT", PlatformChoice.CONSTANT, name.simpleName()).forEach(constants::newName);
        members.forEach((member, places) -> addMember(
                type, methods.newName(member), constants.newName(member.toUpperCase(Locale.ROOT) + "_MEMBER"), places));
        addHelpers(type, methods);
        return type.build();
    }

    private void addMember(TypeSpec.Builder type, String method, String constant, Map<Target, FieldLayout> places) {
        ClassName support = Support.MEMBER.beside(name);
        Map<Target, Place.Variant> byTarget = new LinkedHashMap<>();
        places.forEach((target, placed) -> byTarget.put(
                target,
                Place.Variant.ofMember(
                        placed, requireNonNull(variants.get(target)).layouts())));
        Place place = Place.of(method, byTarget, variants.keySet(), support);
        Accessors accessors = Accessors.ofMember(method, place, constant);
        type.addField(FieldSpec.builder(support, constant, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .initializer(place.initializer())
                        .build())
                .addMethods(accessors.getters(Javadoc.sentence(
                        describe(places.values().iterator().next().field()), places.keySet(), variants.keySet())));
        accessors.setter().ifPresent(type::addMethod);
    }

    private CodeBlock describe(Field field) {
        CodeBlock declaration = Javadoc.code(CSyntax.declare(field.typeName(), field.label())
                + (field.isBitField() ? " : " + field.bitWidth().getAsInt() : ""));
        ClassName other = field.type().innermost() instanceof RecordType inner ? classOf.apply(inner) : null;
        return other == null ? declaration : CodeBlock.of("$L, to be read with {@link $T}", declaration, other);
    }

    TypeSpec typedef(ClassName typedef) {
        return TypeSpec.classBuilder(typedef)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .superclass(name)
                .addJavadoc("The same as {@link $T}, under the name of its typedef.\n", name)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .build();
    }

    /** The helpers are named last, so that a member's accessor keeps a name that both want. */
    private static void addHelpers(TypeSpec.Builder type, NameAllocator methods) {
        BiFunction<String, String, MethodSpec.Builder> start =
                (method, documentation) -> MethodSpec.methodBuilder(method)
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(MemorySegment.class)
                        .addJavadoc(documentation + "\n");
        String reinterpret = methods.newName("reinterpret");
        type.addMethod(start.apply(methods.newName("allocateArray"), "Room for this many records.")
                        .addParameter(SegmentAllocator.class, "allocator")
                        .addParameter(long.class, "count")
                        .addStatement(
                                "return allocator.allocate($T.multiplyExact(count, LAYOUT.byteSize()), LAYOUT.byteAlignment())",
                                Math.class)
                        .build())
                .addMethod(start.apply(methods.newName("elementAt"), "One record of an array.")
                        .addParameter(MemorySegment.class, "array")
                        .addParameter(long.class, "index")
                        .addStatement("return array.asSlice(LAYOUT.scale(0, index), LAYOUT.byteSize())")
                        .build())
                .addMethod(start.apply(reinterpret, "The record that a pointer from C points to.")
                        .addParameter(MemorySegment.class, "pointer")
                        .addStatement("return $N(pointer, 1)", reinterpret)
                        .build())
                .addMethod(start.apply(reinterpret, "The array that a pointer from C points to.")
                        .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                                .addMember("value", "$S", "restricted")
                                .build())
                        .addParameter(MemorySegment.class, "pointer")
                        .addParameter(long.class, "count")
                        .addStatement(
                                "return pointer.address() == 0 ? pointer : pointer.reinterpret(LAYOUT.scale(0, count))")
                        .build());
    }

    private FieldSpec layoutField() {
        Map<Target, CodeBlock> layouts = new LinkedHashMap<>();
        variants.forEach((target, variant) -> {
            FfmLayouts builder = new FfmLayouts(variant.layouts());
            Map<MemoryLayout, CodeBlock> nested = new HashMap<>();
            for (FieldLayout placed :
                    variant.layouts().namedMembers(variant.layouts().of(variant.record()))) {
                if (placed.field().type().innermost() instanceof RecordType inner && classOf.apply(inner) != null) {
                    ClassName other = requireNonNull(classOf.apply(inner));
                    // The class of a tagless record has the layout of its typedef, which may be aligned otherwise.
                    MemoryLayout own = builder.of(inner);
                    if (inner.tag() != null
                            || variant.layouts().shapeOf(placed.field().type()).align() == own.byteAlignment()) {
                        nested.putIfAbsent(own, ClassNames.layoutOf(other, IN_SCOPE));
                    }
                }
            }
            layouts.put(target, new LayoutSource(nested).of(builder.of(variant.record())));
        });
        long unions = variants.values().stream()
                .filter(variant -> variant.record().record().isUnion())
                .count();
        return FieldSpec.builder(
                        unions == 0
                                ? StructLayout.class
                                : unions == variants.size() ? UnionLayout.class : GroupLayout.class,
                        "LAYOUT",
                        Modifier.PUBLIC,
                        Modifier.STATIC,
                        Modifier.FINAL)
                .initializer(PlatformChoice.of(layouts))
                .build();
    }
}
