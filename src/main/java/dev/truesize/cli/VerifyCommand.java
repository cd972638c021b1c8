package dev.truesize.cli;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code truesize verify}. */
final class VerifyCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private final List<EvidenceKind> required = new ArrayList<>();

    private @Nullable String compiler;
    private @Nullable Path mallocLibrary;

    private @Nullable Integer randomCount;
    private @Nullable Long seed;

    private @Nullable Path recordFile;
    private final List<Path> replayFiles = new ArrayList<>();

    private @Nullable Path kitFolder;

    private final StrictOption verdict = new StrictOption();

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe(
                "Check predictions against the JDK, the compiler, the harness and this JVM's allocator.",
                "More formats: junit, markdown, html.");
        options.examples(
                "truesize verify",
                "truesize verify api.h --all --target arm64-linux --require executed",
                "truesize verify api.h --record mac.txt",
                "truesize verify api.h --replay mac.txt --replay board.txt",
                "truesize verify --random 5000 --seed 7 --cc gcc");
        options.parameters(
                "FILE",
                Path.class,
                files::addAll,
                "Source files, folders, or - for standard input. Default: the built-in suite.");
        options.repeated(
                        "--require",
                        "KIND",
                        EvidenceKind.class,
                        required::addAll,
                        "Exit 3 unless this evidence measures a type of each file, on each target: ffm, compiled, executed, live or recorded.")
                .splitRegex(",");
        options.single(
                "--cc",
                "PATH",
                String.class,
                given -> compiler = given,
                "The compiler to take as the witness. Default: the clang that parses.");
        options.single(
                "--malloc-library",
                "PATH",
                Path.class,
                given -> mallocLibrary = given,
                "Have the harness measure the allocator in this shared library.");
        options.single(
                "--random",
                "N",
                Integer.class,
                given -> randomCount = given,
                "Verify N generated records, and classes, and shrink any disagreement.");
        options.single(
                "--seed", "S", Long.class, given -> seed = given, "Which records --random generates (default: 1).");
        options.single(
                "--record", "FILE", Path.class, given -> recordFile = given, "Save what the witnesses measured.");
        options.repeated(
                "--replay",
                "FILE",
                Path.class,
                replayFiles::addAll,
                "Take this recording as the only evidence. Repeatable.");
        options.single(
                "--kit",
                "DIR",
                Path.class,
                given -> kitFolder = given,
                "Only write C and a Makefile that make a recording on a device without Java.");
        verdict.declare(options);
        source.declare(options);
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
                source.request(files, List.of(), session),
                randomCount == null ? null : new RandomSuite(randomCount, Objects.requireNonNullElse(seed, 1L)),
                replayFiles.isEmpty()
                        ? new VerifyRequest.Here(compiler, mallocLibrary)
                        : new VerifyRequest.Recorded(replayFiles.stream()
                                .distinct()
                                .map(session::text)
                                .toList()),
                Set.copyOf(required),
                verdict.strict);
        if (kitFolder != null) {
            return writeKit(kitFolder, KitMaker.make(request, toolchain, session.terminal()::progress), session);
        }
        Verification result = new Verifier(toolchain, session.terminal()::progress).verify(request);
        if (recordFile != null) {
            record(result.recordings(), recordFile);
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> VerifyJson.print(result, out);
                case JUNIT -> VerifyJUnit.print(result, out);
                case HTML -> VerifyHtml.print(result, out);
                case MARKDOWN -> VerifyMarkdown.print(result, out);
                default -> new VerifyText(out, session.style()).print(result);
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
        boolean measuresHere = recordFile != null || mallocLibrary != null || compiler != null;
        if (Stream.of(measuresHere, kitFolder != null, !replayFiles.isEmpty())
                        .filter(chosen -> chosen)
                        .count()
                > 1) {
            throw new InputException(
                    "--kit and --replay measure nothing here, so each goes without the other, --record, --cc and --malloc-library");
        }
        if (randomCount == null ? seed != null : !files.isEmpty()) {
            throw new InputException(
                    randomCount == null
                            ? "--seed goes with --random"
                            : "--random makes its own source, and takes no file");
        }
        if (mallocLibrary != null && !Files.isRegularFile(mallocLibrary)) {
            throw new InputException("--malloc-library " + mallocLibrary + ": no such file");
        }
    }

    private static int writeKit(Path folder, KitMaker.Made kit, Session session) {
        Output.toFolder(folder, kit.files());
        KitReport report = new KitReport(folder, List.copyOf(kit.files().keySet()), kit.targets());
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
