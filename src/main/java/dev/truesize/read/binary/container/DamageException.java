package dev.truesize.read.binary.container;

/** The file contradicts itself. The message says how, and leaves the file's name to the catcher. */
public final class DamageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamageException(String message) {
        super(message);
    }
}
