package dev.truesize.cli;

import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.cli.output.Output;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingWriter;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.verify.KitMaker;
import dev.truesize.verify.Verification;
import dev.truesize.verify.Verifier;
import dev.truesize.verify.VerifyRequest;
import dev.truesize.verify.output.KitReport;
import dev.truesize.verify.output.VerifyHtml;
import dev.truesize.verify.output.VerifyJUnit;
import dev.truesize.verify.output.VerifyJson;
import dev.truesize.verify.output.VerifyMarkdown;
import dev.truesize.verify.output.VerifyText;
import dev.truesize.verify.random.RandomSuite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** {@code truesize verify}. */
final class VerifyCommand extends Subcommand {
    private final Many<Path> files = options.parameters(
            "FILE", Path.class, "Source files, folders, or - for standard input. Default: the built-in suite.");
    private final Many<EvidenceKind> required = options.repeated(
            "--require",
            "KIND",
            EvidenceKind.class,
            "Exit 3 unless this evidence measures a type of each file, on each target: ffm, compiled, executed, live or recorded.",
            Options.COMMA_SEPARATED);
    private final Single<String> compiler = options.single(
            "--cc", "PATH", String.class, "The compiler to take as the witness. Default: the clang that parses.");
    private final Single<Path> mallocLibrary = options.single(
            "--malloc-library", "PATH", Path.class, "Have the harness measure the allocator in this shared library.");
    private final Single<Integer> randomCount = options.single(
            "--random", "N", Integer.class, "Verify N generated records, and classes, and shrink any disagreement.");
    private final Single<Long> seed =
            options.single("--seed", "S", Long.class, "Which records --random generates (default: 1).");
    private final Single<Path> recordFile =
            options.single("--record", "FILE", Path.class, "Save what the witnesses measured.");
    private final Many<Path> replayFiles =
            options.repeated("--replay", "FILE", Path.class, "Take this recording as the only evidence. Repeatable.");
    private final Single<Path> kitFolder = options.single(
            "--kit", "DIR", Path.class, "Only write C and a Makefile that make a recording on a device without Java.");
    private final Flag verbose = options.flag("--verbose", "Show every witness, and what each was told and left out.");
    private final Flag strict = options.strict();
    private final SourceOptions source = new SourceOptions(options);

    VerifyCommand() {
        describe(
                "verify",
                "Prove layouts and blocks against a compiler, a running program and its allocator.",
                "More formats: junit, markdown, html.");
        examples(
                "truesize verify",
                "truesize verify api.h --all --target arm64-linux --require executed",
                "truesize verify api.h --record mac.txt",
                "truesize verify api.h --replay mac.txt --replay board.txt",
                "truesize verify --random 5000 --seed 7 --cc gcc");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT, Format.MARKDOWN, Format.HTML);
    }

    @Override
    int run(Session session) {
        refuseConflicts();
        Toolchain toolchain = source.toolchain(session);
        VerifyRequest request = new VerifyRequest(
                source.request(files.get(), List.of(), session),
                randomCount.get() == null
                        ? null
                        : new RandomSuite(randomCount.get(), Objects.requireNonNullElse(seed.get(), 1L)),
                replayFiles.get().isEmpty()
                        ? new VerifyRequest.Here(compiler.get(), mallocLibrary.get())
                        : new VerifyRequest.Recorded(replayFiles.get().stream()
                                .distinct()
                                .map(session::text)
                                .toList()),
                Set.copyOf(required.get()),
                strict.isSet());
        if (kitFolder.get() != null) {
            return writeKit(kitFolder.get(), KitMaker.make(request, toolchain, session.terminal()::progress), session);
        }
        Verification result = new Verifier(toolchain, session.terminal()::progress).verify(request);
        if (recordFile.get() != null) {
            record(result.recordings(), recordFile.get());
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> VerifyJson.print(result, out);
                case JUNIT -> VerifyJUnit.print(result, out);
                case HTML -> VerifyHtml.print(result, out);
                case MARKDOWN -> VerifyMarkdown.print(result, out);
                default -> new VerifyText(out, session.style(), verbose.isSet()).print(result);
            }
        });
        return ExitCode.of(result.verdict());
    }

    private static void record(List<Recording> recordings, Path file) {
        if (recordings.isEmpty()) {
            throw new ToolException("no witness measured anything, so there is nothing to record");
        }
        Output.toFile(file, out -> recordings.forEach(recording -> RecordingWriter.write(recording, out::println)));
    }

    private void refuseConflicts() {
        boolean measuresHere = recordFile.get() != null || mallocLibrary.get() != null || compiler.get() != null;
        if (Stream.of(measuresHere, kitFolder.get() != null, !replayFiles.get().isEmpty())
                        .filter(chosen -> chosen)
                        .count()
                > 1) {
            throw new InputException(
                    "--kit and --replay measure nothing here, so each goes without the other, --record, --cc and --malloc-library");
        }
        if (randomCount.get() == null ? seed.get() != null : !files.get().isEmpty()) {
            throw new InputException(
                    randomCount.get() == null
                            ? "--seed goes with --random"
                            : "--random makes its own source, and takes no file");
        }
        if (mallocLibrary.get() != null && !Files.isRegularFile(mallocLibrary.get())) {
            throw new InputException("--malloc-library " + mallocLibrary.get() + ": no such file");
        }
    }

    private static int writeKit(Path folder, KitMaker.Made kit, Session session) {
        Output.toFolder(folder, kit.files());
        KitReport report = new KitReport(folder, List.copyOf(kit.files().keySet()), kit.targets());
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
