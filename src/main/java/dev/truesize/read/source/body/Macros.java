package dev.truesize.read.source.body;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MacroDefinition;

import dev.truesize.model.Graphs;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Tokens;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros of a parse, the system's too. */
final class Macros {
    private final TranslationUnit parsed;
    /** There are thousands, and few files need any. */
    private @Nullable Map<String, List<Cursor>> byName;

    Macros(TranslationUnit parsed) {
        this.parsed = parsed;
    }

    /** Whether one of the words is a macro that can expand to one of the spellings, through any number of others. */
    boolean give(List<String> words, String... spellings) {
        return Graphs.reachable(
                        words,
                        word -> bodiesOf(word)
                                .flatMap(body -> body.names().stream())
                                .toList())
                .stream()
                .flatMap(this::bodiesOf)
                .anyMatch(body -> body.containsAny(spellings));
    }

    private Stream<Tokens> bodiesOf(String name) {
        if (byName == null) {
            byName = parsed.topLevel().stream()
                    .filter(one -> one.is(CXCursor_MacroDefinition()))
                    .collect(Collectors.groupingBy(Cursor::name));
        }
        return byName.getOrDefault(name, List.of()).stream()
                .map(definition -> parsed.lexer().code(definition.source()));
    }
}
