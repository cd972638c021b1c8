package dev.truesize.input;

import java.util.List;

/**
 * A header that compiles after the user's file, and declares names that were missing.
 *
 * @param header as it is written between angle brackets
 */
public record SuggestedInclude(String header, List<MissingName> declares) {
    public SuggestedInclude {
        declares = List.copyOf(declares);
    }

    public String line() {
        return "#include <" + header + ">";
    }
}
