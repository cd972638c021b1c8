package dev.truesize.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.truesize.ffm.LayoutSource;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Sizes;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a member or a global variable lies on each target, and the Java type of its value.
 *
 * @param initializer makes its {@code NativeMember}
 * @param carrier of an element, for an array
 */
record Place(CodeBlock initializer, Carrier carrier, boolean isArray) {
    /** The place on one target. */
    record Variant(CType type, boolean isBitField, long bitOffset, long bitSize, Layouts layouts) {
        static Variant ofMember(FieldLayout placed, Layouts layouts) {
            return new Variant(
                    placed.field().type(), placed.field().isBitField(), placed.bitOffset(), placed.bitSize(), layouts);
        }

        static Variant ofVariable(CType type, Layouts layouts) {
            return new Variant(type, false, 0, Sizes.bits(layouts.shapeOf(type).size()), layouts);
        }
    }

    /** On the targets that have no variant, every access throws with this {@code name}. */
    static Place of(String name, Map<Target, Variant> variants, Collection<Target> targets, ClassName support) {
        boolean isArray =
                variants.values().stream().allMatch(variant -> variant.type().unaliased() instanceof CType.ArrayOf);
        Map<Target, CodeBlock> where = new LinkedHashMap<>();
        List<Carrier> carriers = new ArrayList<>();
        for (Target target : targets) {
            Variant variant = variants.get(target);
            if (variant == null) {
                where.put(target, CodeBlock.of("$T.absent($S)", support, name));
            } else {
                CType value = isArray ? variant.type().innermost() : variant.type();
                carriers.add(Carrier.of(value, variant.layouts()));
                where.put(target, initializer(variant, value, isArray, support));
            }
        }
        return new Place(
                PlatformChoice.of(where),
                carriers.stream().reduce(Carrier::with).orElseThrow(),
                isArray);
    }

    private static CodeBlock initializer(Variant place, CType value, boolean isArray, ClassName support) {
        long size = place.layouts().shapeOf(value).size();
        CodeBlock.Builder code = CodeBlock.builder();
        if (place.isBitField()) {
            code.add("$T.bits($L, $L)", support, LayoutSource.literal(place.bitOffset()), place.bitSize());
        } else {
            code.add(
                    "$T.bytes($L, $L)",
                    support,
                    LayoutSource.literal(place.bitOffset() / Byte.SIZE),
                    LayoutSource.literal(size));
            if (value.unaliased() instanceof CType.BitInt integer) {
                code.add(".using($L)", integer.width());
            }
        }
        code.add(Carrier.isSigned(value) ? ".signed()" : "");
        if (isArray) {
            code.add(
                    place.bitSize() == 0
                            ? CodeBlock.of(".flexible()")
                            : CodeBlock.of(".times($L)", LayoutSource.literal(place.bitSize() / Sizes.bits(size))));
        }
        return code.build();
    }
}
