package dev.truesize.cli;

import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.macho.MachO;
import dev.truesize.read.project.CompileCommands;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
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
    final TargetOptions target = new TargetOptions();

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

    @Mixin
    final ObjectOptions objects = new ObjectOptions();

    Selection selection() {
        return new Selection(types, all);
    }

    boolean hasCompileCommands() {
        return compileCommands != null;
    }

    List<String> flags(Subcommand.Session session) {
        List<String> flags = new ArrayList<>();
        includes.forEach(folder -> flags.addAll(List.of("-I", folder)));
        defines.forEach(macro -> flags.add("-D" + macro));
        flags.addAll(session.clangFlags());
        return flags;
    }

    @Nullable
    CompileCommands database() {
        return compileCommands == null ? null : new CompileCommands(compileCommands);
    }

    List<Unit> units(List<Path> files, Subcommand.Session session) {
        return units(files, database(), session);
    }

    /** The files named; with none, those that the compilation database lists. */
    List<Unit> units(List<Path> files, @Nullable CompileCommands database, Subcommand.Session session) {
        List<Path> wanted = files.isEmpty() && database != null ? database.files() : files;
        if (wanted.isEmpty()) {
            throw new InputException("name a source file, or - for standard input");
        }
        return wanted.stream()
                .distinct()
                .map(file -> {
                    if (MachO.recognises(file)) {
                        throw new InputException(file
                                + ": this command needs source. show, audit, classes and decode read Mach-O files");
                    }
                    List<String> flags = new ArrayList<>(database == null ? List.of() : database.flagsFor(file));
                    flags.addAll(flags(session));
                    return Subcommand.Session.isStandardInput(file)
                            ? Unit.of(Subcommand.Session.name(file), session.read(file), flags, session.workspace())
                            : Unit.of(file, flags, session.workspace());
                })
                .toList();
    }

    Toolchain toolchain(Subcommand.Session session) {
        Map<Target, Path> folders = new HashMap<>();
        for (String sysroot : sysroots) {
            int equals = sysroot.indexOf('=');
            if (equals > 0 && !sysroot.substring(0, equals).contains("/")) {
                folders.put(Targets.named(sysroot.substring(0, equals)), Path.of(sysroot.substring(equals + 1)));
            } else {
                Targets.ALL.forEach(any -> folders.putIfAbsent(any, Path.of(sysroot)));
            }
        }
        return new Toolchain(session.workspace(), folders);
    }

    /** Reads the files for each target, and lays out what they declare. */
    List<Prediction> predict(List<Path> files, Subcommand.Session session) {
        return new Predictor(this, files, session).predict(List.of());
    }
}
