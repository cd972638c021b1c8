package dev.truesize.input;

import dev.truesize.model.declared.Selection;
import dev.truesize.target.Compiler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to read, for any target.
 *
 * @param flags for clang, after any that the database has
 * @param database the compilation database that gives each file its flags, and the files too if there is no input
 * @param compiler whose rules to follow; null for those of the database's or the binary's compiler, or else clang's
 * @param excluded files and folders to leave out of a folder or a database
 * @param drafts texts to read in place of files, with a character for each byte, by absolute path
 */
public record ReadRequest(
        List<Input> inputs,
        List<String> flags,
        @Nullable Path database,
        Selection selection,
        Compiler.@Nullable Family compiler,
        List<Path> excluded,
        Map<Path, String> drafts) {
    public ReadRequest(
            List<Input> inputs,
            List<String> flags,
            @Nullable Path database,
            Selection selection,
            Compiler.@Nullable Family compiler) {
        this(inputs, flags, database, selection, compiler, List.of(), Map.of());
    }

    public ReadRequest {
        inputs = List.copyOf(inputs);
        flags = List.copyOf(flags);
        excluded = List.copyOf(excluded);
        drafts = Map.copyOf(drafts);
    }

    /** The types of one input, without those of the headers that it includes. */
    public static ReadRequest of(Input input, List<String> flags) {
        return new ReadRequest(List.of(input), flags, null, Selection.OWN, null);
    }

    public boolean isEmpty() {
        return inputs.isEmpty() && database == null;
    }

    public ReadRequest withInputs(List<Input> others) {
        return new ReadRequest(others, flags, database, selection, compiler, excluded, drafts);
    }

    public ReadRequest withFlags(List<String> others) {
        return new ReadRequest(inputs, others, database, selection, compiler, excluded, drafts);
    }

    public ReadRequest without(List<Path> paths) {
        return new ReadRequest(inputs, flags, database, selection, compiler, paths, drafts);
    }

    public ReadRequest withSelection(Selection other) {
        return new ReadRequest(inputs, flags, database, other, compiler, excluded, drafts);
    }

    public ReadRequest withDrafts(Map<Path, String> others) {
        return new ReadRequest(inputs, flags, database, selection, compiler, excluded, others);
    }

    /** The same, with this compiler if it names none. */
    public ReadRequest orCompiler(Compiler.@Nullable Family other) {
        return compiler != null ? this : new ReadRequest(inputs, flags, database, selection, other, excluded, drafts);
    }

    /** The folders that these flags give with {@code -I}. */
    public static List<Path> includeFolders(List<String> flags) {
        List<Path> folders = new ArrayList<>();
        for (int i = 0; i < flags.size(); i++) {
            if (flags.get(i).startsWith("-I")) {
                folders.add(Path.of(
                        flags.get(i).equals("-I") && i + 1 < flags.size()
                                ? flags.get(i + 1)
                                : flags.get(i).substring(2)));
            }
        }
        return folders;
    }
}
