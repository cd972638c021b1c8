package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_DetailedPreprocessingRecord;

import dev.truesize.model.Declarations;
import dev.truesize.model.Selection;
import dev.truesize.read.FileOutcome;
import dev.truesize.read.SourceFile;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.CompilerRules;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads one source file into the model. */
public final class SourceReader {
    private final Compilation compilation;
    private final Selection selection;
    private final Toolchain toolchain;
    private final ObjCRepairs.Repaired repaired;

    private SourceReader(Compilation original, Selection selection, Toolchain toolchain) {
        this.selection = selection;
        this.toolchain = toolchain;
        if (original.unit().language().isObjC()) {
            this.repaired = new ObjCRepairs(original, toolchain).repair();
        } else {
            new Parser(original, toolchain, List.of()).rehearse();
            this.repaired = new ObjCRepairs.Repaired(original, Set.of(), List.of());
        }
        this.compilation = repaired.compilation();
    }

    /** Call this on a thread from {@link Parallel}, whose stack is deep enough for libclang. */
    public static FileOutcome read(Unit unit, Target target, Selection selection, Toolchain toolchain) {
        SystemHeaders headers = toolchain.headers(target);
        if (headers.disguiseCompiler()) {
            FileOutcome without = new SourceReader(
                            new Compilation(unit, target, SystemHeaders.FREESTANDING), selection, toolchain)
                    .parse(List.of());
            if (!(without instanceof FileOutcome.Refusal refusal && refusal.missingInclude())) {
                return without;
            }
        }
        return new SourceReader(new Compilation(unit, target, headers), selection, toolchain).parse(List.of());
    }

    private FileOutcome parse(List<String> moreFlags) {
        Parser parser = new Parser(compilation, toolchain, moreFlags);
        LayoutFlags flags = LayoutFlags.of(compilation.unit().flags(), compilation.target());
        try (TranslationUnit source =
                parser.parse(selection.symbols() == null ? 0 : CXTranslationUnit_DetailedPreprocessingRecord())) {
            List<TranslationUnit.Diagnostic> errors = source.errors();
            if (!errors.isEmpty()) {
                return parser.refusal(errors, source);
            }
            AttributeReader attributes = new AttributeReader(parser, source, flags);
            SourceFile file = read(parser, source, attributes, flags);
            if (attributes.unevaluated().isEmpty()) {
                return file;
            }
            if (!moreFlags.isEmpty()) {
                return new FileOutcome.Refusal(attributes.unevaluated().getFirst(), false);
            }
        }
        return parse(PragmaProbe.EVALUATING_FLAGS);
    }

    private SourceFile read(Parser parser, TranslationUnit source, AttributeReader attributes, LayoutFlags flags) {
        if (selection.all() && selection.globs().isEmpty()) {
            attributes.probeEarly();
        }
        FigureReader figures = new FigureReader();
        TypeReader types =
                new TypeReader(attributes, figures, compilation.unit().language());
        RecordFinder records = new RecordFinder(source, types, selection);
        Declarations declarations = records.read();
        List<String> knownNames = new ArrayList<>(selection.globs().isEmpty() ? List.of() : records.knownNames());
        if (compilation.unit().language().isObjC()) {
            ObjCClassReader classes = new ObjCClassReader(
                    new ObjCClassScan(source, compilation.target()), types, flags.pack(), repaired.defaulted());
            declarations = declarations.withClasses(classes.read(selection));
            knownNames.addAll(classes.knownNames());
        }
        if (selection.symbols() != null) {
            declarations = declarations.withSymbols(
                    new SymbolReader(parser, types, selection.symbols(), new OwnFiles(selection)).read(source));
        }
        return new SourceFile(
                compilation, abi(flags, types), declarations, figures.figures(), repaired.repairs(), knownNames);
    }

    /** Asking the compiler costs a process, and so is left to the few files that depend on the answer. */
    private Abi abi(LayoutFlags flags, TypeReader types) {
        Target target = compilation.target();
        List<String> words = compilation.unit().flags();
        Abi assumed = new Abi(target, Compiler.clang(toolchain.clang().major()), flags);
        boolean depends = types.metWideBitInt()
                || (target.alignsVectorsToRegisters()
                        && !CompilerRules.machineFlags(words).isEmpty());
        return depends ? toolchain.rules().ask(toolchain.clang().executable(), assumed, words) : assumed;
    }
}
