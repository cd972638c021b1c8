package dev.truesize.audit.fix;

import dev.truesize.advice.PieceOrder;
import dev.truesize.advice.Saving;
import dev.truesize.audit.safety.Outcome;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.use.Body;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A body, the order to put its pieces in, and the initialiser lists that change with it. */
record Plan(
        Body body,
        List<Integer> indexes,
        Set<Integer> moved,
        PieceOrder order,
        List<Initialisers.Edit> lists,
        Outcome outcome) {
    Path file() {
        return Path.of(body.key().path());
    }

    /** Each form of the type, on each target, as it is now. */
    List<LaidOutType> types() {
        return order.savings().stream().map(Saving::now).toList();
    }

    List<String> movedMembers() {
        return indexes.stream()
                .filter(moved::contains)
                .flatMap(index -> body.pieces().get(index).members().stream())
                .toList();
    }
}
