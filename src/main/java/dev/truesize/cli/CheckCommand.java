package dev.truesize.cli;

import dev.truesize.check.Checker;
import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.output.CheckDocuments;
import dev.truesize.check.output.CheckText;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.Pair;
import dev.truesize.check.request.Scope;
import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.config.Config;
import dev.truesize.input.Input;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.predict.PredictionRequest;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code truesize check}. */
final class CheckCommand extends Subcommand {
    private final Many<Path> files = options.parameters(
            "FILE", Path.class, "Headers, and for JNI the sources. Default: those that the configuration names.");
    private final Many<String> classPaths =
            options.repeated("--classpath -cp", "CP", String.class, "Jars and class folders, as for java.");
    private final Many<String> layouts =
            options.repeated("--layout", "'CLASS#MEMBER=C TYPE'", String.class, "Compare only this pair. Repeatable.");
    private final Many<String> only = options.repeated(
            "--only",
            "KIND",
            String.class,
            "Compare only layouts, constants or functions. Default: all three.",
            Options.COMMA_SEPARATED);
    private final Single<Path> baselineFile = options.single(
            "--baseline", "FILE", Path.class, "Known findings, which do not fail, and what must still be compared.");
    private final Single<Path> newBaselineFile = options.single(
            "--write-baseline", "FILE", Path.class, "Save today's findings, and what was and was not compared.");
    private final Single<Path> configFile =
            options.single("--config", "FILE", Path.class, "Default: truesize.toml, if there is one.");
    private final Flag strict = options.strict();
    private final SourceOptions source = new SourceOptions(options);

    CheckCommand() {
        describe(
                "check",
                "Check the layouts, constants and calls of FFM, JNA, JNR, JNI and LWJGL bindings against C. This runs their initialisers.",
                "More formats: junit, sarif.");
        examples(
                "truesize check api.h --classpath target/classes --target arm64-macos,x86_64-windows",
                "truesize check tty.h --classpath lib.jar --layout 'com.example.Tty#LAYOUT=struct termios'");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT, Format.SARIF);
    }

    @Override
    int run(Session plain) {
        Config config = Config.read(configFile.get());
        Session session = plain.withFlagsFirst(config.flags());
        PredictionRequest subject = source.request(files.get(), config, session);
        Scope rest = new Scope(
                null,
                subject.source(),
                subject.orTargets(config.targets()).targets(),
                source.sysroots(config.sysroots()));
        Baseline known = Optional.ofNullable(baselineFile.get())
                .or(config::baseline)
                .filter(_ -> newBaselineFile.get() == null)
                .map(file -> Baseline.parse(session.read(file), Session.name(file)))
                .orElse(Baseline.NONE);
        List<Scope> scopes = config.scopes(rest, !subject.targets().isEmpty());
        CheckResult result = new Checker(session.workspace(), session.terminal()::progress)
                .check(new CheckRequest(
                        scopes,
                        classPath(config),
                        layouts.get().isEmpty()
                                ? config.rules()
                                : config.rules()
                                        .only(layouts.get().stream()
                                                .map(Pair::parse)
                                                .toList()),
                        only.get().stream().map(Subject::named).collect(Collectors.toSet()),
                        known,
                        newBaselineFile.get() != null,
                        strict.isSet()));
        if (newBaselineFile.get() != null && result.whyNothing().isEmpty()) {
            session.saveBaseline(newBaselineFile.get(), result.baseline().text());
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> CheckDocuments.printJson(result, out);
                case SARIF -> CheckDocuments.printSarif(result, firstFile(scopes, classPath(config)), out);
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

    /** The first header, or where all C came from standard input or a database, the first entry of the class path. */
    private static Location firstFile(List<Scope> scopes, List<Path> classPath) {
        Stream<Path> headers = scopes.stream()
                .flatMap(scope -> scope.headers().inputs().stream())
                .flatMap(input -> input instanceof Input.AtPath(Path path) ? Stream.of(path) : Stream.empty());
        return new Location(
                Stream.concat(headers, classPath.stream())
                        .findFirst()
                        .orElseThrow()
                        .toString(),
                0);
    }

    private List<Path> classPath(Config config) {
        return classPaths.get().isEmpty()
                ? config.classPath()
                : classPaths.get().stream()
                        .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
                        .filter(entry -> !entry.isEmpty())
                        .map(Path::of)
                        .toList();
    }
}
