package dev.truesize.read.source.use.unread;

import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A pragma can hold code, as OpenMP's do, and libclang shows none of it. */
final class Pragmas {
    private static final Pattern LAYOUT_OPTION = Pattern.compile("pack-struct|short-enums");

    private Pragmas() {}

    /** The operands of each pragma, but for those that hold no code or have a reader of their own. */
    static Stream<Tokens> thatMayHoldCode(TranslationUnit parsed, String path) {
        SourceText text = parsed.text(path);
        return Stream.concat(
                        text.directives().stream()
                                .filter(one -> one.is("pragma"))
                                .map(Directive::operands),
                        text.codeAndMacros()
                                .flatMap(code -> code.findAll("_Pragma")
                                        .mapToObj(at -> code.get(at + 2))
                                        .filter(operand -> operand.kind() == Token.Kind.LITERAL)
                                        .map(literal -> inside(literal, parsed))))
                .filter(words -> !words.get(0).is("once", "mark", "region", "endregion", "message", "warning", "pack")
                        && !QuotedNames.renames(words)
                        && !words.get(1).is("diagnostic"));
    }

    /** GCC takes a layout flag in {@code #pragma GCC optimize}, which clang ignores. */
    static boolean changesLayout(Tokens operands) {
        return operands.startsWith(0, "GCC", "optimize")
                && LAYOUT_OPTION.matcher(operands.text()).find();
    }

    private static Tokens inside(Token literal, TranslationUnit parsed) {
        return new Tokens(parsed.lexer().code(literal.text().replace('"', ' ')).stream()
                .map(word -> new Token(word.kind(), word.text(), literal.start(), literal.end(), literal.line()))
                .toList());
    }
}
