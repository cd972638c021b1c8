package dev.truesize.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Compilation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A second parse that makes clang spell out what libclang hides: the value of each {@code #pragma pack}, and of each
 * alignment that is an expression. Only scratch records of truesize's own are laid out for it.
 *
 * <p>{@code struct} and {@code union} become macros that put an attribute on every record. The attribute holds array
 * types whose bounds measure a scratch record, and clang prints those bounds evaluated.
 */
final class Probe {
    private static final String MARKER = "truesize_probe";
    private static final Pattern BOUNDS = Pattern.compile("1 \\+ 0 \\* sizeof\\(char ?\\[(\\d+)]\\[(\\d+)]\\)");

    private final Map<Long, Pragmas> pragmas = new HashMap<>();
    private final Map<AlignmentText, Long> alignments = new HashMap<>();

    /** The state of {@code #pragma pack} and {@code #pragma ms_struct} at a record. */
    record Pragmas(long pack, boolean msStruct) {}

    /** Thrown when an alignment can only be read from a parse with {@link #EVALUATING_FLAGS}. */
    static final class NamelessTypeInAlignment extends RuntimeException {
        private static final long serialVersionUID = 1;

        NamelessTypeInAlignment(String message) {
            super(message);
        }
    }

    /** These make clang print the value of each {@code aligned} attribute, in place of its expression. */
    static final List<String> EVALUATING_FLAGS =
            List.of("-Daligned(x)=aligned(sizeof(char[x]))", "-D__aligned__(x)=__aligned__(sizeof(char[x]))");

    Probe(Parser parser, Survey original) {
        Compilation compilation = parser.compilation();
        boolean microsoft = compilation.target().usesMicrosoftLayout();
        List<Cursor> records = compilation.unit().language().isCpp() ? List.of() : original.recordsUnderPragma();
        List<AlignmentText> expressions = original.alignmentsToEvaluate().stream()
                .filter(text -> !text.mentionsNamelessType())
                .toList();
        List<String> flags = records.isEmpty()
                ? List.of()
                : List.of("-DTRUESIZE_NOTHING=", macro("struct", microsoft), macro("union", microsoft));
        try (TranslationUnit probed = parser.parseWith(evaluation(expressions), flags)) {
            if (!records.isEmpty()) {
                readPragmas(records, new Survey(probed).recordsUnderPragma(), microsoft);
            }
            if (!expressions.isEmpty()) {
                readAlignments(expressions, probed);
            }
        }
    }

    Pragmas pragmasAt(Cursor record) {
        Pragmas found = pragmas.get(record.identity());
        if (found == null) {
            throw new InputException(record.location(), "cannot tell which #pragma pack is in force here");
        }
        return found;
    }

    long valueOf(AlignmentText text, Cursor declaration) {
        Long value = alignments.get(text);
        if (value != null) {
            return value;
        }
        String message =
                declaration.location() + ": cannot evaluate " + text.text() + "; name its value with an enum constant";
        throw text.mentionsNamelessType() ? new NamelessTypeInAlignment(message) : new InputException(message);
    }

    static boolean isProbe(List<Cursor> children) {
        return children.stream()
                .filter(child -> child.is(CXCursor_FieldDecl()))
                .limit(1)
                .anyMatch(field -> field.name().equals(MARKER));
    }

    /** The first bound is capped by the pack value. The second is above 4 exactly under ms_struct. */
    private static String macro(String keyword, boolean microsoft) {
        // Microsoft's rules never cap an alignment that was asked for, so there the member needs a natural one.
        String wide = microsoft ? "__int128 " + MARKER : "long long " + MARKER + " __attribute__((aligned(64)))";
        // The empty macro keeps EVALUATING_FLAGS from rewriting this attribute.
        return "-D%s=%1$s __attribute__((aligned TRUESIZE_NOTHING (1+0*sizeof(char[_Alignof(struct{%s;})][sizeof(struct{char %s:1;int %3$s2:1;})]))))"
                .formatted(keyword, wide, MARKER);
    }

    private void readPragmas(List<Cursor> records, List<Cursor> twins, boolean microsoft) {
        for (int i = 0; records.size() == twins.size() && i < records.size(); i++) {
            Matcher bounds = BOUNDS.matcher(twins.get(i).printed());
            if (bounds.find()) {
                long cap = Long.parseLong(bounds.group(1));
                boolean uncapped = cap == (microsoft ? 16 : 64);
                pragmas.put(
                        records.get(i).identity(),
                        new Pragmas(uncapped ? CType.NATURAL : cap, !microsoft && Long.parseLong(bounds.group(2)) > 4));
            }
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
