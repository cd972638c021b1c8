package dev.truesize.read.source.include;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.input.MissingName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A quick look through a header for names that it seems to declare. A system has too many headers to lex them all, and
 * what this proposes is only ever shown once clang has confirmed it.
 */
final class HeaderScan {
    private static final int HASH_MASK = (1 << 20) - 1;
    private static final long MAX_BYTES = 16 << 20;

    private final Set<MissingName> wanted;

    /** Spares making a string of nearly every word. */
    private final BitSet hashes = new BitSet();

    /** What one header seems to declare, and the headers that it includes. */
    record Sighting(Set<MissingName> names, Set<String> includes) {}

    HeaderScan(Set<MissingName> wanted) {
        this.wanted = wanted;
        wanted.forEach(missing -> hashes.set(missing.name().hashCode() & HASH_MASK));
        hashes.set("include".hashCode() & HASH_MASK);
    }

    Sighting of(Path header) {
        Sighting sighting = new Sighting(new HashSet<>(), new HashSet<>());
        try {
            scan(Files.size(header) > MAX_BYTES ? "" : Files.readString(header, ISO_8859_1), sighting);
        } catch (IOException _) {
            // A header that cannot be read is no use as a suggestion.
        }
        return sighting;
    }

    private void scan(String text, Sighting sighting) {
        for (int at = 0; at < text.length(); at++) {
            char first = text.charAt(at);
            if (first == '/' && (text.startsWith("/*", at) || text.startsWith("//", at))) {
                int end = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) + 1 : text.indexOf('\n', at);
                at = end > at ? end : text.length();
            } else if (isInWord(first)) {
                int start = at;
                int hash = 0;
                for (; at < text.length() && isInWord(text.charAt(at)); at++) {
                    hash = 31 * hash + text.charAt(at);
                }
                if (hashes.get(hash & HASH_MASK)) {
                    note(text, start, at, sighting);
                }
                at--;
            }
        }
    }

    private void note(String text, int start, int end, Sighting sighting) {
        String word = text.substring(start, end);
        int lineEnd = text.indexOf('\n', end);
        String before = text.substring(text.lastIndexOf('\n', start) + 1, start).strip();
        String after =
                text.substring(end, lineEnd < 0 ? text.length() : lineEnd).strip();
        if (word.equals("include") && before.equals("#") && (after.startsWith("<") || after.startsWith("\""))) {
            sighting.includes().add(after.split("[<>\"]", -1)[1]);
        }
        for (MissingName.Kind kind : MissingName.Kind.values()) {
            MissingName missing = new MissingName(kind, word);
            if (wanted.contains(missing) && looksDeclared(kind, before, after)) {
                sighting.names().add(missing);
            }
        }
    }

    /** {@code before} and {@code after} are the rest of the name's line. Old headers wrap a function's parameters in a macro. */
    private static boolean looksDeclared(MissingName.Kind kind, String before, String after) {
        boolean isDirective = before.startsWith("#");
        return switch (kind) {
            case CONSTANT ->
                isDirective
                        ? before.endsWith("define")
                        : after.startsWith("=") || (before.isEmpty() && (after.isEmpty() || after.startsWith(",")));
            case FUNCTION ->
                !isDirective
                        && (after.startsWith("(")
                                || after.startsWith(")")
                                || after.startsWith(",")
                                || after.contains("(("))
                        && List.of(".", "->", "=", "return").stream().noneMatch(before::endsWith);
            case TYPE ->
                before.endsWith("}")
                        || (before.startsWith("typedef") && (after.startsWith(";") || after.startsWith(",")))
                        || ((before.endsWith("struct") || before.endsWith("union"))
                                && (after.isEmpty() || after.startsWith("{")));
        };
    }

    private static boolean isInWord(char letter) {
        return (letter >= 'a' && letter <= 'z')
                || (letter >= 'A' && letter <= 'Z')
                || (letter >= '0' && letter <= '9')
                || letter == '_';
    }
}
