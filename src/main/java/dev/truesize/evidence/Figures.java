package dev.truesize.evidence;

import dev.truesize.model.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Answers to figures, type by type, in the order they were given. A prediction may be a range; a measurement never is. */
public final class Figures {
    private final Map<String, TypeFigures> byType = new LinkedHashMap<>();
    private final Map<Figure, String> remarks = new HashMap<>();

    public void put(Figure figure, Range value) {
        of(figure.type()).put(figure.member(), figure.quantity(), value.min(), value.max());
    }

    public void put(Figure figure, long value) {
        of(figure.type()).put(figure.member(), figure.quantity(), value, value);
    }

    public void put(String type, Quantity quantity, long value) {
        of(type).put(null, quantity, value, value);
    }

    /** Records where a member lies. A flexible array has no width, so that may be absent. */
    public void putMember(String type, String member, long bitOffset, OptionalLong bitSize) {
        TypeFigures figures = of(type);
        figures.put(member, Quantity.BIT_OFFSET, bitOffset, bitOffset);
        if (bitSize.isPresent()) {
            figures.put(member, Quantity.BIT_SIZE, bitSize.getAsLong(), bitSize.getAsLong());
        }
    }

    /** Adds words to a figure, shown if it turns out to be a mismatch. */
    public void remark(Figure figure, String remark) {
        remarks.put(figure, remark);
    }

    public @Nullable Range get(Figure figure) {
        TypeFigures figures = byType.get(figure.type());
        int at = figures == null ? -1 : figures.find(figure.member(), figure.quantity());
        return figures == null || at < 0 ? null : figures.value(at);
    }

    public boolean isEmpty() {
        return byType.isEmpty();
    }

    public void forEach(BiConsumer<Figure, Range> action) {
        for (TypeFigures figures : byType.values()) {
            for (int at = 0; at < figures.count(); at++) {
                action.accept(figures.figure(at), figures.value(at));
            }
        }
    }

    /** The figures that have an answer. */
    public List<Figure> answered() {
        List<Figure> answered = new ArrayList<>();
        forEach((figure, _) -> answered.add(figure));
        return answered;
    }

    /** Compares this prediction with a measurement, for each type apart. A figure that the witness left out is a mismatch. */
    public Map<String, Comparison> byTypeAgainst(Figures measured) {
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        byType.forEach((type, predicted) -> {
            TypeFigures answers = measured.byType.get(type);
            comparisons.put(
                    type, compare(predicted, answers == null ? new TypeFigures(type) : answers, measured.remarks));
        });
        return comparisons;
    }

    private static Comparison compare(TypeFigures predicted, TypeFigures measured, Map<Figure, String> remarks) {
        List<Mismatch> mismatches = new ArrayList<>();
        for (int at = 0; at < predicted.count(); at++) {
            int twin = predicted.twinIn(measured, at);
            if (twin < 0 || !predicted.admits(at, measured, twin)) {
                Figure figure = predicted.figure(at);
                mismatches.add(new Mismatch(
                        figure,
                        predicted.value(at),
                        twin < 0 ? null : measured.value(twin).min(),
                        remarks.get(figure)));
            }
        }
        return new Comparison(predicted.count(), mismatches);
    }

    private TypeFigures of(String type) {
        return byType.computeIfAbsent(type, TypeFigures::new);
    }
}
