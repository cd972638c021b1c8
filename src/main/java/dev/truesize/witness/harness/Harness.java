package dev.truesize.witness.harness;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingFormat;
import dev.truesize.model.InputException;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.witness.question.ObjCClassQuestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the harness in {@code native/} for one target, and runs it. */
public record Harness(Target target, WitnessCompiler compiler, Execution.Possible execution, Toolchain toolchain) {
    /** jemalloc's thread-local data does not fit in what glibc reserves for libraries that are loaded late. */
    private static final Map<String, String> ROOM_FOR_LIBRARY =
            Map.of("GLIBC_TUNABLES", "glibc.rtld.optional_static_tls=16384");
    /** {@code native/library.c} ends with this code when the library will not do. */
    private static final int BAD_LIBRARY = 2;

    /** The harness could not be linked on this machine, which skips the witness. */
    public static final class CannotLink extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotLink(String message) {
            super(message);
        }
    }

    /** Measures the size classes of the system's allocator, or of the one in a shared library. */
    public Recording measureHeap(@Nullable Path library) {
        return run(main(library).heap(), List.of());
    }

    /** Reports and allocates the records of one compiled file. */
    public Recording measure(TableCompiler.Compiled compiled, @Nullable Path library) {
        List<String> inputs = new ArrayList<>(List.of(compiled.object().toString()));
        if (compiled.questions().compilation().unit().language().isCpp() && hasCppLibrary()) {
            inputs.addAll(List.of(target.os().isApple() ? "-lc++" : "-lstdc++", "-lm"));
        }
        return run(main(library).records(compiled.questions().digest(), 0), inputs);
    }

    /** A class that uses nothing of the library links without it. */
    private boolean hasCppLibrary() {
        return target.os().isApple()
                || (target.os() == Os.LINUX && libraryFile("libstdc++.a").isPresent());
    }

    private Optional<Path> libraryFile(String name) {
        String program = compiler.executable().toString();
        String question = "-print-file-name=" + name;
        return (compiler.isClang()
                        ? toolchain.workspace().ask(program, "--target=" + target.triple(), question)
                        : toolchain.workspace().ask(program, question))
                .map(Path::of)
                .filter(Path::isAbsolute);
    }

    public Recording measure(StandaloneRecords records, @Nullable Path library) {
        return run(
                main(library).records(records.digest(), 0),
                List.of(
                        "-w",
                        toolchain
                                .workspace()
                                .write("table.c", records.source(0))
                                .toString()));
    }

    /** Defines the classes in the target's runtime, and reports and allocates them. */
    public Recording measure(List<ObjCClassQuestion> classes, long extraBytes) {
        return run(new HarnessMain().classes(classes, extraBytes), classInputs(classes));
    }

    public List<String> classInputs(List<ObjCClassQuestion> classes) {
        if (!compiler.isClang()) {
            throw new CannotLink("only clang compiles Apple's Objective-C");
        }
        if (target.os() == Os.MUSL) {
            throw new CannotLink("there is no Objective-C runtime for musl");
        }
        List<String> inputs = new ArrayList<>(List.of(
                "-w",
                toolchain
                        .workspace()
                        .write("classes.m", ObjCClassSource.of(classes))
                        .toString(),
                "-lobjc"));
        inputs.addAll(
                target.os().isApple()
                        ? List.of("-framework", "Foundation")
                        : List.of(
                                "-fobjc-runtime=gcc",
                                "-idirafter",
                                gnuRuntimeHeaders().toString()));
        return inputs;
    }

    private Path gnuRuntimeHeaders() {
        return libraryFile("libobjc.a")
                .map(library -> library.resolveSibling("include"))
                .orElseThrow(() -> new CannotLink(
                        "GNU's Objective-C runtime for " + target + " is not installed (Debian's libobjc-*-dev)"));
    }

    private HarnessMain main(@Nullable Path library) {
        if (library != null && target.os().isLinux() && !toolchain.host().is(target)) {
            throw new CannotLink("a harness for another Linux is static, and cannot load " + library.getFileName());
        }
        return library == null ? new HarnessMain() : new HarnessMain().library(library);
    }

    public Path link(HarnessMain main, List<String> moreInputs) {
        // As one translation unit, the harness costs one run of the compiler.
        String includes =
                main.parts().stream().map(name -> "#include \"" + name + "\"\n").collect(joining());
        Path source = toolchain.workspace().write("record.c", includes + main.source());
        Path program = source.resolveSibling("harness");
        List<String> inputs = new ArrayList<>(List.of(
                "-D_GNU_SOURCE",
                "-iquote",
                toolchain.nativeFolder(HarnessMain.FILES).toString(),
                source.toString()));
        inputs.addAll(moreInputs);
        inputs.addAll(main.loadsLibrary() && !target.os().isApple() ? List.of("-ldl") : List.of());
        Child.Result linked = toolchain.workspace().run(compiler.linkCommand(target, toolchain, inputs, program));
        if (linked.exitCode() > 1) {
            throw new ToolException(compiler.executable() + " failed: " + linked.complaint());
        }
        if (!linked.succeeded()) {
            throw new CannotLink("the harness does not link: " + linked.complaint());
        }
        return program;
    }

    private Recording run(HarnessMain main, List<String> moreInputs) {
        List<String> command = new ArrayList<>(execution.launcher());
        Path program = link(main, moreInputs);
        if (!Files.isExecutable(program)) {
            throw new ToolException(
                    "the harness cannot run from " + toolchain.host().temporaryFolder()
                            + ", as when a folder is mounted noexec. Set TMPDIR to one that allows programs");
        }
        command.add(program.toString());
        Child.Result result = toolchain
                .workspace()
                .start(command, main.loadsLibrary() ? ROOM_FOR_LIBRARY : Map.of())
                .await();
        if (main.loadsLibrary() && result.exitCode() == BAD_LIBRARY) {
            throw new InputException("--malloc-library: " + result.complaint());
        }
        if (!result.succeeded()) {
            throw new ToolException(
                    "the harness for %s failed %s: %s".formatted(target, execution.describe(), result.complaint()));
        }
        try {
            Recording recording =
                    RecordingFormat.parse(result.output(), "its output").getFirst();
            return execution.emulator() == null ? recording : recording.with("emulator", execution.emulator());
        } catch (InputException e) {
            throw new ToolException("the harness for " + target + " printed no whole recording: " + e.getMessage(), e);
        }
    }
}
