package dev.truesize.read.source.body;

import dev.truesize.token.Tokens;
import java.util.List;
import java.util.stream.IntStream;

/** libclang shows a type that an ivar defines outside the class, so the names that it declares are found in the tokens. */
final class InlineTypes {
    private InlineTypes() {}

    /** The tags and the enumerators. */
    static List<String> namesIn(Tokens ivar) {
        boolean hasEnum = ivar.containsAny("enum");
        return IntStream.range(0, ivar.containsAny("{") ? ivar.size() : 0)
                .filter(at -> ivar.get(at).isWord() && !ivar.get(at).is("struct", "union", "enum"))
                .filter(at -> ivar.get(at + 1).is("{", ":")
                        || (hasEnum && ivar.get(at - 1).is("{", ",")))
                .mapToObj(at -> ivar.get(at).text())
                .toList();
    }
}
