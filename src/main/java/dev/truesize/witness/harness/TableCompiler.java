package dev.truesize.witness.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.evidence.Figures;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.DumpFilter;
import dev.truesize.toolchain.RecordDump;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.Workspace;
import dev.truesize.witness.question.FileQuestions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compiles the user's file with a table of its figures, once, and reads the table back without running anything. Thread-safe. */
public final class TableCompiler {
    /** The harness has the program's {@code main}. As a function-like macro, this leaves members of that name alone. */
    static final String HIDE_MAIN = "#define main(...) truesize_users_main(__VA_ARGS__)\n";

    private static final String BEFORE_COPIES = "#pragma pack()\n#ifdef __cplusplus\n#define _Bool bool\n#endif\n";

    /** A type that is marked as unavailable still has a layout, but no code may name it. */
    private static final List<String> ALL_AVAILABLE = List.of(
            "-Davailability(...)=",
            "-D__availability__(...)=",
            "-Dunavailable=deprecated",
            "-D__unavailable__=__deprecated__");

    private final WitnessCompiler compiler;
    private final Toolchain toolchain;
    private final Map<String, Supplier<Compiled>> started = new ConcurrentHashMap<>();

    /** The answers, and the object file that holds them, which the harness can be linked with. */
    public record Compiled(FileQuestions questions, Figures figures, ClassDumps dumps, Path object) {}

    public TableCompiler(WitnessCompiler compiler, Toolchain toolchain) {
        this.compiler = compiler;
        this.toolchain = toolchain;
    }

    public WitnessCompiler compiler() {
        return compiler;
    }

    /** Why this compiler cannot be asked about a file; empty if it can. */
    public Optional<String> obstacle(FileQuestions file) {
        if (compiler.isClang()) {
            return Optional.empty();
        }
        if (file.compilation().unit().language().isObjC()) {
            return Optional.of("only clang compiles Apple's Objective-C");
        }
        if (file.compilation().unit().language().isCpp()
                && toolchain
                        .workspace()
                        .ask(compiler.executable().toString(), "-print-prog-name=cc1plus")
                        .filter(path -> path.contains("/"))
                        .isEmpty()) {
            return Optional.of("this gcc is installed without g++");
        }
        return StandaloneRecords.of(file).needsClang()
                ? Optional.of("only clang has _BitInt on every target")
                : Optional.empty();
    }

    public Compiled compile(FileQuestions questions) {
        return started.computeIfAbsent(questions.digest(), _ -> Parallel.start(() -> compileNow(questions)))
                .get();
    }

    /** How clang spells an instantiation is not always valid source. Instantiations that are left out count as not compared. */
    private Compiled compileNow(FileQuestions questions) {
        try {
            return compileTable(questions);
        } catch (InputException e) {
            FileQuestions fewer = questions.without(
                    record -> record.isClass() && record.name().contains("<"));
            if (fewer.records().size() == questions.records().size()) {
                throw e;
            }
            return compileTable(fewer);
        }
    }

    private Compiled compileTable(FileQuestions questions) {
        Workspace workspace = toolchain.workspace();
        Unit unit = questions.compilation().unit();
        StandaloneRecords records = StandaloneRecords.ofLocalTypes(questions);
        Path source = workspace.write(
                "table",
                HIDE_MAIN
                        + unit.includeLine()
                        + (records.definitions().isEmpty() ? "" : BEFORE_COPIES)
                        + records.source(0));
        Path object = source.resolveSibling("table.o");
        Figures figures = new Figures();
        Path dump = workspace.write("classes", "");
        String printed = run(questions.compilation(), dumpFlags(questions, dump), source, object);
        RecordTable.read(read(object), questions.abi().target(), questions.records(), figures);
        return new Compiled(
                questions,
                figures,
                compiler.isClang()
                        ? ClassDumps.ofClang(printed, questions)
                        : ClassDumps.ofGcc(new String(read(dump), UTF_8), questions),
                object);
    }

    /** The table makes the compiler lay out only the classes that it names. */
    private List<String> dumpFlags(FileQuestions questions, Path dump) {
        if (questions.classes().isEmpty()) {
            return List.of();
        }
        if (!compiler.isClang()) {
            return List.of("-fdump-lang-class=" + dump);
        }
        boolean allNamed = questions.classes().stream()
                .allMatch(record ->
                        !record.name().contains("<") && questions.parsedSizes().containsKey(record.name()));
        return Stream.concat(RecordDump.FLAGS.stream(), allNamed ? Stream.empty() : RecordDump.OF_EVERY_CLASS.stream())
                .toList();
    }

    /** The ivar offsets and sizes of the classes that the file implements. */
    public Figures emitClasses(Compilation compilation) {
        Path assembly = toolchain.workspace().newFile("classes.ll");
        run(
                compilation,
                List.of("-S", "-emit-llvm", "-O0", "-g0"),
                compilation.unit().file(),
                assembly);
        return ObjCEmittedClasses.read(new String(read(assembly), UTF_8));
    }

    /** Returns what the compiler prints. */
    private String run(Compilation compilation, List<String> moreFlags, Path source, Path output) {
        Unit unit = compilation.unit();
        List<String> command = new ArrayList<>(compiler.compileCommand(compilation, source, output));
        command.addAll(moreFlags);
        Child.Result result = toolchain.workspace().run(command, DumpFilter::read);
        if (!result.succeeded() && result.errors().contains("is unavailable")) {
            command.addAll(ALL_AVAILABLE);
            result = toolchain.workspace().run(command, DumpFilter::read);
        }
        if (result.exitCode() == 1 && result.errors().contains("error")) {
            String complaint = result.complaint()
                    .replace(unit.file().toString(), unit.name())
                    .replace(source.toString(), "its table of figures");
            throw new InputException("%s cannot compile %s for %s: %s"
                    .formatted(compiler.version(), unit.name(), compilation.target(), complaint));
        }
        if (!result.succeeded() || !Files.exists(output)) {
            throw new ToolException(compiler.executable() + " failed: " + result.complaint());
        }
        return result.output();
    }

    private static byte[] read(Path output) {
        try {
            return Files.readAllBytes(output);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the compiler's output", e);
        }
    }
}
