package dev.truesize.read.source.body;

import dev.truesize.token.Tokens;
import java.util.List;
import java.util.Optional;

/** An {@code #if} among members moves whole, and so must mean the same wherever it stands. */
final class Branches {
    private Branches() {}

    /** An {@code #if} that {@code isInside} one declaration moves with that. */
    static Optional<String> obstacleIn(List<Tokens> branches, boolean isInside) {
        if (branches.stream().anyMatch(Branches::hasLabel)) {
            return Optional.of("an #if holds an access label");
        }
        return !isInside
                        && branches.stream()
                                .anyMatch(code -> code.size() > 0
                                        && !code.get(code.size() - 1).is(";", "}"))
                ? Optional.of("an #if may hold a part of a declaration")
                : Optional.empty();
    }

    private static boolean hasLabel(Tokens code) {
        return code.containsAny(BodyReader.OBJC_LABELS)
                || code.findAll("private", "protected", "public")
                        .anyMatch(at -> code.get(at + 1).is(":"));
    }
}
