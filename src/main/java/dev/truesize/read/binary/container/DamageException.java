package dev.truesize.read.binary.container;

import dev.truesize.model.InputException;
import java.util.function.Supplier;

/** The file contradicts itself. The message says how, and leaves the file's name to the catcher. */
public final class DamageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamageException(String message) {
        super(message);
    }

    /** Runs work on a file's bytes, and turns every sign of damage into an {@link InputException}. */
    public static <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw e;
        } catch (DamageException | IndexOutOfBoundsException | ArithmeticException | IllegalArgumentException e) {
            throw new InputException(
                    "this file is damaged or cut short: "
                            + (e instanceof DamageException ? e.getMessage() : "it refers to bytes past its end"),
                    e);
        }
    }
}
