package dev.truesize.read.source.use.unread;

import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Reflection;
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

    private static final String[] LOOK_UPS = {"dlsym", "GetProcAddress"};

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
                .forEach(code -> code.findAll(LOOK_UPS)
                        .filter(at -> code.get(at + 1).is("(")
                                && code.get(code.closing(at + 1) - 1).kind() != Token.Kind.LITERAL)
                        .forEach(at -> log.add(new FileFact.LookUp(
                                opensItself(text.code()),
                                parsed.location(new TranslationUnit.Place(
                                        path, code.get(at).line(), 0))))));
        text.directives().stream()
                .filter(one -> one.is("pragma") && renames(one.operands()))
                .forEach(pragma -> log.add(new FileFact.Quoted(
                        log.realPath(path),
                        parsed.location(new TranslationUnit.Place(path, pragma.line(), 0)),
                        pragma.operands().names())));
        text.codeAndMacros().flatMap(QuotedNames::literalsIn).forEach(literal -> {
            Location location = parsed.location(new TranslationUnit.Place(path, literal.line(), 0));
            log.add(new FileFact.Quoted(log.realPath(path), location, wordsOf(literal)));
            wordsOf(literal).forEach(word -> Reflection.by(word, location).ifPresent(log::add));
        });
        text.codeAndMacros()
                .flatMap(code -> code.findAll("@").mapToObj(at -> code.get(at + 1)))
                .filter(literal ->
                        literal.kind() == Token.Kind.LITERAL && !literal.text().contains(" "))
                .forEach(key -> wordsOf(key).forEach(word -> {
                    Location location = parsed.location(new TranslationUnit.Place(path, key.line(), 0));
                    log.add(new FileFact.Key(word, location));
                    Reflection.byKey(word, location).ifPresent(log::add);
                }));
    }

    static boolean renames(Tokens pragma) {
        return pragma.get(0).is("redefine_extname", "weak");
    }

    private static boolean opensItself(Tokens code) {
        return code.containsAny("RTLD_DEFAULT", "RTLD_NEXT", "RTLD_SELF", "RTLD_MAIN_ONLY")
                || code.findAll("dlopen", "dlsym", "GetModuleHandle", "GetModuleHandleA", "GetModuleHandleW")
                        .anyMatch(at -> code.get(at + 2).is("NULL", "nullptr", "0"));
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
