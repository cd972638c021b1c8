package dev.truesize.witness.question;

import dev.truesize.toolchain.Compilation;
import java.util.List;

/**
 * Everything that is asked about one source file.
 *
 * @param digest identifies the declarations in a recording
 */
public record Questions(Compilation compilation, String digest, List<RecordQuestion> records) {
    public Questions {
        records = List.copyOf(records);
    }
}
