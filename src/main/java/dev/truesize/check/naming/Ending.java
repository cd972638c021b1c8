package dev.truesize.check.naming;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A name cut before one of its words. Both parts are in lower case, and have no underscores. */
record Ending(String name, String prefix, String rest) {
    /** One for each word, the first of which has the whole name as its rest. */
    static List<Ending> allOf(String name) {
        return IntStream.range(0, name.length())
                .filter(at -> startsWord(name, at))
                .mapToObj(at -> new Ending(name, fold(name.substring(0, at)), fold(name.substring(at))))
                .toList();
    }

    private static boolean startsWord(String name, int at) {
        char before = at == 0 ? '_' : name.charAt(at - 1);
        return name.charAt(at) != '_'
                && (before == '_' || (Character.isLowerCase(before) && Character.isUpperCase(name.charAt(at))));
    }

    static String fold(String text) {
        return text.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
