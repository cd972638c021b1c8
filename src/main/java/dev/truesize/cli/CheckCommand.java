package dev.truesize.cli;

import dev.truesize.check.Checker;
import dev.truesize.check.finding.KnownFindings;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.output.CheckDocuments;
import dev.truesize.check.output.CheckText;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.Pair;
import dev.truesize.check.request.Scope;
import dev.truesize.config.Config;
import dev.truesize.model.InputException;
import dev.truesize.predict.PredictionRequest;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code truesize check}. */
final class CheckCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private final List<String> classPaths = new ArrayList<>();

    private final List<String> layouts = new ArrayList<>();
    private final List<String> only = new ArrayList<>();

    private @Nullable Path baselineFile;
    private @Nullable Path newBaselineFile;

    private @Nullable Path configFile;

    private final StrictOption verdict = new StrictOption();

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe(
                "Check the layouts, constants and calls of FFM, JNA and LWJGL bindings against C. This runs their initialisers.",
                "More formats: junit, sarif.");
        options.examples(
                "truesize check api.h --classpath target/classes --target arm64-macos,x86_64-windows",
                "truesize check tty.h --classpath lib.jar --layout 'com.example.Tty#LAYOUT=struct termios'");
        options.parameters("FILE", Path.class, files::addAll, "Headers. Default: those that the configuration names.");
        options.repeated(
                "--classpath -cp", "CP", String.class, classPaths::addAll, "Jars and class folders, as for java.");
        options.repeated(
                "--layout",
                "'CLASS#MEMBER=C TYPE'",
                String.class,
                layouts::addAll,
                "Compare only this pair. Repeatable.");
        options.repeated(
                        "--only",
                        "KIND",
                        String.class,
                        only::addAll,
                        "Compare only layouts, constants or functions. Default: all three.")
                .splitRegex(",");
        options.single(
                "--baseline", "FILE", Path.class, given -> baselineFile = given, "Known findings, which do not fail.");
        options.single(
                "--write-baseline",
                "FILE",
                Path.class,
                given -> newBaselineFile = given,
                "Save today's findings as the known ones.");
        options.single(
                "--config",
                "FILE",
                Path.class,
                given -> configFile = given,
                "Default: truesize.toml, if there is one.");
        verdict.declare(options);
        source.declare(options);
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT, Format.SARIF);
    }

    @Override
    int run(Session plain) {
        Config config = Config.read(configFile);
        Session session = plain.withFlagsFirst(config.flags());
        PredictionRequest subject = source.request(files, config, session);
        Scope rest = new Scope(
                null,
                subject.source(),
                subject.orTargets(config.targets()).targets(),
                source.sysroots(config.sysroots()));
        KnownFindings known = Optional.ofNullable(baselineFile)
                .or(config::baseline)
                .filter(_ -> newBaselineFile == null)
                .map(file -> KnownFindings.parse(session.read(file), Session.name(file)))
                .orElse(KnownFindings.NONE);
        CheckResult result = new Checker(session.workspace(), session.terminal()::progress)
                .check(new CheckRequest(
                        config.scopes(rest, !subject.targets().isEmpty()),
                        classPath(config),
                        layouts.isEmpty()
                                ? config.rules()
                                : config.rules()
                                        .only(layouts.stream().map(Pair::parse).toList()),
                        only.stream().map(Subject::named).collect(Collectors.toSet()),
                        known,
                        newBaselineFile != null,
                        verdict.strict));
        if (newBaselineFile != null && result.whyNothing().isEmpty()) {
            Output.toFile(newBaselineFile, out -> out.print(result.known().text()));
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> CheckDocuments.printJson(result, out);
                case SARIF -> CheckDocuments.printSarif(result, out);
                case JUNIT -> CheckDocuments.printJUnit(result, out);
                default -> new CheckText(out, session.style()).print(result);
            }
        });
        if (result.whyNothing().isPresent()) {
            throw new InputException(
                    "nothing was compared: " + result.whyNothing().get());
        }
        return ExitCode.of(result.verdict());
    }

    private List<Path> classPath(Config config) {
        return classPaths.isEmpty()
                ? config.classPath()
                : classPaths.stream()
                        .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
                        .filter(entry -> !entry.isEmpty())
                        .map(Path::of)
                        .toList();
    }
}
