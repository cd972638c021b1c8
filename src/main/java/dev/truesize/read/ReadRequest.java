package dev.truesize.read;

import dev.truesize.model.Selection;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read, for any target.
 *
 * @param flags for clang, after any that the database has
 * @param database the compilation database that gives each file its flags, and the files too if there is no input
 */
public record ReadRequest(
        List<Input> inputs, List<String> flags, @Nullable Path database, Selection selection) {
    public ReadRequest {
        inputs = List.copyOf(inputs);
        flags = List.copyOf(flags);
    }

    /** The types of one input, without those of the headers that it includes. */
    public static ReadRequest of(Input input, List<String> flags) {
        return new ReadRequest(List.of(input), flags, null, Selection.OWN);
    }

    public boolean isEmpty() {
        return inputs.isEmpty() && database == null;
    }

    public ReadRequest withInputs(List<Input> others) {
        return new ReadRequest(others, flags, database, selection);
    }

    public ReadRequest withSelection(Selection other) {
        return new ReadRequest(inputs, flags, database, other);
    }
}
