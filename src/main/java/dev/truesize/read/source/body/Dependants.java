package dev.truesize.read.source.body;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Joins to a member what makes sense only beside it: the macros that name its values, and a member whose comment says "ditto".
 *
 * @param movesMacros false in C++, where a function between the members may use one
 */
record Dependants(String text, Comments comments, boolean movesMacros) {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\W_]+");

    void join(List<Span> spans) {
        for (int i = 0; movesMacros && i < spans.size(); i++) {
            joinMacrosAbove(spans, i);
        }
        for (int i = 1; i < spans.size(); i++) {
            Span member = spans.get(i - 1);
            Span next = spans.get(i);
            boolean depends =
                    next.isDefine ? movesMacros : !next.members.isEmpty() && comments.referBack(next.start, next.end);
            if (depends && !member.members.isEmpty() && member.adjoins(next, text)) {
                member.join(next);
                spans.remove(i--);
            }
        }
    }

    /** Macros belong to the member above them, unless they or their comments name the one below and not that one. */
    private void joinMacrosAbove(List<Span> spans, int first) {
        int below = first;
        while (below + 1 < spans.size()
                && spans.get(below).isDefine
                && spans.get(below).adjoins(spans.get(below + 1), text)) {
            below++;
        }
        if (below == first) {
            return;
        }
        Span macros = spans.get(first);
        List<String> words = wordsOf(text.substring(macros.start, spans.get(below - 1).end));
        if (isNamed(spans.get(below), words) && (first == 0 || !isNamed(spans.get(first - 1), words))) {
            List<Span> rest = spans.subList(first + 1, below + 1);
            rest.forEach(macros::join);
            rest.clear();
            macros.isDefine = false;
        }
    }

    /** Members of one struct often share a prefix, so the last word of a name counts. */
    private static boolean isNamed(Span span, List<String> words) {
        return span.members.stream()
                .flatMap(member -> wordsOf(member).reversed().stream().limit(1))
                .anyMatch(word -> word.length() > 1 && words.contains(word));
    }

    private static List<String> wordsOf(String some) {
        return BETWEEN_WORDS.splitAsStream(some.toLowerCase(Locale.ROOT)).toList();
    }
}
