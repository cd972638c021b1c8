package dev.truesize.read.binary.swift;

import dev.truesize.read.binary.container.DamageException;
import java.net.IDN;
import java.util.ArrayList;
import java.util.List;

/** The characters of a mangled name, and the numbers and identifiers in them, as Swift's {@code docs/ABI/Mangling.rst} has them. */
final class MangledText {
    private static final int MAX_WORDS = 26;
    private static final int MAX_DIGITS = 9;
    private static final int MAX_IDENTIFIER = 4096;

    private final String text;
    private final List<String> words = new ArrayList<>();
    private int at;

    /** The name is not in the grammar that is known here, which a newer compiler may have added to. */
    static final class NotUnderstood extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    MangledText(String text) {
        this.text = text;
    }

    boolean isAtEnd() {
        return at == text.length();
    }

    char peek() {
        return isAtEnd() ? '\0' : text.charAt(at);
    }

    char next() {
        if (isAtEnd()) {
            throw new NotUnderstood();
        }
        return text.charAt(at++);
    }

    boolean skip(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    boolean isAtDigit() {
        return isDigit(peek());
    }

    int natural() {
        int start = at;
        while (isAtDigit()) {
            at++;
        }
        if (at == start || at - start > MAX_DIGITS) {
            throw new NotUnderstood();
        }
        return Integer.parseInt(text, start, at, 10);
    }

    /** {@code _} is 0, and {@code N_} is N + 1. */
    int index() {
        int value = isAtDigit() ? natural() + 1 : 0;
        if (!skip('_')) {
            throw new NotUnderstood();
        }
        return value;
    }

    /** Text after its length. */
    String counted() {
        return take(natural());
    }

    /** After a 0, letters stand for words of earlier identifiers, and a capital for the last of those. */
    String identifier() {
        if (!skip('0')) {
            return withWordsNoted(counted());
        }
        if (skip('0')) {
            int length = natural();
            skip('_');
            return fromPunycode(take(length));
        }
        StringBuilder name = new StringBuilder();
        for (boolean moreWords = true; moreWords; ) {
            if (isAtDigit()) {
                name.append(withWordsNoted(counted()));
            } else {
                char letter = next();
                moreWords = !isUpper(letter);
                name.append(word(letter - (moreWords ? 'a' : 'A')));
            }
            if (name.length() > MAX_IDENTIFIER) {
                throw new DamageException("a Swift name is longer than " + MAX_IDENTIFIER + " characters");
            }
        }
        return skip('0') ? name.toString() : name + withWordsNoted(counted());
    }

    private String word(int index) {
        if (index < 0 || index >= words.size()) {
            throw new NotUnderstood();
        }
        return words.get(index);
    }

    private String take(int length) {
        if (length > Math.min(MAX_IDENTIFIER, text.length() - at)) {
            throw new NotUnderstood();
        }
        at += length;
        String taken = text.substring(at - length, at);
        if (taken.chars().anyMatch(Character::isISOControl)) {
            throw new NotUnderstood();
        }
        return taken;
    }

    /** A word ends before an underscore, or before a capital that follows none. It starts with no digit, and has two characters. */
    private String withWordsNoted(String piece) {
        int start = -1;
        for (int i = 0; i <= piece.length(); i++) {
            char next = i < piece.length() ? piece.charAt(i) : '_';
            if (start >= 0 && (next == '_' || (isUpper(next) && !isUpper(piece.charAt(i - 1))))) {
                if (i - start >= 2 && words.size() < MAX_WORDS) {
                    words.add(piece.substring(start, i));
                }
                start = -1;
            }
            start = start < 0 && next != '_' && !isDigit(next) ? i : start;
        }
        return piece;
    }

    /** Swift's Punycode has {@code _} for the hyphen, and A to J for the digits. */
    private static String fromPunycode(String encoded) {
        int plain = encoded.lastIndexOf('_');
        StringBuilder standard = new StringBuilder("xn--").append(plain < 0 ? "" : encoded.substring(0, plain) + "-");
        encoded.substring(plain + 1).chars().forEach(c -> standard.append((char) (isUpper(c) ? c - 'A' + '0' : c)));
        return IDN.toUnicode(standard.toString(), IDN.ALLOW_UNASSIGNED);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isUpper(int c) {
        return c >= 'A' && c <= 'Z';
    }
}
