package dev.truesize.model;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a reader of a type's figures has to know beside them.
 *
 * @param guesses each says what the figures rest on that may be wrong, and the cure. With any, the type is not exact
 * @param seenBy where one definition has several forms, the files that see this one; otherwise empty
 */
public record Caveats(List<String> guesses, List<String> seenBy) {
    public static final Caveats NONE = new Caveats(List.of(), List.of());

    public Caveats {
        guesses = List.copyOf(guesses);
        seenBy = List.copyOf(seenBy);
    }

    public boolean isExact() {
        return guesses.isEmpty();
    }

    public String inexactBecause() {
        return String.join(". ", guesses);
    }

    public Caveats withGuesses(Collection<String> more) {
        return more.isEmpty()
                ? this
                : new Caveats(
                        Stream.concat(guesses.stream(), more.stream())
                                .distinct()
                                .toList(),
                        seenBy);
    }

    Caveats withSeenBy(List<String> files) {
        return new Caveats(guesses, files);
    }
}
