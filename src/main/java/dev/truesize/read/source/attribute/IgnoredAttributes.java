package dev.truesize.read.source.attribute;

import static java.util.stream.Collectors.joining;

import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.toolchain.Unit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from clang's warnings those that say that it ignored something that bears on a layout. */
public final class IgnoredAttributes {
    public static final List<String> OPTIONS =
            List.of("-Wunknown-attributes", "-Wignored-attributes", "-Wignored-pragmas", "-Wunknown-pragmas");

    private static final int MAX_NOTES = 20;
    private static final Pattern OF_LAYOUT = Pattern.compile(
            "(?<![a-zA-Z])(?:packed|aligned|align|alignas|ms_struct|gcc_struct|scalar_storage_order|vector_size|no_unique_address|empty_bases|pragma (?:pack|options))(?![a-zA-Z]|_value)");

    private IgnoredAttributes() {}

    public static List<String> in(List<TranslationUnit.Warning> warnings, TranslationUnit parsed, Unit unit) {
        List<String> notes = warnings.stream()
                .flatMap(warning -> Stream.of(warning.message() + byteOrderPragma(warning, parsed))
                        .filter(OF_LAYOUT.asPredicate())
                        .map(message -> parsed.location(warning.place()) + ": clang warns: " + message))
                .distinct()
                .toList();
        if (notes.size() <= MAX_NOTES) {
            return notes;
        }
        String rest = "clang has " + (notes.size() - MAX_NOTES) + " more such warnings for " + unit.name();
        return Stream.concat(notes.stream().limit(MAX_NOTES), Stream.of(rest)).toList();
    }

    /** clang does not name a pragma that it does not know. */
    private static String byteOrderPragma(TranslationUnit.Warning warning, TranslationUnit parsed) {
        TranslationUnit.Place place = warning.place();
        return parsed.text(place.path())
                .directivesBetween(place.offset(), place.offset() + 1)
                .filter(pragma -> pragma.operands().get(0).is("scalar_storage_order"))
                .map(pragma -> ": " + pragma.tokens().text())
                .collect(joining());
    }
}
