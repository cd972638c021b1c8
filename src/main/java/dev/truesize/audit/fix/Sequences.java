package dev.truesize.audit.fix;

import dev.truesize.advice.Precedence;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.TypeFact;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The members of one type that stay in their sequence, as a precedence among its pieces. Those count from 1. */
final class Sequences {
    /** Those that plainly matter come first, so that a precaution is blamed only where they leave a saving. */
    private final List<TypeFact.Sequence> all;

    private final List<Body> forms;

    Sequences(List<TypeFact.Sequence> all, List<Body> forms) {
        this.all = all.stream()
                .sorted(Comparator.comparing(TypeFact.Sequence::grade))
                .toList();
        this.forms = forms;
    }

    void addTo(Precedence precedence) {
        add(all, precedence);
    }

    /** The one that leaves nothing to save once it joins those before it. {@code start} by itself allows a saving. */
    Optional<TypeFact.Sequence> firstInTheWay(Precedence start, Predicate<Precedence> saves) {
        if (all.isEmpty() || saves.test(withFirst(all.size(), start))) {
            return Optional.empty();
        }
        int allowing = 0;
        int blocking = all.size();
        while (blocking - allowing > 1) {
            int middle = (allowing + blocking) / 2;
            if (saves.test(withFirst(middle, start))) {
                allowing = middle;
            } else {
                blocking = middle;
            }
        }
        return Optional.of(all.get(blocking - 1));
    }

    private Precedence withFirst(int count, Precedence start) {
        Precedence precedence = start.copy();
        add(all.subList(0, count), precedence);
        return precedence;
    }

    private void add(List<TypeFact.Sequence> sequences, Precedence precedence) {
        for (Body body : forms) {
            for (TypeFact.Sequence sequence : sequences) {
                piecesWith(Set.of(sequence.member()), body)
                        .forEach(piece -> piecesWith(Set.copyOf(sequence.others()), body)
                                .forEach(other -> precedence.keep(piece + 1, other + 1)));
            }
        }
    }

    private static IntStream piecesWith(Set<String> members, Body body) {
        return IntStream.range(0, body.pieces().size())
                .filter(i -> !Collections.disjoint(members, body.pieces().get(i).members()));
    }
}
