package dev.truesize.cli;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingWriter;
import dev.truesize.model.InputException;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.ToolException;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.verify.BuiltInSuite;
import dev.truesize.verify.Recordings;
import dev.truesize.verify.Replay;
import dev.truesize.verify.Settings;
import dev.truesize.verify.Shrinker;
import dev.truesize.verify.Sources;
import dev.truesize.verify.TargetVerdict;
import dev.truesize.verify.Verdict;
import dev.truesize.verify.Verifier;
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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Check predictions against the JDK, the compiler, the harness and this JVM's allocator.",
            "More formats: junit, markdown, html."
        },
        footer = {
            "",
            "Examples:",
            "  truesize verify",
            "  truesize verify api.h --all --target arm64-linux --require executed",
            "  truesize verify api.h --record mac.txt",
            "  truesize verify api.h --replay mac.txt --replay board.txt",
            "  truesize verify --random 5000 --seed 7 --cc gcc"
        })
final class VerifyCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description = "Source files, or - for standard input. Default: the built-in suite.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--require",
            paramLabel = "KIND",
            split = ",",
            description = "Exit 3 if a target lacks this evidence: ffm, compiled, executed, live or recorded.")
    private List<EvidenceKind> required = new ArrayList<>();

    @Option(
            names = "--cc",
            paramLabel = "PATH",
            description = "The compiler to take as the witness. Default: the clang that parses.")
    private @Nullable String compiler;

    @Option(
            names = "--malloc-library",
            paramLabel = "PATH",
            description = "Have the harness measure the allocator in this shared library.")
    private @Nullable Path mallocLibrary;

    @Option(
            names = "--random",
            paramLabel = "N",
            description = "Verify N generated records, and classes, and shrink any disagreement.")
    private @Nullable Integer randomCount;

    @Option(names = "--seed", paramLabel = "S", description = "Which records --random generates (default: 1).")
    private @Nullable Long seed;

    @Option(names = "--record", paramLabel = "FILE", description = "Save what the witnesses measured.")
    private @Nullable Path recordFile;

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Take this recording as the only evidence. Repeatable.")
    private List<Path> replayFiles = new ArrayList<>();

    @Option(
            names = "--kit",
            paramLabel = "DIR",
            description = "Only write C and a Makefile that make a recording on a device without Java.")
    private @Nullable Path kitFolder;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT, Format.MARKDOWN, Format.HTML);
    }

    @Override
    int run(Session session) {
        refuseConflicts();
        Toolchain toolchain = source.toolchain(session);
        if (kitFolder != null) {
            return writeKit(kitFolder, toolchain, session);
        }
        Run run = replayFiles.isEmpty() ? measure(toolchain, session) : replay(toolchain, session);
        Verdict verdict = new Verdict(run.verdicts(), Set.copyOf(required));
        if (verdict.ok() && verdict.compared() == 0) {
            throw new ToolException(
                    "no witness could compare anything. 'truesize doctor' says what this machine can run");
        }
        if (recordFile != null) {
            List<Recording> recordings = Recordings.of(verdict, describeSources());
            if (recordings.isEmpty()) {
                throw new ToolException("no witness measured anything, so there is nothing to record");
            }
            Output.toFile(
                    recordFile, out -> recordings.forEach(recording -> RecordingWriter.write(recording, out::println)));
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> VerifyJson.print(verdict, out);
                case JUNIT -> VerifyJUnit.print(verdict, out);
                case HTML ->
                    VerifyHtml.print(verdict, run.sources().predictions(verdict, source.objects.assumptions()), out);
                case MARKDOWN -> VerifyMarkdown.print(verdict, out);
                default -> new VerifyText(out, session.style()).print(verdict);
            }
        });
        return ExitCode.of(verdict);
    }

    private record Run(Sources sources, List<TargetVerdict> verdicts) {}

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

    private Run measure(Toolchain toolchain, Session session) {
        List<Target> targets = source.target.targets(() ->
                mallocLibrary == null ? Targets.MAIN : List.of(session.host().target()));
        WitnessCompiler witness =
                compiler == null ? WitnessCompiler.standard(toolchain) : WitnessCompiler.named(compiler, toolchain);
        Verifier verifier = new Verifier(
                toolchain,
                witness,
                new Settings(source.target.allocatorName(), source.objects.assumptions(), mallocLibrary),
                session.terminal()::progress);
        Shrinker shrinker = new Shrinker(verifier, source.flags(session));
        Sources sources = read(targets, !source.target.isDefault(), witness.isClang(), toolchain, session);
        return new Run(sources, sources.verifyEach((target, readings) -> {
            TargetVerdict verdict = verifier.verify(target, readings);
            return randomCount == null ? verdict : shrinker.shrink(verdict, readings);
        }));
    }

    private Run replay(Toolchain toolchain, Session session) {
        Replay replay = new Replay(describeSources());
        replayFiles.stream().distinct().forEach(file -> replay.add(session.read(file), Session.name(file)));
        List<Target> targets = source.target.targets(replay::targets);
        if (Collections.disjoint(targets, replay.targets())) {
            throw new InputException("nothing to compare: the recordings are for "
                    + replay.targets().stream().map(Target::name).collect(joining(", ")));
        }
        Sources sources = read(targets, true, true, toolchain, session);
        return new Run(
                sources,
                sources.verifyEach(
                        (target, readings) -> replay.judge(target, readings, source.target.allocatorName())));
    }

    private int writeKit(Path folder, Toolchain toolchain, Session session) {
        List<Target> targets = source.target.targets(() ->
                Targets.ALL.stream().filter(target -> !target.os().isWindows()).toList());
        Sources sources = read(targets, !source.target.isDefault(), true, toolchain, session);
        Map<String, String> kit =
                Recordings.kit(sources, describeSources(), source.objects.assumptions(), session.host());
        Output.toFolder(folder, kit);
        KitReport report = new KitReport(
                folder,
                List.copyOf(kit.keySet()),
                targets.stream().filter(target -> !sources.of(target).isEmpty()).toList());
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }

    private Sources read(List<Target> targets, boolean insist, boolean forClang, Toolchain toolchain, Session session) {
        Function<Target, List<Unit>> unitsFor;
        if (randomCount != null) {
            RandomSuite suite = new RandomSuite(randomCount, seed(), forClang);
            unitsFor = target -> suite.units(target, source.flags(session), session.workspace());
        } else {
            List<Unit> units = isBuiltIn()
                    ? BuiltInSuite.units(source.flags(session), session.workspace())
                    : source.units(files, session);
            unitsFor = _ -> units;
        }
        Sources sources =
                Sources.read(unitsFor, targets, insist, source.selection(), toolchain, session.terminal()::progress);
        source.objects.requireUsed(targets.stream()
                .map(target -> SourceReader.merge(sources.of(target)))
                .toList());
        return sources;
    }

    private long seed() {
        return Objects.requireNonNullElse(seed, 1L);
    }

    private boolean isBuiltIn() {
        return files.isEmpty() && !source.hasCompileCommands();
    }

    /** For the person who replays a recording with the wrong files. It names no folder, as recordings get shared. */
    private String describeSources() {
        String what = randomCount != null
                ? "--random " + randomCount + " --seed " + seed()
                : isBuiltIn()
                        ? "the built-in suite"
                        : files.isEmpty()
                                ? "a compilation database"
                                : files.stream()
                                        .map(file -> String.valueOf(file.getFileName()))
                                        .collect(joining(" "));
        return what
                + (source.selection().all() ? " --all" : "")
                + source.selection().globs().stream()
                        .map(glob -> " --type '" + glob + "'")
                        .collect(joining());
    }
}
