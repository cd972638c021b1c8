package dev.truesize.witness;

import dev.truesize.evidence.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a witness measured, before anyone has compared it with the prediction. */
public sealed interface Testimony {
    /**
     * The witness ran.
     *
     * @param witness who measured, in words
     * @param answers figures under the keys of the questions that they answer, and blocks
     * @param notes what the witness was told, what it left out, and why
     * @param portable what is worth keeping for another machine; null if nothing is
     */
    record Given(
            String witness,
            Recording answers,
            List<String> notes,
            @Nullable Recording portable) implements Testimony {
        public Given {
            notes = List.copyOf(notes);
        }
    }

    /** The witness could not run. */
    record Absent(String reason) implements Testimony {}
}
