package dev.truesize.model;

import java.util.Collection;

/** The user's input or usage is at fault. The message says what, where, and what to do. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public InputException(Location location, String message) {
        super(location + ": " + message);
    }

    /** For a name that is none of {@code known}: suggests the nearest, or lists them when they are few. */
    public static InputException unknown(String what, String name, Collection<String> known) {
        String advice = Spelling.nearest(name, known)
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
        String choices = known.isEmpty() || known.size() > 14 ? "" : " Known: " + String.join(", ", known) + ".";
        return new InputException("unknown " + what + " '" + name + "'." + advice + choices);
    }
}
