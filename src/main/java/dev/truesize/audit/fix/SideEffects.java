package dev.truesize.audit.fix;

import dev.truesize.advice.PieceOrder;
import dev.truesize.advice.Saving;
import dev.truesize.audit.safety.Outcome;
import dev.truesize.audit.safety.Safety;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.model.RecordType;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.TypeFact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The doubts that one new order raises, about a type whose uses are all harmless. */
final class SideEffects {
    /** No ABI returns a larger class in registers, but for one of floating-point members, which has no padding. */
    private static final long LARGEST_IN_REGISTERS = 16;

    private SideEffects() {}

    static Outcome checked(Outcome outcome, PieceOrder order, Safety safety, Body.Key key) {
        return order.savings().stream()
                .filter(_ -> outcome instanceof Outcome.Safe)
                .flatMap(saving -> lostRoom(saving)
                        .or(() -> safety.threads().flatMap(sign -> race(saving, sign)))
                        .or(() -> safety.selfAddress(key).flatMap(store -> copied(saving, store)))
                        .stream())
                .<Outcome>map(Outcome.InDoubt::new)
                .findFirst()
                .orElse(outcome);
    }

    /** An allocation of {@code sizeof} plus a length can rely on the part of a trailing array that lies in the padding. */
    private static Optional<String> lostRoom(Saving saving) {
        return roomAtEnd(saving.best()) < roomAtEnd(saving.now())
                ? Optional.of("less of its trailing array would lie within its sizeof ("
                        + saving.now().location() + ")")
                : Optional.empty();
    }

    private static long roomAtEnd(LaidOutType type) {
        return roomIn(type.members(), type.size(), type.layouts());
    }

    /** How many elements of a trailing array of at most one, at any depth, fit in these bytes. */
    private static long roomIn(List<FieldLayout> members, long bytes, Layouts layouts) {
        if (members.isEmpty()) {
            return 0;
        }
        long rest = bytes - members.getLast().byteOffset();
        return switch (members.getLast().field().type().unaliased()) {
            case CType.ArrayOf array
            when array.length() <= 1 ->
                rest / Math.max(1, layouts.shapeOf(array.innermost()).size());
            case RecordType record -> roomIn(layouts.of(record).fields(), rest, layouts);
            default -> 0;
        };
    }

    /** An object that is returned in registers is a copy of the one that was built. */
    private static Optional<String> copied(Saving saving, Location store) {
        return saving.best().size() <= LARGEST_IN_REGISTERS
                        && saving.best().size() < saving.now().size()
                ? Optional.of("it could be passed in registers, and a constructor stores its address (" + store + ")")
                : Optional.empty();
    }

    /** Adjacent bit-fields are one memory location (C11 3.14), which two threads may not write at once. */
    private static Optional<String> race(Saving saving, TypeFact.Threads sign) {
        Map<String, String> before = firstOfEachRun(saving.now());
        return firstOfEachRun(saving.best()).entrySet().stream()
                .filter(member -> !before.getOrDefault(member.getKey(), "").equals(before.get(member.getValue())))
                .map(member -> "the bit-fields %s and %s would be written together, and %s may mean threads (%s)"
                        .formatted(
                                member.getValue(),
                                member.getKey(),
                                sign.word().startsWith("@") ? "Objective-C" : sign.word(),
                                sign.location()))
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
