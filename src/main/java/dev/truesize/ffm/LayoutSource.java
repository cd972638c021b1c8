package dev.truesize.ffm;

import com.palantir.javapoet.CodeBlock;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import java.util.Map;

/** Writes a layout as the Java expression that builds it. */
public final class LayoutSource {
    private final Map<MemoryLayout, CodeBlock> declared;

    /** A layout among those {@code declared}, which have no names, is referred to and not spelled out. */
    public LayoutSource(Map<MemoryLayout, CodeBlock> declared) {
        this.declared = Map.copyOf(declared);
    }

    /** For a file that imports {@code java.lang.foreign.*}. */
    public static String text(MemoryLayout layout) {
        return new LayoutSource(Map.of()).of(layout).toString().replace("java.lang.foreign.", "");
    }

    public CodeBlock of(MemoryLayout layout) {
        CodeBlock known = layout instanceof GroupLayout ? declared.get(layout.withoutName()) : null;
        CodeBlock.Builder code = (known == null ? constructor(layout) : known).toBuilder();
        if (known == null && layout.byteAlignment() != naturalAlignment(layout)) {
            code.add(".withByteAlignment($L)", layout.byteAlignment());
        }
        layout.name()
                .ifPresentOrElse(
                        name -> code.add(".withName($S)", name), () -> code.add(known == null ? "" : ".withoutName()"));
        return code.build();
    }

    /** A {@code long} literal, with its suffix only where Java needs it. */
    public static String literal(long value) {
        return value + (value == (int) value ? "" : "L");
    }

    private CodeBlock constructor(MemoryLayout layout) {
        return switch (layout) {
            case PaddingLayout _ ->
                CodeBlock.of("$T.paddingLayout($L)", MemoryLayout.class, literal(layout.byteSize()));
            case SequenceLayout sequence ->
                CodeBlock.of(
                        "$T.sequenceLayout($L, $L)",
                        MemoryLayout.class,
                        literal(sequence.elementCount()),
                        of(sequence.elementLayout()));
            case AddressLayout _ -> CodeBlock.of("$T.ADDRESS", ValueLayout.class);
            case ValueLayout value ->
                CodeBlock.of(
                        "$T.JAVA_$L",
                        ValueLayout.class,
                        value.carrier().getName().toUpperCase(Locale.ROOT));
            case GroupLayout group ->
                CodeBlock.of(
                        "$T.$L(\n$>$>$L$<$<)",
                        MemoryLayout.class,
                        group instanceof UnionLayout ? "unionLayout" : "structLayout",
                        CodeBlock.join(
                                group.memberLayouts().stream().map(this::of).toList(), ",\n"));
        };
    }

    private static long naturalAlignment(MemoryLayout layout) {
        return switch (layout) {
            case PaddingLayout _ -> 1;
            case ValueLayout _ -> layout.byteSize();
            case SequenceLayout sequence -> sequence.elementLayout().byteAlignment();
            case GroupLayout group ->
                group.memberLayouts().stream()
                        .mapToLong(MemoryLayout::byteAlignment)
                        .max()
                        .orElse(1);
        };
    }
}
