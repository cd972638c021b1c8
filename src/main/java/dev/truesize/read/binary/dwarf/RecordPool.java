package dev.truesize.read.binary.dwarf;

import static java.util.Objects.requireNonNull;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Holds each distinct record once, whichever units, objects and files describe it. */
final class RecordPool {
    private final UnaryOperator<Described> refiner;
    private final Map<String, Described> byOutline = new HashMap<>();
    private final IdentityHashMap<RecordType, Integer> numbers = new IdentityHashMap<>();
    private final CompilerFigures figures;

    RecordPool(CompilerFigures figures, UnaryOperator<Described> refiner) {
        this.figures = figures;
        this.refiner = refiner;
    }

    /** The records inside {@code raw} have to be from this pool. */
    Described intern(Described raw) {
        String outline = outline(raw);
        Described known = byOutline.get(outline);
        if (known == null) {
            known = refiner.apply(raw);
            byOutline.put(outline, known);
            numbers.put(known.type(), numbers.size());
            figures.put(known.type(), known.figures());
        }
        return known;
    }

    long sizeOf(RecordType record) {
        CompilerFigures.OfRecord known = figures.of(record);
        return known != null
                ? known.shape().size()
                : requireNonNull(record.stored()).size();
    }

    private String outline(Described described) {
        RecordType record = described.type();
        StringBuilder text = new StringBuilder()
                .append(record.isUnion())
                .append(record.tag())
                .append(record.tag() == null || described.local() ? described.line() : 0)
                .append(' ')
                .append(described.figures().shape().size())
                .append(' ')
                .append(record.attributes().aligned())
                .append(described.figures().baseOffsets());
        for (CppClass.Base base : record.asClass().bases()) {
            outline(base.type(), text.append(base.virtual()));
        }
        List<Long> offsets = described.figures().bitOffsets().orElseThrow();
        for (int i = 0; i < offsets.size(); i++) {
            Field field = record.fields().get(i);
            outline(
                    field.type(),
                    text.append(';')
                            .append(field.name())
                            .append('@')
                            .append(offsets.get(i).longValue())
                            .append(':')
                            .append(field.bitWidth().orElse(0)));
        }
        return text.toString();
    }

    private void outline(CType type, StringBuilder text) {
        switch (type) {
            case RecordType record ->
                text.append('#').append(numbers.getOrDefault(record, -1).intValue());
            case CType.Alias alias ->
                outline(
                        alias.target(),
                        alias.aligned() == CType.NATURAL
                                ? text
                                : text.append('^').append(alias.aligned()));
            case CType.ArrayOf array ->
                outline(array.element(), text.append('[').append(array.length()));
            case CType.Atomic atomic -> outline(atomic.value(), text.append('!'));
            case CType.EnumType enumeration -> outline(enumeration.underlying(), text);
            default -> text.append(' ').append(type);
        }
    }
}
