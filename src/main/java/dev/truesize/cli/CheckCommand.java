package dev.truesize.cli;

import dev.truesize.check.CheckDocuments;
import dev.truesize.check.CheckRequest;
import dev.truesize.check.CheckResult;
import dev.truesize.check.CheckText;
import dev.truesize.check.Checker;
import dev.truesize.check.Pair;
import dev.truesize.config.Config;
import dev.truesize.model.InputException;
import dev.truesize.predict.PredictionRequest;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Check the MemoryLayouts in jars or class folders against C. This runs their initialisers.",
            "More formats: junit."
        },
        footer = {
            "",
            "Examples:",
            "  truesize check api.h --classpath target/classes --target arm64-macos,x86_64-windows",
            "  truesize check tty.h --classpath lib.jar --layout 'com.example.Tty#LAYOUT=struct termios'"
        })
final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Headers. Default: those that the configuration names.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"--classpath", "-cp"},
            paramLabel = "CP",
            description = "Jars and class folders, as for java.")
    private List<String> classPaths = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "'CLASS#MEMBER=C TYPE'",
            description = "Compare only this pair. Repeatable.")
    private List<String> layouts = new ArrayList<>();

    @Option(names = "--config", paramLabel = "FILE", description = "Default: truesize.toml, if there is one.")
    private @Nullable Path configFile;

    @Mixin
    private final StrictOption verdict = new StrictOption();

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT);
    }

    @Override
    int run(Session plain) {
        Config config = Config.read(configFile);
        Session session = plain.withFlagsFirst(config.flags());
        boolean discover = layouts.isEmpty();
        List<Pair> pairs = discover
                ? config.pairs()
                : layouts.stream()
                        .map(Pair::parse)
                        .map(pair -> config.pairs().stream()
                                .filter(stated -> stated.source().equals(pair.source())
                                        && stated.cType().equals(pair.cType()))
                                .findFirst()
                                .orElse(pair))
                        .toList();
        PredictionRequest subject =
                source.request(files, config.headers(), session).orTargets(config.targets());
        CheckResult result = new Checker(source.toolchain(session), session.terminal()::progress)
                .check(new CheckRequest(
                        subject.source(),
                        classPath(config),
                        subject.targets(),
                        pairs,
                        discover,
                        discover ? config.ignoredLayouts() : List.of(),
                        verdict.strict));
        session.print(out -> {
            switch (session.format()) {
                case JSON -> CheckDocuments.printJson(result, out);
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
