package dev.truesize.diff;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds the {@code -I} folders that belong to one side and are given to both, which makes their headers agree with themselves. */
final class SharedIncludes {
    private SharedIncludes() {}

    static void enter(DiffRequest request, Account account) {
        if (request.before() instanceof Operand.Files before
                && request.after() instanceof Operand.Files after
                && before.request()
                        .source()
                        .flags()
                        .equals(after.request().source().flags())) {
            enter(before, after, "--old-flag", account);
            enter(after, before, "--new-flag", account);
        }
    }

    /** A project's own headers are read whatever the flags say, so only a single file can be misled. */
    private static void enter(Operand.Files reader, Operand.Files owner, String option, Account account) {
        ReadRequest source = reader.request().source();
        if (paths(source).stream().anyMatch(Files::isDirectory)) {
            return;
        }
        for (Path folder : ReadRequest.includeFolders(source.flags())) {
            if (liesIn(owner.request().source(), folder) && !liesIn(source, folder)) {
                account.omitted(
                        Item.of(Item.Kind.FIGURES, "the other headers in " + folder),
                        null,
                        Account.Origin.FOUND,
                        "-I gives them to both sides; give " + reader.name() + " its own with " + option + "=-IFOLDER");
            }
        }
    }

    private static boolean liesIn(ReadRequest source, Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        return paths(source).stream()
                .anyMatch(path -> path.toAbsolutePath().normalize().startsWith(root));
    }

    private static List<Path> paths(ReadRequest source) {
        return source.inputs().stream()
                .filter(Input.AtPath.class::isInstance)
                .map(input -> ((Input.AtPath) input).path())
                .toList();
    }
}
