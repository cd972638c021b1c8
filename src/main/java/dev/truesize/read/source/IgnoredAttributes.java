package dev.truesize.read.source;

import dev.truesize.toolchain.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from clang's warnings those that say that it ignored something that bears on a layout. */
final class IgnoredAttributes {
    static final List<String> OPTIONS =
            List.of("-Wunknown-attributes", "-Wignored-attributes", "-Wignored-pragmas", "-Wunknown-pragmas");

    private static final int MAX_NOTES = 20;
    private static final Pattern OF_LAYOUT = Pattern.compile(
            "(?<![a-zA-Z])(?:packed|aligned|align|alignas|ms_struct|gcc_struct|scalar_storage_order|vector_size|no_unique_address|empty_bases|pragma (?:pack|options))(?![a-zA-Z]|_value)");

    private IgnoredAttributes() {}

    static List<String> in(List<TranslationUnit.Warning> warnings, TranslationUnit parsed, Unit unit) {
        Map<String, List<String>> lines = new HashMap<>();
        List<String> notes = warnings.stream()
                .flatMap(warning -> {
                    String message = warning.message();
                    if (message.startsWith("unknown pragma")) {
                        message +=
                                lines
                                        .computeIfAbsent(
                                                warning.place().path(),
                                                path -> parsed.text(path)
                                                        .lines()
                                                        .toList())
                                        .stream()
                                        .skip(Math.max(0, warning.place().line() - 1))
                                        .findFirst()
                                        .map(text -> ": " + text.strip())
                                        .filter(text -> text.contains("scalar_storage_order"))
                                        .orElse("");
                    }
                    return OF_LAYOUT.matcher(message).find()
                            ? Stream.of(parsed.location(warning.place()) + ": clang warns: " + message)
                            : Stream.empty();
                })
                .distinct()
                .toList();
        return notes.size() <= MAX_NOTES
                ? notes
                : Stream.concat(
                                notes.stream().limit(MAX_NOTES),
                                Stream.of("clang has " + (notes.size() - MAX_NOTES) + " more such warnings for "
                                        + unit.name()))
                        .toList();
    }
}
