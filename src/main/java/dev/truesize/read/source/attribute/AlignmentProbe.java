package dev.truesize.read.source.attribute;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Symbols;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A second parse in which clang evaluates the alignments that are expressions, whose values libclang hides. */
public final class AlignmentProbe {
    /** These make clang print the value of each {@code aligned} attribute, in place of its expression. */
    public static final List<String> EVALUATING_FLAGS =
            List.of("-Daligned(x)=aligned(sizeof(char[x]))", "-D__aligned__(x)=__aligned__(sizeof(char[x]))");

    private static final String VALUE = "truesize_alignment_";

    private AlignmentProbe() {}

    /** The value of each specifier that has one at the end of the user's file. */
    static Map<String, Long> evaluate(List<String> specifiers, Parser parser) {
        Map<String, Long> values = new HashMap<>();
        try (TranslationUnit probed = parser.parseWith(source(specifiers), List.of(), 0)) {
            List<Cursor> enums = probed.root().children(CXCursor_EnumDecl());
            Set<Location> errors = probed.errors().stream()
                    .map(error -> probed.location(error.place()))
                    .collect(Collectors.toSet());
            for (Cursor enumeration : enums.subList(Math.max(0, enums.size() - specifiers.size()), enums.size())) {
                for (Cursor constant : enumeration.children(CXCursor_EnumConstantDecl())) {
                    if (constant.name().startsWith(VALUE) && !errors.contains(constant.location())) {
                        values.put(
                                specifiers.get(Integer.parseInt(constant.name().substring(VALUE.length()))),
                                constant.enumeratorValue());
                    }
                }
            }
        }
        return values;
    }

    /** The value of a specifier that names nothing of the user's file, which therefore need not be parsed again. */
    static OptionalLong evaluateAlone(String specifier, TranslationUnit parsed) {
        return parsed.evaluateApart(source(List.of(specifier)) + "const int truesize_value = " + VALUE + "0;\n")
                        instanceof Symbols.Value.Whole whole
                ? OptionalLong.of(whole.number().longValue())
                : OptionalLong.empty();
    }

    /** One line for each specifier. It goes on a variable, which no packing affects. */
    private static String source(List<String> specifiers) {
        return IntStream.range(0, specifiers.size())
                .mapToObj(i -> "%s extern char truesize_probe_%s; enum { %s%2$s = __alignof__(truesize_probe_%2$s) };\n"
                        .formatted(specifiers.get(i), i, VALUE))
                .collect(joining());
    }
}
