package dev.truesize.token;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the types that are defined as volatile, or that a constant address is cast to, as in
 * {@code #define UART ((struct uart *)UART_BASE)}. Tokens are read, since no code may expand such a macro. The address has to
 * be defined in the same file.
 */
public final class RegisterBlocks {
    /** A smaller number is a marker, such as {@code SIG_ERR}. */
    private static final Pattern ADDRESS = Pattern.compile("0[xX]0*[1-9a-fA-F][\\p{XDigit}']{2,}[uUlL]*");

    private RegisterBlocks() {}

    /** The words that name them. */
    public static List<Token> in(SourceText text) {
        Map<String, Tokens> macros = new HashMap<>();
        List<Tokens> code = new ArrayList<>(List.of(text.code()));
        text.directives().stream().filter(one -> one.is("define")).forEach(define -> {
            macros.put(define.operands().get(0).text(), define.macroBody());
            code.add(define.macroBody());
        });
        List<Token> names = new ArrayList<>();
        for (Tokens tokens : code) {
            tokens.findAll("*").forEach(star -> {
                int close = tokens.get(star + 1).is("const") ? star + 2 : star + 1;
                if (tokens.get(close).is(")", ">") && startsAddress(tokens, close + 1, macros, new HashSet<>())) {
                    names.add(tokens.get(tokens.get(star - 1).is("volatile", "const") ? star - 2 : star - 1));
                }
            });
        }
        Tokens plain = text.code();
        plain.findAll("typedef").forEach(at -> {
            int keyword = plain.get(at + 1).is("volatile") ? at + 2 : at + 1;
            int open = plain.get(keyword + 1).is("{") ? keyword + 1 : keyword + 2;
            if (plain.get(keyword).is("struct") && plain.get(open).is("{")) {
                int after = plain.closing(open) + 1;
                if (plain.get(after).is("volatile")) {
                    names.add(plain.get(after + 1));
                } else if (keyword > at + 1) {
                    names.add(plain.get(after));
                }
            }
        });
        return names;
    }

    /** The words that a {@code volatile} qualifies. Such a type may be registers, or only shared with a signal handler. */
    public static List<Token> usedAsVolatile(SourceText text) {
        return text.codeAndMacros()
                .flatMap(code -> code.findAll("volatile").mapToObj(at -> qualifiedBy(code, at)))
                .filter(Token::isWord)
                .toList();
    }

    /** The last word of the type before or after a {@code volatile}. It is no word if a pointer is what is volatile. */
    private static Token qualifiedBy(Tokens code, int at) {
        Token before = code.get(at - 1);
        if (before.is("*")
                || (before.isWord() && code.get(at + 1).is("*", "&"))
                || code.get(at - 2).is("struct")) {
            return before;
        }
        int name = at + 1;
        while (code.get(name).is("const", "struct", "class", "::")
                || code.get(name + 1).is("::")) {
            name++;
        }
        return code.get(name);
    }

    /** A base comes before any offset that is added to it. */
    private static boolean startsAddress(Tokens code, int from, Map<String, Tokens> macros, Set<String> expanded) {
        int first = from;
        while (code.get(first).is("(")) {
            // A name in parentheses with a number after it is a cast.
            boolean isCast = code.get(first + 2).is(")") && code.get(first + 3).kind() == Token.Kind.LITERAL;
            first += isCast ? 3 : 1;
        }
        String word = code.get(first).text();
        return ADDRESS.matcher(word).matches()
                || (expanded.add(word) && startsAddress(macros.getOrDefault(word, Tokens.NONE), 0, macros, expanded));
    }
}
