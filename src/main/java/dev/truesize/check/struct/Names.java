package dev.truesize.check.struct;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds a C declaration by the name that Java gave it: exactly, or else apart from letter case and separators. */
public final class Names<T> {
    private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])");
    private static final Pattern SPARE =
            Pattern.compile("(?i)pad(ding)?|reserved?|resv|rsvd|unused|fill(er)?|[a-z]?spare|opaque|align(ment)?");

    private final Map<String, T> exact = new HashMap<>();
    private final Map<String, List<T>> loose = new HashMap<>();

    public void add(String name, T thing) {
        exact.putIfAbsent(name, thing);
        List<T> alike = loose.computeIfAbsent(loosely(name), _ -> new ArrayList<>());
        if (alike.isEmpty() || !isSame(alike.getLast(), thing)) {
            alike.add(thing);
        }
    }

    public Optional<T> exactly(String name) {
        return Optional.ofNullable(exact.get(name));
    }

    /** Empty if the name is not exact, and fits more than one declaration loosely. */
    public Optional<T> find(String name) {
        return exactly(name)
                .or(() -> Optional.ofNullable(loose.get(loosely(name)))
                        .filter(alike -> alike.size() == 1)
                        .map(List::getFirst));
    }

    /** Whether two names differ only by a prefix that one of them has, such as {@code m} or {@code st_}. */
    static boolean resembles(String one, String other) {
        return loosely(one).equals(loosely(withoutPrefix(other)))
                || loosely(withoutPrefix(one)).equals(loosely(other))
                || loosely(withoutPrefix(one)).equals(loosely(withoutPrefix(other)));
    }

    private static String withoutPrefix(String name) {
        return name.replaceFirst("^_*[a-z]{1,3}(?:_|(?=[A-Z]))(?=\\w)", "");
    }

    /** Whether the last word of a name says that it is spare room, as in {@code dwReserved2} but not {@code fill_color}. */
    static boolean isSpare(String name) {
        List<String> words =
                WORD.matcher(name).results().map(MatchResult::group).toList();
        return !words.isEmpty() && SPARE.matcher(words.getLast()).matches();
    }

    static String loosely(String name) {
        return name.replaceAll("[_$.]", "").toLowerCase(Locale.ROOT);
    }

    /** Comparing types by structure can take exponential time. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Object one, Object other) {
        return one == other;
    }
}
