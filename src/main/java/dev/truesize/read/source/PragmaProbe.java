package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.model.InputException;
import dev.truesize.model.Symbols;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.process.Parallel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * A second parse that makes clang spell out what libclang hides: the value of each {@code #pragma pack}, and of each
 * alignment that is an expression. Only scratch records of truesize's own are laid out for it.
 *
 */
final class PragmaProbe {
    static final String MARKER = "truesize_probe";

    private final Map<Long, Pragmas> pragmas = new HashMap<>();
    private final Map<AlignmentText, Long> alignments = new HashMap<>();

    /** The state of {@code #pragma pack} and {@code #pragma ms_struct} at a record. */
    record Pragmas(long pack, boolean msStruct) {}

    /** These make clang print the value of each {@code aligned} attribute, in place of its expression. */
    static final List<String> EVALUATING_FLAGS =
            List.of("-Daligned(x)=aligned(sizeof(char[x]))", "-D__aligned__(x)=__aligned__(sizeof(char[x]))");

    /** The records are given by identity, as the cursors of the first parse belong to its thread. */
    private PragmaProbe(Parser parser, List<Long> records, List<String> flags, List<AlignmentText> expressions) {
        try (TranslationUnit probed = parser.parseWith(evaluation(expressions), flags, 0)) {
            if (!records.isEmpty()) {
                // The macros have given an attribute to every record that matters.
                readPragmas(
                        records,
                        new PragmaScan(
                                        probed,
                                        cursor -> cursor.isRecord()
                                                ? cursor.hasAttributes()
                                                : Scopes.holdsDeclarations(cursor) || Scopes.isFunction(cursor))
                                .recordsUnderPragma(),
                        new PragmaMacros(parser.compilation().target().usesMicrosoftLayout()));
            }
            if (!expressions.isEmpty()) {
                readAlignments(expressions, probed);
            }
        }
    }

    /** The value of an alignment that names nothing of the user's file, which therefore need not be parsed. */
    static OptionalLong valueAlone(AlignmentText text, TranslationUnit parsed) {
        return parsed.evaluateApart(evaluation(List.of(text)) + "const int truesize_value = " + MARKER + "_value_0;\n")
                        instanceof Symbols.Value.Whole whole
                ? OptionalLong.of(whole.number().longValue())
                : OptionalLong.empty();
    }

    /** Starts the parse on another thread. The supplier waits for it. */
    static Supplier<PragmaProbe> start(Parser parser, PragmaScan original) {
        Language language = parser.compilation().unit().language();
        List<Cursor> underPragma = language.isCpp() ? List.of() : original.recordsUnderPragma();
        List<Long> records = underPragma.stream().map(Cursor::identity).toList();
        List<TranslationUnit.Place> starts =
                underPragma.stream().map(Cursor::start).toList();
        List<AlignmentText> expressions = original.alignmentsToEvaluate().stream()
                .filter(text -> !text.mentionsNamelessType())
                .toList();
        PragmaMacros macros = new PragmaMacros(parser.compilation().target().usesMicrosoftLayout());
        return Parallel.start(() -> {
            // The narrow way misses a file that has two names, and Objective-C's may have been edited already.
            PragmaProbe narrow = language.isObjC() && !records.isEmpty()
                    ? null
                    : new PragmaProbe(
                            parser,
                            records,
                            macros.at(starts, parser.toolchain().workspace()),
                            expressions);
            return narrow != null && narrow.pragmas.size() == records.size()
                    ? narrow
                    : new PragmaProbe(parser, records, macros.everywhere(), expressions);
        });
    }

    Pragmas pragmasAt(Cursor record) {
        Pragmas found = pragmas.get(record.identity());
        if (found == null) {
            throw new InputException(record.location(), "cannot tell which #pragma pack is in force here");
        }
        return found;
    }

    /** Empty for one that holds a type with no name, which takes a parse with {@link #EVALUATING_FLAGS}. */
    OptionalLong valueOf(AlignmentText text) {
        Long value = alignments.get(text);
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    static boolean isProbe(List<Cursor> children) {
        return children.stream()
                .filter(child -> child.is(CXCursor_FieldDecl()))
                .limit(1)
                .anyMatch(field -> field.name().equals(MARKER));
    }

    private void readPragmas(List<Long> records, List<Cursor> twins, PragmaMacros macros) {
        List<String> printed = Cursor.printed(twins);
        for (int i = 0; records.size() == twins.size() && i < records.size(); i++) {
            long record = records.get(i);
            macros.read(printed.get(i)).ifPresent(found -> pragmas.put(record, found));
        }
    }

    /** One line for each alignment. It goes on a variable, which no packing affects. */
    private static String evaluation(List<AlignmentText> expressions) {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < expressions.size(); i++) {
            source.append("%s extern char %s_%s; enum { %2$s_value_%3$s = __alignof__(%2$s_%3$s) };\n"
                    .formatted(expressions.get(i).text(), MARKER, i));
        }
        return source.toString();
    }

    private void readAlignments(List<AlignmentText> expressions, TranslationUnit probed) {
        List<Cursor> enums = probed.root().children(CXCursor_EnumDecl());
        List<TranslationUnit.Place> errors =
                probed.errors().stream().map(TranslationUnit.Diagnostic::place).toList();
        for (Cursor enumeration : enums.subList(Math.max(0, enums.size() - expressions.size()), enums.size())) {
            TranslationUnit.Place place = enumeration.place();
            boolean failed = errors.stream()
                    .anyMatch(error ->
                            error.line() == place.line() && error.path().equals(place.path()));
            for (Cursor constant : enumeration.children(CXCursor_EnumConstantDecl())) {
                String name = constant.name();
                if (!failed && name.startsWith(MARKER)) {
                    alignments.put(
                            expressions.get(Integer.parseInt(name.substring(name.lastIndexOf('_') + 1))),
                            constant.enumeratorValue());
                }
            }
        }
    }
}
