package dev.truesize.probe;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingFormat;
import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Child;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.ToolException;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the harness in {@code native/} for one target, and runs it. */
public record ExecutedWitness(
        Target target, WitnessCompiler compiler, Execution.Possible execution, Toolchain toolchain) {

    /** The harness could not be linked on this machine, which skips the witness. */
    public static final class CannotLink extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotLink(String message) {
            super(message);
        }
    }

    /** Measures the allocator's size classes. */
    public Recording measureHeap() {
        return run(link(new HarnessMain().heap(), List.of()));
    }

    /** Reports and allocates the records of one compiled file. */
    public Recording measure(CompiledWitness.Compiled compiled) {
        HarnessMain main = new HarnessMain()
                .line("declarations " + compiled.questions().digest())
                .records(0);
        return run(link(main, List.of(compiled.object().toString())));
    }

    Path link(HarnessMain main, List<String> moreInputs) {
        // As one translation unit, the harness costs one run of the compiler.
        String includes = HarnessMain.FILES.stream()
                .filter(name -> name.endsWith(".c"))
                .map(name -> "#include \"" + name + "\"\n")
                .collect(joining());
        Path source = toolchain.workspace().write("main.c", includes + main.source());
        Path program = source.resolveSibling("harness");
        List<String> inputs = new ArrayList<>(
                List.of("-iquote", toolchain.nativeFolder(HarnessMain.FILES).toString(), source.toString()));
        inputs.addAll(moreInputs);
        Child.Result linked = toolchain.workspace().run(compiler.linkCommand(target, toolchain, inputs, program));
        if (linked.exitCode() > 1) {
            throw new ToolException(compiler.executable() + " failed: " + linked.complaint());
        }
        if (!linked.succeeded()) {
            throw new CannotLink("the harness does not link: " + linked.complaint());
        }
        return program;
    }

    private Recording run(Path program) {
        List<String> command = new ArrayList<>(execution.launcher());
        command.add(program.toString());
        Child.Result result = toolchain.workspace().run(command);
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
