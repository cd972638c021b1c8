package dev.truesize.cli;

import dev.truesize.config.Config;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Selection;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.read.Input;
import dev.truesize.read.ReadRequest;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads source. */
final class SourceOptions {
    @Mixin
    private final TargetOptions target = new TargetOptions();

    @Option(
            names = "--type",
            paramLabel = "NAME",
            description = "Only types with this name or glob, from included headers too. Repeatable.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--all", description = "Also the types of included headers.")
    private boolean all;

    @Option(names = "-I", paramLabel = "DIR", description = "Add a folder to the include path.")
    private List<String> includes = new ArrayList<>();

    @Option(names = "-D", paramLabel = "MACRO[=VALUE]", description = "Define a macro.")
    private List<String> defines = new ArrayList<>();

    @Option(
            names = "--sysroot",
            paramLabel = "[TARGET=]DIR",
            description = "Take system headers from here, for one target or for all.")
    private List<String> sysroots = new ArrayList<>();

    @Option(
            names = "--compile-commands",
            paramLabel = "FILE",
            description = "Take each file's flags from a compile_commands.json. Further clang flags go after --.")
    private @Nullable Path compileCommands;

    @Option(
            names = "--compiler",
            paramLabel = "clang|gcc",
            description =
                    "Whose rules to follow. Default: clang's, or those of the compiler in a compilation database.")
    private @Nullable String compiler;

    @Mixin
    private final ObjectOptions objects = new ObjectOptions();

    /** With no file, and no database, {@code fallback} is read. */
    PredictionRequest request(List<Path> files, List<Path> fallback, Subcommand.Session session) {
        List<String> flags = new ArrayList<>();
        includes.forEach(folder -> flags.addAll(List.of("-I", folder)));
        defines.forEach(macro -> flags.add("-D" + macro));
        flags.addAll(session.clangFlags());
        List<Input> inputs = (files.isEmpty() && compileCommands == null ? fallback : files)
                .stream()
                        .distinct()
                        .<Input>map(file ->
                                Subcommand.Session.isStandardInput(file) ? session.text(file) : new Input.AtPath(file))
                        .toList();
        return new PredictionRequest(
                new ReadRequest(
                        inputs,
                        flags,
                        compileCommands,
                        new Selection(types, all),
                        compiler == null ? null : Compiler.Family.named(compiler)),
                target.targets(),
                target.allocatorName(),
                objects.assumptions());
    }

    /** What the command line leaves open of the files and the compiler is taken from the configuration. */
    PredictionRequest request(List<Path> files, Config config, Subcommand.Session session) {
        PredictionRequest request = request(files, config.headers(), session);
        return request.withSource(request.source().orCompiler(config.compiler()));
    }

    Toolchain toolchain(Subcommand.Session session) {
        return new Toolchain(session.workspace(), sysroots(Map.of()));
    }

    /** Those of the command line, and for the other targets the {@code usual} ones. */
    Map<Target, Path> sysroots(Map<Target, Path> usual) {
        Map<Target, Path> folders = new HashMap<>();
        for (String sysroot : sysroots) {
            int equals = sysroot.indexOf('=');
            if (equals > 0 && !sysroot.substring(0, equals).contains("/")) {
                folders.put(Targets.named(sysroot.substring(0, equals)), Path.of(sysroot.substring(equals + 1)));
            } else {
                Targets.ALL.forEach(any -> folders.putIfAbsent(any, Path.of(sysroot)));
            }
        }
        usual.forEach(folders::putIfAbsent);
        return folders;
    }

    /** Reads the files for each target, and lays out what they declare. */
    List<Prediction> predict(List<Path> files, Subcommand.Session session) {
        return new Predictor(request(files, List.of(), session), toolchain(session), session.terminal()::progress)
                .predict();
    }
}
