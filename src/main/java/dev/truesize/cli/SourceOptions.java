package dev.truesize.cli;

import dev.truesize.config.Config;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Selection;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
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

/** The options of every command that reads source. */
final class SourceOptions {

    private final TargetOptions target = new TargetOptions();
    private final List<String> types = new ArrayList<>();

    private boolean all;
    private final List<Path> excluded = new ArrayList<>();
    private final List<String> includes = new ArrayList<>();

    private final List<String> defines = new ArrayList<>();
    private final List<String> sysroots = new ArrayList<>();

    private @Nullable Path compileCommands;
    private @Nullable String compiler;

    private final ObjectOptions objects = new ObjectOptions();

    void declare(Options options) {
        target.declare(options);
        options.repeated(
                "--type",
                "NAME",
                String.class,
                types::addAll,
                "Only types with this name or glob, from included headers too. Repeatable.");
        options.flag("--all", on -> all = on, "Also the types of included headers.");
        options.repeated(
                "--exclude",
                "PATH",
                Path.class,
                excluded::addAll,
                "Leave this file or folder out of a project. Its headers are still found. Repeatable.");
        options.repeated("-I", "DIR", String.class, includes::addAll, "Add a folder to the include path.");
        options.repeated("-D", "MACRO[=VALUE]", String.class, defines::addAll, "Define a macro.");
        options.repeated(
                "--sysroot",
                "[TARGET=]DIR",
                String.class,
                sysroots::addAll,
                "Take system headers from here, for one target or for all.");
        options.single(
                "--compile-commands",
                "FILE",
                Path.class,
                given -> compileCommands = given,
                "Take each file's flags from a compile_commands.json. Further clang flags go after --.");
        options.single(
                "--compiler",
                "clang|gcc",
                String.class,
                given -> compiler = given,
                "Whose rules to follow. Default: clang's, or those of the compiler in a compilation database.");
        objects.declare(options);
    }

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
                                compiler == null ? null : Compiler.Family.named(compiler))
                        .without(excluded),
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
