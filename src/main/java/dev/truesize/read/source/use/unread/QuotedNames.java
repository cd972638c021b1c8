package dev.truesize.read.source.use.unread;

import dev.truesize.model.use.FileFact;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Logs the words of the strings that can name a symbol, by which code reaches the symbol without its type. */
final class QuotedNames {
    private static final String[] TAKERS = {
        "asm", "__asm", "__asm__", "alias", "__alias__", "weakref", "ifunc", "dlsym", "dlvsym", "GetProcAddress"
    };

    /** A word may follow an escape such as {@code \t}. In assembly for Apple's systems a C name starts with an underscore. */
    private static final Pattern WORD = Pattern.compile("\\\\.|(_?(\\w+))");

    private QuotedNames() {}

    static void read(TranslationUnit parsed, String path, UseLog log) {
        SourceText text = parsed.text(path);
        generatedCode(
                        text.code(),
                        parsed.location(new TranslationUnit.Place(path, 1, 0)).file())
                .ifPresent(log::add);
        text.codeAndMacros()
                .flatMap(QuotedNames::literalsIn)
                .forEach(literal -> log.add(new FileFact.Quoted(
                        log.realPath(path),
                        parsed.location(new TranslationUnit.Place(path, literal.line(), 0)),
                        wordsOf(literal))));
    }

    /** The strings of a program that writes an {@code #include} are a file of code that was not read. */
    private static Optional<FileFact> generatedCode(Tokens code, String file) {
        List<Token> literals = code.stream()
                .filter(token -> token.kind() == Token.Kind.LITERAL)
                .toList();
        if (literals.stream().noneMatch(literal -> literal.text().contains("#include"))) {
            return Optional.empty();
        }
        Map<String, Integer> firstLines = new LinkedHashMap<>();
        literals.forEach(literal -> wordsOf(literal).forEach(word -> firstLines.putIfAbsent(word, literal.line())));
        return Optional.of(new FileFact.Unparsed("", file, firstLines));
    }

    private static Stream<Token> literalsIn(Tokens code) {
        return code.findAll(TAKERS)
                .mapToObj(taker -> {
                    int open = taker + 1;
                    while (code.get(open).isWord()) {
                        open++;
                    }
                    return code.slice(open, code.skip(open, "("));
                })
                .flatMap(Tokens::stream)
                .filter(token -> token.kind() == Token.Kind.LITERAL);
    }

    private static List<String> wordsOf(Token literal) {
        return WORD.matcher(literal.text())
                .results()
                .filter(word -> word.group(1) != null)
                .flatMap(word -> Stream.of(word.group(1), word.group(2)))
                .distinct()
                .toList();
    }
}
