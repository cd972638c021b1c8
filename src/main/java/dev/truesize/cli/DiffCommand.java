package dev.truesize.cli;

import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.compare.BaselineFormat;
import dev.truesize.diff.DiffRequest;
import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Differ;
import dev.truesize.diff.Operand;
import dev.truesize.diff.output.DiffForCi;
import dev.truesize.diff.output.DiffHtml;
import dev.truesize.diff.output.DiffJson;
import dev.truesize.diff.output.DiffText;
import dev.truesize.input.Input;
import dev.truesize.model.InputException;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code truesize diff}. */
final class DiffCommand extends Subcommand {
    private final Many<Path> files = options.parameters(
            "OLD NEW",
            Path.class,
            "Each is a source file, a folder, a compile_commands.json, a compiled file, or a baseline from audit --write-baseline.");
    private final Many<String> oldFlags = options.repeated(
            "--old-flag",
            "FLAG",
            String.class,
            "A clang flag for OLD alone, such as --old-flag=-Iv1/include. Repeatable.");
    private final Many<String> newFlags =
            options.repeated("--new-flag", "FLAG", String.class, "A clang flag for NEW alone. Repeatable.");
    private final Flag strict = options.strict();
    private final SourceOptions source = new SourceOptions(options);

    DiffCommand() {
        // The value of --old-flag may be -D or -I, which are options here too.
        options.command().parser().allowOptionsAsOptionParameters(true);
        describe(
                "diff",
                "List the changes to types between two versions, builds or languages, and exit 1 if one is breaking.",
                "It compares the public types, or with --all every type. Functions' own signatures and symbols are not compared.",
                "More formats: html, markdown and sarif.");
        options.command().usageMessage().customSynopsis("truesize diff [OPTIONS] OLD NEW");
        examples(
                "truesize diff v1/include include --target arm64-macos,x86_64-linux",
                "truesize diff libcache.so.1 libcache.so.2",
                "truesize diff cache.h libcache.so",
                "truesize diff layouts.json include --format markdown");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML, Format.MARKDOWN, Format.SARIF);
    }

    @Override
    int run(Session session) {
        List<Path> paths = files.get();
        if (paths.size() != 2 || paths.stream().allMatch(Session::isStandardInput)) {
            throw new InputException(
                    "diff takes two paths, OLD and NEW, of which one may be - for standard input. For several headers, name their folder");
        }
        PredictionRequest shared = source.request(List.of(), List.of(), session);
        if (shared.allocator() != null) {
            throw new InputException(
                    "diff compares layouts and not blocks, so --allocator has no effect. To hold types to their blocks, use audit --baseline");
        }
        DiffResult result = new Differ(source.toolchain(session), session.terminal()::progress)
                .diff(new DiffRequest(
                        operand(paths.getFirst(), oldFlags.get(), shared, session),
                        operand(paths.getLast(), newFlags.get(), shared, session),
                        shared.targets(),
                        shared.source().selection(),
                        strict.isSet()));
        session.print(out -> {
            switch (session.format()) {
                case JSON -> DiffJson.print(result, out);
                case HTML -> DiffHtml.print(result, out);
                case SARIF -> new DiffForCi(result).printSarif(out);
                case MARKDOWN -> new DiffForCi(result).printMarkdown(out);
                default -> new DiffText(out, session.style()).print(result);
            }
        });
        return ExitCode.of(result.verdict());
    }

    /** A pipe, such as the shell's {@code <(git show v1:api.h)}, can be read only once, and so is read here. */
    private static Operand operand(Path path, List<String> ownFlags, PredictionRequest shared, Session session) {
        String name = Session.name(path);
        boolean isPipe = Session.isStandardInput(path)
                || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
        String text = isPipe || (Files.isRegularFile(path) && BaselineFormat.mayStartWith(UserFiles.start(path)))
                ? session.read(path)
                : null;
        if (text != null && BaselineFormat.mayStartWith(text)) {
            return new Operand.Stored(name, BaselineFormat.parse(text, name));
        }
        Input input = text == null ? new Input.AtPath(path) : new Input.Text(name, text);
        List<String> flags = Stream.concat(ownFlags.stream(), shared.source().flags().stream())
                .toList();
        return new Operand.Files(
                name,
                shared.withSource(shared.source().withInputs(List.of(input)).withFlags(flags)));
    }
}
