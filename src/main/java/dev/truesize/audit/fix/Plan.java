package dev.truesize.audit.fix;

import dev.truesize.advice.PieceOrder;
import dev.truesize.model.Body;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A body, and the order to put its pieces in.  */
record Plan(Body body, List<Integer> indexes, Set<Integer> moved, PieceOrder order) {
    Path file() {
        return Path.of(body.key().path());
    }

    List<String> movedMembers() {
        return indexes.stream()
                .filter(moved::contains)
                .flatMap(index -> body.pieces().get(index).members().stream())
                .toList();
    }
}
