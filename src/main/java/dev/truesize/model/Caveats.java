package dev.truesize.model;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader of a type's figures has to know beside them.
 *
 * @param guesses each says what the figures rest on that may be wrong, and the cure. With any, the type is not exact
 * @param seenBy where one definition has several forms, the files that see this one; otherwise empty
 * @param otherCompiler how GCC would lay it out where the figures are clang's, and the other way round; null if alike
 * @param otherLanguage whether it is a type of Rust, Go or the like, whose rules and allocator the model lacks
 */
public record Caveats(
        List<String> guesses, List<String> seenBy, @Nullable String otherCompiler, boolean otherLanguage) {
    public static final Caveats NONE = new Caveats(List.of(), List.of(), null, false);
    public static final Caveats OTHER_LANGUAGE = new Caveats(List.of(), List.of(), null, true);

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
                        seenBy,
                        otherCompiler,
                        otherLanguage);
    }

    public Caveats withSeenBy(List<String> files) {
        return new Caveats(guesses, files, otherCompiler, otherLanguage);
    }

    public Caveats withOtherCompiler(String difference) {
        return new Caveats(guesses, seenBy, difference, otherLanguage);
    }
}
