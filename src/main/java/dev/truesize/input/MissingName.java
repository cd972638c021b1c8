package dev.truesize.input;

/** A name that a binding uses, and that the headers read so far do not declare. */
public record MissingName(Kind kind, String name) {
    /** What the name should stand for. */
    public enum Kind {
        FUNCTION,
        TYPE,
        CONSTANT
    }
}
