package dev.truesize.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.read.Reading;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the types that a constant address is cast to, as in {@code #define UART ((struct uart *)UART_BASE)}. Tokens are
 * read, since a header that is audited alone expands no such macro. The address has to be defined in the same file.
 */
final class FixedAddresses {
    /** Spares the lexer the files that have no cast of a hexadecimal number or of a name in capitals. */
    private static final Pattern MAY_CAST =
            Pattern.compile("\\*\\s*(const\\s*)?[)>][\\s(]*(0[xX]|(?!NULL)[A-Z_][A-Z_0-9]+\\b(?!\\s*\\())");

    /** A smaller number is a marker, such as {@code SIG_ERR}. */
    private static final Pattern ADDRESS = Pattern.compile("0[xX]0*[1-9a-fA-F][\\p{XDigit}']{2,}[uUlL]*");

    private final Lexer lexer;
    private final Map<Path, Set<String>> namesByFile = new HashMap<>();
    private final Set<String> namesInSources = new HashSet<>();
    private final boolean hasSource;

    FixedAddresses(List<Reading> readings, Lexer lexer) {
        this.lexer = lexer;
        this.hasSource = readings.stream().anyMatch(reading -> !reading.texts().isEmpty());
        readings.stream()
                .flatMap(reading -> reading.texts().stream())
                .distinct()
                .forEach(file -> namesInSources.addAll(namesIn(file)));
    }

    boolean places(LaidOutType type) {
        return hasSource
                && type instanceof LaidOutRecord
                && type.names().stream()
                        .map(name -> name.substring(Math.max(name.lastIndexOf(' '), name.lastIndexOf(':')) + 1))
                        .anyMatch(name -> namesInSources.contains(name)
                                || namesIn(Path.of(type.location().file())).contains(name));
    }

    private Set<String> namesIn(Path file) {
        return namesByFile.computeIfAbsent(file, _ -> {
            String text = Files.isRegularFile(file) ? new String(UserFiles.bytes(file), ISO_8859_1) : "";
            return text.contains("0x") && MAY_CAST.matcher(text).find() ? namesIn(lexer.lexBytes(text)) : Set.of();
        });
    }

    private static Set<String> namesIn(SourceText text) {
        Map<String, Tokens> macros = new HashMap<>();
        List<Tokens> code = new ArrayList<>(List.of(text.code()));
        text.directives().stream().filter(one -> one.is("define")).forEach(define -> {
            macros.put(define.operands().get(0).text(), define.macroBody());
            code.add(define.macroBody());
        });
        Set<String> names = new HashSet<>();
        for (Tokens tokens : code) {
            tokens.findAll("*").forEach(star -> {
                int close = tokens.get(star + 1).is("const") ? star + 2 : star + 1;
                if (tokens.get(close).is(")", ">") && startsAddress(tokens, close + 1, macros, new HashSet<>())) {
                    names.add(tokens.get(tokens.get(star - 1).is("volatile", "const") ? star - 2 : star - 1)
                            .text());
                }
            });
        }
        return names;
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
