package dev.truesize.cli;

import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.cli.Subcommand.Session;
import dev.truesize.config.Config;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of every command that reads source. */
final class SourceOptions {
    private static final Pattern SIZED_CLASS = Pattern.compile("\\s*([^=\\s]+)\\s*=\\s*(\\d{1,9})\\s*");

    private final TargetOptions target;
    private final Many<String> types;
    private final Flag all;
    private final Many<Path> excluded;
    private final Many<String> includes;
    private final Many<String> defines;
    private final Many<String> sysroots;
    private final Single<Path> compileCommands;
    private final Single<String> compiler;
    private final Many<String> superclassSizes;
    private final Single<Integer> extraBytes;

    SourceOptions(Options options) {
        target = new TargetOptions(options);
        types = options.repeated(
                "--type",
                "NAME",
                String.class,
                "Only types with this name or glob, from included headers too. Repeatable.");
        all = options.flag("--all", "Also the types of included headers.");
        excluded = options.repeated(
                "--exclude",
                "PATH",
                Path.class,
                "Leave this file or folder out of a project. Its headers are still found. Repeatable.");
        includes = options.repeated("-I", "DIR", String.class, "Add a folder to the include path.");
        defines = options.repeated("-D", "MACRO[=VALUE]", String.class, "Define a macro.");
        sysroots = options.repeated(
                "--sysroot", "[TARGET=]DIR", String.class, "Take system headers from here, for one target or for all.");
        compileCommands = options.single(
                "--compile-commands",
                "FILE",
                Path.class,
                "Take each file's flags from a compile_commands.json. Further clang flags go after --.");
        compiler = options.single(
                "--compiler",
                "clang|gcc",
                String.class,
                "Whose rules to follow. Default: clang's, or those of the compiler in a compilation database.");
        superclassSizes = options.repeated(
                "--superclass-size",
                "CLASS=N",
                String.class,
                "Where the last ivar of a framework class ends, such as UIView=400. Repeatable.",
                Options.COMMA_SEPARATED);
        extraBytes = options.single(
                "--extra-bytes", "N", Integer.class, "Bytes added to each object, as by class_createInstance.");
    }

    /** With no file, and no database, {@code fallback} is read. */
    PredictionRequest request(List<Path> files, List<Path> fallback, Session session) {
        List<String> flags = new ArrayList<>();
        includes.get().forEach(folder -> flags.addAll(List.of("-I", folder)));
        defines.get().forEach(macro -> flags.add("-D" + macro));
        flags.addAll(session.clangFlags());
        List<Input> inputs = (files.isEmpty() && compileCommands.get() == null ? fallback : files)
                .stream()
                        .distinct()
                        .<Input>map(file -> Session.isStandardInput(file) ? session.text(file) : new Input.AtPath(file))
                        .toList();
        return new PredictionRequest(
                new ReadRequest(
                                inputs,
                                flags,
                                compileCommands.get(),
                                new Selection(types.get(), all.isSet()),
                                compiler.get() == null ? null : Compiler.Family.named(compiler.get()))
                        .without(excluded.get()),
                target.targets(),
                target.allocatorName(),
                assumptions());
    }

    /** What the command line leaves open of the files and the compiler is taken from the configuration. */
    PredictionRequest request(List<Path> files, Config config, Session session) {
        PredictionRequest request = request(files, config.headers(), session);
        return request.withSource(request.source().orCompiler(config.compiler()));
    }

    /** What only a running program knows about its objects. */
    private ObjCClassLayouts.Assumptions assumptions() {
        if (extraBytes.orElse(0) < 0) {
            throw new InputException("--extra-bytes cannot be negative");
        }
        Map<String, Long> byName = new HashMap<>();
        for (String size : superclassSizes.get()) {
            Matcher parts = SIZED_CLASS.matcher(size);
            if (!parts.matches()) {
                throw new InputException(
                        "--superclass-size takes a class and a number of bytes, such as UIView=400, not '" + size
                                + "'");
            }
            byName.put(parts.group(1), Long.parseLong(parts.group(2)));
        }
        return new ObjCClassLayouts.Assumptions(byName, extraBytes.orElse(0));
    }

    Toolchain toolchain(Session session) {
        return new Toolchain(session.workspace(), sysroots(Map.of()));
    }

    /** The sysroots of the command line, and for the other targets the configured ones. */
    Map<Target, Path> sysroots(Map<Target, Path> configured) {
        Map<Target, Path> folders = new HashMap<>();
        for (String sysroot : sysroots.get()) {
            int equals = sysroot.indexOf('=');
            if (equals > 0 && !sysroot.substring(0, equals).contains("/")) {
                folders.put(Targets.named(sysroot.substring(0, equals)), Path.of(sysroot.substring(equals + 1)));
            } else {
                Targets.ALL.forEach(any -> folders.putIfAbsent(any, Path.of(sysroot)));
            }
        }
        configured.forEach(folders::putIfAbsent);
        return folders;
    }

    /** Reads the files for each target, and lays out what they declare. */
    List<Prediction> predict(List<Path> files, Session session) {
        return new Predictor(request(files, List.of(), session), toolchain(session), session.terminal()::progress)
                .predict();
    }
}
