package dev.truesize.read.source.use.unread;

import dev.truesize.model.use.TypeFact;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Any library may start a thread, so the signs of one are looked for in the words of a file, read or not. Objective-C's
 * frameworks start threads unasked, and so each of its keywords is a sign. */
final class ThreadSigns {
    private static final Pattern SIGN = Pattern.compile(
            "(?i:thread|thrd_|mutex|mtx|atomic|async|dispatch_|semaphore|parallel|synchronized|interrupt"
                    + "|(^|_)(omp|sem|irq|isr|sync|execution|(spin|rw|un)?lock)(_|$))|Lock|Queue|Task|^@");

    private ThreadSigns() {}

    static Optional<TypeFact.Threads> firstIn(TranslationUnit parsed, String path) {
        SourceText text = parsed.text(path);
        return Stream.concat(Stream.of(text.code()), text.directives().stream().map(Directive::operands))
                .flatMap(Tokens::stream)
                .filter(word -> word.kind() != Token.Kind.LITERAL)
                .filter(word -> SIGN.matcher(word.text()).find())
                .findFirst()
                .map(word -> new TypeFact.Threads(
                        word.text(), parsed.location(new TranslationUnit.Place(path, word.line(), 0))));
    }
}
