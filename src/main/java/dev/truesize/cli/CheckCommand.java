package dev.truesize.cli;

import dev.truesize.check.BindingChecker;
import dev.truesize.check.CheckDocuments;
import dev.truesize.check.CheckResult;
import dev.truesize.check.CheckText;
import dev.truesize.check.Pair;
import dev.truesize.config.Config;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.read.jvm.ClassPathReader;
import dev.truesize.read.jvm.LoadedLayouts;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Host;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
        List<Path> classPath = classPath(config);
        List<Unit> units = source.units(files.isEmpty() ? config.headers() : files, session);
        List<Target> targets = source.target.targets(
                () -> config.targets().isEmpty() ? List.of(session.host().target()) : config.targets());
        Toolchain toolchain = source.toolchain(session);
        Selection selection = source.selection().globs().isEmpty() ? Selection.ALL : source.selection();
        List<BindingChecker.Sides> sides = Parallel.map(targets, target -> {
            Supplier<LoadedLayouts> java = Parallel.start(() -> ClassPathReader.load(
                    classPath, target, pairs.stream().map(Pair::source).toList(), discover, session.workspace()));
            return new BindingChecker.Sides(
                    target,
                    SourceReader.merge(
                            SourceReader.read(units, target, selection, toolchain, session.terminal()::progress)),
                    java.get());
        });
        CheckResult result =
                new BindingChecker(pairs, discover, discover ? config.ignoredLayouts() : List.of()).check(sides);
        session.print(out -> {
            switch (session.format()) {
                case JSON -> CheckDocuments.printJson(result, out);
                case JUNIT -> CheckDocuments.printJUnit(result, out);
                default -> new CheckText(out, session.style()).print(result);
            }
        });
        if (result.judged() == 0) {
            throw new InputException("nothing was compared: "
                    + (!result.checks().isEmpty()
                            ? "no layout could be checked"
                            : result.unpaired().isEmpty()
                                    ? "the class path holds no static struct or union layout"
                                    : "no layout has the name of a C type; pair them with --layout"));
        }
        return result.ok() ? ExitCode.HELD : ExitCode.MISMATCH;
    }

    private List<Path> classPath(Config config) {
        List<Path> entries = classPaths.isEmpty()
                ? config.classPath()
                : classPaths.stream()
                        .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
                        .filter(entry -> !entry.isEmpty())
                        .map(Path::of)
                        .toList();
        if (entries.isEmpty()) {
            throw new InputException("name the jars or class folders to check with --classpath");
        }
        return entries.stream()
                .flatMap(entry -> {
                    Path place = entry.endsWith("*") ? entry.toAbsolutePath().resolveSibling("") : entry;
                    if (!Files.exists(place)) {
                        throw new InputException(entry + ": no such jar or folder");
                    }
                    return entry.endsWith("*")
                            ? Host.entries(place, "").stream()
                                    .filter(file -> file.toString()
                                            .toLowerCase(Locale.ROOT)
                                            .endsWith(".jar"))
                            : Stream.of(entry);
                })
                .toList();
    }
}
