package dev.truesize.read.jvm.style;

/** Thrown by a reader that knows why it has no answer for a binding. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable(String reason) {
        super(reason);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
