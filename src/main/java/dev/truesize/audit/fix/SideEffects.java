package dev.truesize.audit.fix;

import dev.truesize.advice.PieceOrder;
import dev.truesize.advice.Saving;
import dev.truesize.audit.safety.Outcome;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.Location;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The doubts that one new order raises, about a type whose uses are all harmless. */
final class SideEffects {
    private SideEffects() {}

    /** {@code threads} is where the project shows that it has several. */
    static Outcome checked(Outcome outcome, PieceOrder order, Optional<Location> threads) {
        return order.savings().stream()
                .filter(_ -> outcome instanceof Outcome.Safe)
                .flatMap(saving -> lostRoom(saving).or(() -> threads.flatMap(sign -> race(saving, sign))).stream())
                .<Outcome>map(Outcome.InDoubt::new)
                .findFirst()
                .orElse(outcome);
    }

    /** An allocation of {@code sizeof} plus a length can rely on the part of a trailing array that lies in the padding. */
    private static Optional<String> lostRoom(Saving saving) {
        return saving.now().isOpenEnded() && roomAtEnd(saving.best()) < roomAtEnd(saving.now())
                ? Optional.of("less of its trailing array would lie within its sizeof ("
                        + saving.now().location() + ")")
                : Optional.empty();
    }

    private static long roomAtEnd(LaidOutType type) {
        FieldLayout last = type.members().getLast();
        long element = type.layouts().shapeOf(last.field().type().innermost()).size();
        return (type.size() - last.byteOffset()) / Math.max(1, element);
    }

    /** Adjacent bit-fields are one memory location (C11 3.14), which two threads may not write at once. */
    private static Optional<String> race(Saving saving, Location threads) {
        Map<String, String> before = firstOfEachRun(saving.now());
        return firstOfEachRun(saving.best()).entrySet().stream()
                .filter(member -> !before.getOrDefault(member.getKey(), "").equals(before.get(member.getValue())))
                .map(member ->
                        "the bit-fields %s and %s would be written together, and the program may have threads (%s)"
                                .formatted(member.getValue(), member.getKey(), threads))
                .min(String::compareTo);
    }

    /** For each named bit-field, the first in its run. */
    private static Map<String, String> firstOfEachRun(LaidOutType type) {
        Map<String, String> firsts = new HashMap<>();
        String first = "";
        for (FieldLayout member : type.members()) {
            if (!member.field().isBitField() || member.bitSize() == 0) {
                first = "";
            } else if (!member.field().isFiller()) {
                first = first.isEmpty() ? member.field().label() : first;
                firsts.put(member.field().label(), first);
            }
        }
        return firsts;
    }
}
