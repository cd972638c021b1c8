package dev.truesize.report;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers in sentences. */
public final class Words {
    private Words() {}

    public static String number(long value) {
        // A short run notices the time that a locale's symbols take to load.
        return value >= 0 && value < 1000 ? Long.toString(value) : String.format(Locale.ROOT, "%,d", value);
    }

    public static String number(BigInteger value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : noun.endsWith("s") || noun.endsWith("ch") ? "es" : "s");
    }

    /** The first few names, and how many more there are. */
    public static String some(List<String> names, int most) {
        return names.stream().limit(most).collect(joining(", "))
                + (names.size() > most ? " and " + number(names.size() - most) + " more" : "");
    }

    /** "3 bytes", "5 bits" or "3 bytes 5 bits". */
    public static String amount(long bits) {
        String bytes = count(bits / Byte.SIZE, "byte");
        return bits % Byte.SIZE == 0 ? bytes : (bits < Byte.SIZE ? "" : bytes + " ") + count(bits % Byte.SIZE, "bit");
    }

    /** A byte's offset, with the bit after a colon if it matters. */
    public static String offset(long bits, boolean inBits) {
        return bits / Byte.SIZE + (inBits || bits % Byte.SIZE != 0 ? ":" + bits % Byte.SIZE : "");
    }

    /** A size for a table: bytes, unless it says bits. */
    public static String size(long bits, boolean inBits) {
        return inBits || bits % Byte.SIZE != 0
                ? bits + (bits == 1 ? " bit" : " bits")
                : Long.toString(bits / Byte.SIZE);
    }

    /** A heading as a key in JSON. */
    public static String camelCase(String words) {
        return Pattern.compile(" (\\w)")
                .matcher(words)
                .replaceAll(first -> first.group(1).toUpperCase(Locale.ROOT));
    }
}
