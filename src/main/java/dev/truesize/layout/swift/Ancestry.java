package dev.truesize.layout.swift;

import static dev.truesize.layout.swift.Primitives.WORD;

import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.swift.SwiftLayout.Instance;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What lies before a class's own properties. The compiler sees only the {@code isa} of an Objective-C ancestor, and that
 * runtime later slides the properties past the rest.
 *
 * @param superclass null unless the superclass is a Swift class of the input
 * @param start where the first property may lie
 * @param runTimeEnd where the superclass really ends, if {@code unsizedAncestor} is null
 * @param doubt null unless {@code start} is a guess
 */
record Ancestry(
        @Nullable SwiftLayout superclass,
        long start,
        long runTimeEnd,
        @Nullable String unsizedAncestor,
        @Nullable Doubt doubt) {
    static final Ancestry ROOT = new Ancestry(null, SwiftLayouts.HEADER, SwiftLayouts.HEADER, null, null);

    /** A subclass starts at the unrounded end. One that is laid out {@code atRunTime} sees the end after sliding. */
    static Ancestry ofSwiftClass(SwiftLayout superclass, boolean atRunTime) {
        Instance instance = (Instance) superclass.form();
        long end = superclass.shape().size() + instance.slide();
        return new Ancestry(
                superclass, atRunTime ? end : superclass.shape().size(), end, instance.unsizedAncestor(), null);
    }

    /** An Objective-C class, or a Swift class that is not in the input. {@code known} is what the runtime's classes say of it. */
    static Ancestry ofOtherClass(SwiftName name, @Nullable ObjCClassLayout known) {
        String unsized = known == null ? name.runtimeName() : known.unsizedAncestor();
        long end = known != null && known.isSized() ? known.size() : SwiftLayouts.HEADER;
        boolean unnamed = name.equals(SwiftName.UNNAMED_CLASS);
        if (name.isImported() && !unnamed) {
            return new Ancestry(null, WORD, end, unsized, null);
        }
        Doubt doubt = new Doubt(unnamed ? Doubt.Kind.UNNAMED_SUPERCLASS : Doubt.Kind.SUPERCLASS, name.runtimeName());
        return new Ancestry(null, end, end, unsized, unsized == null ? null : doubt);
    }

    StructRules rules() {
        return superclass == null
                ? new StructRules(start, WORD, true)
                : new StructRules(start, superclass.shape().align(), superclass.isSized());
    }

    SwiftLayout instance(SwiftType type, StructRules placed) {
        SwiftLayout layout = SwiftLayout.of(
                type,
                placed.instanceShape(),
                new Instance(superclass, start, placed.properties(), 0, unsizedAncestor),
                Stream.concat(Stream.ofNullable(superclass), placed.parts().stream())
                        .toList());
        return doubt == null ? layout : layout.doubting(doubt);
    }

    /** All properties move by one distance, which keeps the strictest of them aligned. */
    SwiftLayout slid(SwiftLayout compiled) {
        if (unsizedAncestor != null || !(compiled.form() instanceof Instance instance)) {
            return compiled;
        }
        long strictest = instance.properties().stream()
                .mapToLong(property ->
                        property.layout().isSized() ? property.layout().shape().align() : WORD)
                .max()
                .orElse(1);
        long overlap = runTimeEnd - instance.firstOffset(compiled.shape().size());
        return compiled.withForm(new Instance(
                superclass,
                instance.start(),
                instance.properties(),
                Sizes.alignUp(Math.max(0, overlap), strictest),
                null));
    }
}
