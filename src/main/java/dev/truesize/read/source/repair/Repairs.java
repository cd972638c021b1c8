package dev.truesize.read.source.repair;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static java.util.stream.Collectors.joining;

import dev.truesize.input.ProjectOutline;
import dev.truesize.input.Purpose;
import dev.truesize.input.Source;
import dev.truesize.read.source.attribute.IgnoredAttributes;
import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.objc.ObjCClassScan;
import dev.truesize.read.source.parser.DefinedMacros;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.target.Os;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file, and mends what stands in the way: pasted text lacks its imports, and a project its frameworks. Each
 * round mends what clang's errors point at. Whatever could change a size is entered in {@link RepairLog}.
 */
public final class Repairs {
    private static final int MAX_ROUNDS = 24;
    private static final String ARC = "-fobjc-arc";
    private static final Pattern REFUSES_ARC = Pattern.compile(
            "ARC forbids (explicit message|implementation|use of)|not available in automatic reference counting"
                    + "|must be __unsafe_unretained|^cast of .* (requires a bridged cast|is disallowed with ARC)");
    private static final Pattern NAMES_ARC = Pattern.compile("(?i)\\barc\\b|automatic reference counting");
    private static final Pattern CLASHES_WITH_PRECOMPILED =
            Pattern.compile("redefinition|conflicting|duplicate|precompiled|PCH");
    /** A failed assertion says that a layout is not what its author expects, and must not be mended away. */
    private static final Pattern FAILED_ASSERTION = Pattern.compile("static.assert(ion)? failed");

    private static final Pattern OBJC_TYPE =
            Pattern.compile("unknown type name '(Class|id|SEL|IMP|NS[A-Z][a-z]\\w+|CGFloat)'");

    private final Source source;
    private final Purpose purpose;
    private final ProjectOutline project;
    private final OwnFiles own;
    private final Toolchain toolchain;
    private final Function<Compilation, List<String>> precompiled;
    private final SourceEdits edits;
    private final RepairLog log = new RepairLog();
    private final MissingHeaders missingHeaders;
    private Compilation original;
    private Parser parser;
    private List<String> warnings = List.of();
    private boolean usesArc;
    private boolean mayChangeArc;
    private boolean listsEveryError;
    private @Nullable Set<String> defaulted;
    private List<TranslationUnit.Diagnostic> errors = List.of();

    /** {@code precompiled} gives the flags that load a precompiled header. */
    public Repairs(
            Source source,
            Compilation compilation,
            Purpose purpose,
            ProjectOutline project,
            OwnFiles own,
            Toolchain toolchain,
            Function<Compilation, List<String>> precompiled) {
        this.source = source;
        this.edits = new SourceEdits(source.drafts(), toolchain.lexer());
        this.original = compilation;
        this.purpose = purpose;
        this.project = project;
        this.own = own;
        this.toolchain = toolchain;
        this.precompiled = precompiled;
        this.missingHeaders = new MissingHeaders(log, toolchain.workspace());
        this.mayChangeArc = source.origin() != Source.Origin.DATABASE
                && !compilation.usesGnuRuntime()
                && compilation.unit().flags().stream().noneMatch(flag -> flag.endsWith("objc-arc"));
        this.usesArc = mayChangeArc && source.origin() == Source.Origin.FOLDER;
        this.parser = newParser();
    }

    /** The file as near to compiling as it could be brought. The caller closes it. */
    public TranslationUnit parse(int options) {
        for (int round = 0; ; round++) {
            Parser.Checked checked = parser.parseAndCheck(IgnoredAttributes.OPTIONS, options);
            warnings = IgnoredAttributes.in(checked.warnings(), checked.parsed(), original.unit());
            TranslationUnit parsed = checked.parsed();
            boolean isLast = false;
            try {
                if (!edits.coverLinks(parsed) && !repair(parsed, round)) {
                    isLast = true;
                    return parsed;
                }
            } finally {
                if (!isLast) {
                    parsed.close();
                }
            }
            parser = newParser();
        }
    }

    /** Returns whether anything was changed. */
    private boolean repair(TranslationUnit parsed, int round) {
        errors = errorsOf(parsed);
        return round < MAX_ROUNDS
                && (changeArc(parsed) || (errors.isEmpty() ? implementTheRest(parsed) : mendAndLog(parsed)));
    }

    private boolean mendAndLog(TranslationUnit parsed) {
        parsed.errors().forEach(error -> log.hide(parsed.describe(error)));
        return mend(parsed);
    }

    /** As {@link #parse}, but with a parser that has more flags if the file then has no error at all. */
    public TranslationUnit parsePreferring(Parser preferred, int options) {
        Parser.Checked checked = preferred.parseAndCheck(IgnoredAttributes.OPTIONS, options);
        if (edits.coverLinks(checked.parsed()) || !checked.parsed().errors().isEmpty()) {
            checked.parsed().close();
            parser = newParser();
            return parse(options);
        }
        warnings = IgnoredAttributes.in(checked.warnings(), checked.parsed(), original.unit());
        parser = preferred;
        return checked.parsed();
    }

    /** The errors that stand in the way. One in code that only runs does not, unless the file is to be compiled. */
    public List<TranslationUnit.Diagnostic> errorsOf(TranslationUnit parsed) {
        List<TranslationUnit.Diagnostic> all = parsed.errors();
        if (all.isEmpty() || purpose.compiles()) {
            return all;
        }
        RunnableCode code = new RunnableCode(parsed, edits, log);
        return all.stream().filter(error -> !code.isHarmless(error)).toList();
    }

    /** What clang ignored that bears on a layout. */
    public List<String> warnings() {
        return warnings;
    }

    /** The errors that remained in the last parse. */
    public List<TranslationUnit.Diagnostic> errors() {
        return errors;
    }

    /** The parser of the last parse, whose flags hold the repairs. */
    public Parser parser() {
        return parser;
    }

    public RepairLog log() {
        return log;
    }

    /** The classes that were given an empty implementation, and with it the default synthesis. */
    public Set<String> defaulted() {
        return defaulted == null ? Set.of() : defaulted;
    }

    private Parser newParser() {
        Unit unit = original.unit();
        if (unit.language().isObjC()) {
            unit = unit.withFlags(usesArc ? List.of(ARC) : List.of(), List.of())
                    .withFlags(toolchain.objCFlags(original), List.of());
        } else if (listsEveryError) {
            unit = unit.withFlags(List.of("-ferror-limit=0"), List.of());
        }
        List<String> loadsHeader = precompiled.apply(original.withUnit(unit));
        String prelude = log.prelude();
        unit = unit.withFlags(
                prelude.isEmpty()
                        ? List.of()
                        : List.of(
                                "-include",
                                toolchain
                                        .workspace()
                                        .write(StandIn.PRELUDE, "#pragma clang system_header\n" + prelude)
                                        .toString()),
                Stream.concat(missingHeaders.flags().stream(), edits.flags(toolchain.workspace()).stream())
                        .toList());
        return new Parser(original.withUnit(unit), toolchain, loadsHeader);
    }

    /** A file says whether it needs ARC by calling {@code release}, or with an {@code #error}. */
    private boolean changeArc(TranslationUnit parsed) {
        boolean changes = mayChangeArc
                && original.unit().language().isObjC()
                && parsed.errors().stream()
                        .anyMatch(error -> (usesArc
                                        && REFUSES_ARC.matcher(error.message()).find())
                                || (edits.isErrorDirective(error.place())
                                        && NAMES_ARC.matcher(error.message()).find()));
        usesArc ^= changes;
        mayChangeArc &= !changes;
        return changes;
    }

    private boolean implementTheRest(TranslationUnit parsed) {
        if (defaulted != null || !original.unit().language().isObjC()) {
            return false;
        }
        // A class that another file implements is taken from there, which spares this file a parse.
        List<String> missing = new ObjCClassScan(parsed, original.target(), own)
                .unimplemented().stream()
                        .filter(name -> purpose.compiles()
                                || !source.wasFound()
                                || !project.implemented().contains(name))
                        .toList();
        defaulted = Set.copyOf(missing);
        missing.forEach(name -> log.recordAddition("gave " + name + " an empty @implementation"));
        if (!missing.isEmpty()) {
            edits.append(
                    original.unit().file().toString(),
                    missing.stream()
                            .map(name -> "@implementation " + name + " @end\n")
                            .collect(joining()));
        }
        return edits.apply();
    }

    /** Returns whether anything changed. */
    private boolean mend(TranslationUnit parsed) {
        List<TranslationUnit.Diagnostic> placed =
                errors.stream().filter(error -> !error.place().path().isEmpty()).toList();
        if (!original.unit().language().isObjC()) {
            return mendC(parsed, placed);
        }
        boolean usesPrecompiled = !parser.moreFlags().isEmpty();
        if (usesPrecompiled
                && errors.stream()
                        .anyMatch(error -> CLASHES_WITH_PRECOMPILED
                                .matcher(error.message())
                                .find())) {
            return false;
        }
        ObjCMender mender = new ObjCMender(edits, log, new DefinedMacros(parser));
        placed.stream()
                .filter(error -> error.message().contains("'@import'"))
                .map(error -> error.place().path())
                .distinct()
                .forEach(mender::replaceModuleImports);
        if (edits.apply()) {
            return true;
        }
        if (placed.stream().anyMatch(TranslationUnit.Diagnostic::isMissingHeader)) {
            return (source.wasFound() || original.usesStandIn())
                    && missingHeaders.supply(
                            new Parser(parser.compilation(), toolchain, List.of()), !source.wasFound());
        }
        if (placed.stream().anyMatch(error -> edits.isErrorDirective(error.place()))) {
            return false;
        }
        if (!usesPrecompiled
                && parsed.topLevel().stream()
                        .noneMatch(one -> one.is(CXCursor_ObjCInterfaceDecl())
                                && one.name().equals("NSString"))
                && importFrameworks(parsed)) {
            return true;
        }
        RunnableCode code = new RunnableCode(parsed, edits, log);
        String declared = log.prelude();
        for (TranslationUnit.Diagnostic error : placed) {
            var _ = code.removeBodyAt(error.place(), placed)
                    || code.removeStrayStatementAt(error.place())
                    || mender.mend(error)
                    || code.removeDefinitionAt(error.place());
        }
        if (edits.apply() || !log.prelude().equals(declared)) {
            return true;
        }
        if (source.wasFound()) {
            placed.forEach(error -> mender.removeDeclaration(error, parsed.location(error.place())));
        }
        return edits.apply();
    }

    /** C is never completed, as what it lacks is nearly always a header that the user has. */
    private boolean mendC(TranslationUnit parsed, List<TranslationUnit.Diagnostic> placed) {
        Unit unit = original.unit();
        if (!source.wasFound()
                && unit.language() == Language.C
                && unit.flags().stream().noneMatch(flag -> flag.startsWith("-x"))
                && placed.stream()
                        .anyMatch(error -> OBJC_TYPE.matcher(error.message()).lookingAt())) {
            original = original.withUnit(unit.withLanguage(Language.OBJC));
            log.note(unit.name() + " was read as Objective-C, whose types it uses");
            return true;
        }
        if (placed.isEmpty() && !listsEveryError) {
            listsEveryError = true;
            return true;
        }
        RunnableCode code = new RunnableCode(parsed, edits, log);
        return placed.stream()
                        .allMatch(error -> !error.fatal()
                                && !FAILED_ASSERTION.matcher(error.message()).lookingAt()
                                && (code.removeBodyAt(error.place(), placed)
                                        || code.removeStrayStatementAt(error.place())))
                && edits.apply();
    }

    private boolean importFrameworks(TranslationUnit parsed) {
        if (parsed.topLevel().stream()
                .anyMatch(one -> one.is(CXCursor_ObjCInterfaceDecl())
                        && one.name().equals("NSObject")
                        && !one.isInSystemHeader())) {
            return false;
        }
        boolean realSdk = original.headers().hasFrameworks();
        Os os = original.target().os();
        String words = "imported Foundation";
        log.recordAddition(words);
        return log.declare(
                "#import <Foundation/Foundation.h>\n"
                        + (original.usesGnuRuntime() || (realSdk && os == Os.MACOS) ? "" : "#import <UIKit/UIKit.h>\n")
                        + (original.usesGnuRuntime() || (os.isApple() && os != Os.MACOS)
                                ? ""
                                : "#import <AppKit/AppKit.h>"),
                words);
    }
}
