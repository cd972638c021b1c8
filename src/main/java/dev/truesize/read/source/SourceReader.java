package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_DetailedPreprocessingRecord;

import dev.truesize.input.FileOutcome;
import dev.truesize.input.OtherBuilds;
import dev.truesize.input.ProjectOutline;
import dev.truesize.input.Purpose;
import dev.truesize.input.Source;
import dev.truesize.input.SourceFile;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.read.source.attribute.AlignmentProbe;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.attribute.PendingPragmas;
import dev.truesize.read.source.body.OrderReader;
import dev.truesize.read.source.cpp.CppClassReader;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.objc.ObjCClassReader;
import dev.truesize.read.source.objc.ObjCClassScan;
import dev.truesize.read.source.objc.ObjCGuesses;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.repair.Repairs;
import dev.truesize.read.source.repair.SourceEdits;
import dev.truesize.read.source.symbol.SymbolReader;
import dev.truesize.read.source.type.CanonicalTypes;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.read.source.type.RecordFinder;
import dev.truesize.read.source.type.TypeReader;
import dev.truesize.read.source.type.ValueTypes;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.CompilerRules;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads source files into the model, for one run. Thread-safe. */
public final class SourceReader {
    private final Selection selection;
    private final Purpose purpose;
    private final ProjectOutline project;
    private final OtherBuilds builds;
    private final Toolchain toolchain;
    private final Precompiler precompiler;

    public SourceReader(
            Selection selection, Purpose purpose, ProjectOutline project, OtherBuilds builds, Toolchain toolchain) {
        this.selection = selection;
        this.purpose = purpose;
        this.project = project;
        this.builds = builds;
        this.toolchain = toolchain;
        // What a precompiled header declares is not listed, so it cannot be selected.
        this.precompiler = new Precompiler(
                selection.reachesIncludes() || purpose.compiles() ? Set.of() : project.frameworks(), toolchain);
    }

    /** Call this on a thread from {@link Parallel}, whose stack is deep enough for nested types. */
    public FileOutcome read(Source source, Target target) {
        SystemHeaders headers = toolchain.headers(target, source.sysroot());
        Unit unit = ValueTypes.declareIn(source.unit(), selection, toolchain.workspace());
        if (headers.disguiseCompiler()) {
            FileOutcome without = read(source, new Compilation(unit, target, SystemHeaders.FREESTANDING));
            if (!(without instanceof FileOutcome.Refusal refusal && refusal.missingInclude())) {
                return without;
            }
        }
        return read(source, new Compilation(unit, target, headers));
    }

    private FileOutcome read(Source source, Compilation compilation) {
        if (source.wasFound()
                && !project.frameworks().isEmpty()
                && compilation.unit().language().isObjC()
                && !compilation.usesStandIn()) {
            try {
                if (read(source, compilation, precompiler::flagsFor) instanceof SourceFile file) {
                    return file;
                }
            } catch (InputException _) {
                // The pragmas in a precompiled header cannot be probed. Any other cause will show again.
            }
        }
        return read(source, compilation, _ -> List.of());
    }

    private FileOutcome read(Source source, Compilation compilation, Function<Compilation, List<String>> precompiled) {
        int options = selection.symbols() == null && purpose != Purpose.REORDERING
                ? 0
                : CXTranslationUnit_DetailedPreprocessingRecord();
        Repairs repairs =
                new Repairs(source, compilation, purpose, project, new OwnFiles(selection), toolchain, precompiled);
        List<String> unevaluated = new ArrayList<>();
        LayoutFlags flags = LayoutFlags.of(compilation.unit().flags(), compilation.target());
        boolean takesAll = takesAllOfC(compilation);
        PendingPragmas pragmas = new PendingPragmas(
                takesAll ? repairs.parser().withFlags(AlignmentProbe.EVALUATING_FLAGS) : repairs.parser());
        if (takesAll && !source.wasFound()) {
            pragmas.start();
        }
        try (TranslationUnit parsed =
                takesAll ? repairs.parsePreferring(pragmas.parser(), options) : repairs.parse(options)) {
            if (!repairs.errors().isEmpty()) {
                return repairs.parser().refusal(repairs.errors(), parsed);
            }
            SourceFile file =
                    convert(source, repairs, pragmas.afterParseBy(repairs.parser()), parsed, flags, unevaluated);
            if (unevaluated.isEmpty()) {
                return file;
            }
        }
        unevaluated.clear();
        Parser evaluating = repairs.parser().withFlags(AlignmentProbe.EVALUATING_FLAGS);
        try (TranslationUnit parsed = evaluating.parse(options)) {
            List<TranslationUnit.Diagnostic> errors = repairs.errorsOf(parsed);
            if (!errors.isEmpty()) {
                return evaluating.refusal(errors, parsed);
            }
            SourceFile file = convert(source, repairs, new PendingPragmas(evaluating), parsed, flags, unevaluated);
            return unevaluated.isEmpty() ? file : new FileOutcome.Refusal(unevaluated.getFirst(), false);
        }
    }

    /**
     * All of a system's headers always hold a pragma, and an alignment that is an expression. The pragmas are then read
     * during the parse, and printing the alignments' values spares a second parse.
     */
    private boolean takesAllOfC(Compilation compilation) {
        return selection.all()
                && selection.globs().isEmpty()
                && selection.symbols() == null
                && compilation.unit().language() == Language.C;
    }

    /** Adds to {@code unevaluated} each alignment whose value was not found. With any, the result is wrong. */
    private SourceFile convert(
            Source source,
            Repairs repairs,
            PendingPragmas pragmas,
            TranslationUnit parsed,
            LayoutFlags flags,
            List<String> unevaluated) {
        Parser parser = pragmas.parser();
        Compilation compilation = parser.compilation();
        AttributeReader attributes = new AttributeReader(pragmas, parsed, flags);

        FigureReader figures = new FigureReader();
        OwnFiles own = new OwnFiles(selection);
        GccBranches gcc = new GccBranches(source, purpose, parser, parsed, own);
        BuildDifferences differences = new BuildDifferences(source, parser, attributes, figures);
        Guesses guesses = new Guesses(
                source,
                repairs.log(),
                parser,
                parsed,
                own,
                type -> gcc.doubtAbout(type).or(() -> differences.doubtAbout(type)));
        CanonicalTypes canonical = purpose == Purpose.COMPARING ? new CanonicalTypes(figures, guesses) : null;
        TypeReader types =
                new TypeReader(attributes, figures, compilation.unit().language(), canonical);
        RecordFinder records = new RecordFinder(parsed, types, selection, guesses);
        Declarations declarations = records.read();
        List<String> knownNames = new ArrayList<>(selection.globs().isEmpty() ? List.of() : records.knownNames());
        List<NamedRecord> asParsed = declarations.records();
        if (compilation.unit().language().isCpp()) {
            CppClassReader classes =
                    new CppClassReader(parser, parsed, selection, guesses, attributes, figures, purpose);
            declarations = classes.complete(declarations, records.pending());
            knownNames.addAll(classes.knownNames());
        }
        if (compilation.unit().language().isObjC()) {
            ObjCClassReader classes = new ObjCClassReader(
                    new ObjCClassScan(parsed, compilation.target(), own),
                    types,
                    flags.pack(),
                    repairs.defaulted(),
                    new ObjCGuesses(source, compilation, repairs.log(), guesses));
            declarations = declarations.withClasses(classes.read(selection));
            knownNames.addAll(classes.knownNames());
        }
        List<NamedRecord> values = new ValueTypes(parsed, types, figures, guesses).read(selection, knownNames);
        values.forEach(value -> knownNames.add(value.name()));
        declarations = declarations
                .withRecords(Stream.concat(declarations.records().stream(), values.stream())
                        .toList())
                .plus(repairs.log().lostTypes(), repairs.log().notes())
                .plus(
                        gcc.missed().stream()
                                .filter(type -> selection.takes(type.names(), true))
                                .toList(),
                        repairs.warnings())
                .plus(List.of(), attributes.ignored());
        if (canonical != null) {
            declarations = declarations.withDetails(
                    TypeDetails.of(List.of(canonical.details(parsed, selection, types), declarations.details())));
        }
        if (selection.symbols() != null) {
            declarations =
                    declarations.withSymbols(new SymbolReader(parser, types, selection.symbols(), own).read(parsed));
        }
        // A C++ expression may mean nothing outside its scope, so there the values have come from debug information.
        unevaluated.addAll(
                compilation.unit().language().isCpp()
                        ? List.of()
                        : attributes.alignments().unevaluated());
        Set<Path> included = !source.wasFound()
                ? Set.of()
                : parsed.files().stream()
                        .filter(own::hold)
                        .map(path -> UserFiles.realPath(Path.of(path)))
                        .collect(Collectors.toSet());
        return new SourceFile(
                compilation,
                abi(compilation, flags, types).withFamily(source.compiler()),
                declarations,
                asParsed,
                figures.figures(),
                repairs.log().inWords(),
                knownNames,
                included,
                purpose == Purpose.REORDERING
                        ? new OrderReader(parsed, own, new SourceEdits(source.drafts(), toolchain.lexer()))
                                .read(builds, repairs.log(), repairs.defaulted())
                        : OrderFacts.NONE);
    }

    /** Asking the compiler costs a process, and so is left to the few files that depend on the answer. */
    private Abi abi(Compilation compilation, LayoutFlags flags, TypeReader types) {
        Target target = compilation.target();
        List<String> words = compilation.unit().flags();
        Abi assumed = new Abi(target, Compiler.clang(toolchain.clang().major()), flags);
        boolean depends = types.metWideBitInt()
                || (target.alignsVectorsToRegisters()
                        && !CompilerRules.machineFlags(words).isEmpty());
        return depends ? toolchain.rules().ask(toolchain.clang().executable(), assumed, words) : assumed;
    }
}
