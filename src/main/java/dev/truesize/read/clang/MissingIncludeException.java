package dev.truesize.read.clang;

import dev.truesize.model.InputException;

/** An include was not found, which may hold for some targets only. */
public final class MissingIncludeException extends InputException {
    private static final long serialVersionUID = 1;

    MissingIncludeException(String message) {
        super(message);
    }
}
