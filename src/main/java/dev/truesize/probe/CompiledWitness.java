package dev.truesize.probe;

import dev.truesize.evidence.Figures;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Child;
import dev.truesize.toolchain.ToolException;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles the user's file with a table of its figures, and reads the answers without running anything. */
public record CompiledWitness(WitnessCompiler compiler, Toolchain toolchain) {
    /** The harness has the program's {@code main}. As a function-like macro, this leaves members of that name alone. */
    static final String HIDE_MAIN = "#define main(...) truesize_users_main(__VA_ARGS__)\n";

    /** The answers, and the object file that holds them, which the harness can be linked with. */
    public record Compiled(Questions questions, Figures figures, Path object) {}

    public Compiled compile(Questions questions) {
        Workspace workspace = toolchain.workspace();
        Unit unit = questions.compilation().unit();
        Path source =
                workspace.write("table", HIDE_MAIN + unit.includeLine() + RecordTable.source(questions.records(), 0));
        Path object = source.resolveSibling("table.o");
        Child.Result result = workspace.run(compiler.compileCommand(questions.compilation(), source, object));
        if (result.exitCode() == 1 && result.errors().contains("error")) {
            String complaint = result.complaint()
                    .replace(unit.file().toString(), unit.name())
                    .replace(source.toString(), "its table of figures");
            throw new InputException("%s cannot compile %s for %s: %s"
                    .formatted(
                            compiler.version(),
                            unit.name(),
                            questions.compilation().target(),
                            complaint));
        }
        if (!result.succeeded() || !Files.exists(object)) {
            throw new ToolException(compiler.executable() + " failed: " + result.complaint());
        }
        Figures figures = new Figures();
        try {
            RecordTable.read(Files.readAllBytes(object), questions.records(), figures);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the compiler's output", e);
        }
        return new Compiled(questions, figures, object);
    }
}
