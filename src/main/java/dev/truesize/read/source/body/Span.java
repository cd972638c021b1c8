package dev.truesize.read.source.body;

import dev.truesize.model.use.Body;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A stretch of a body, the members in it, and the names that it declares. One without members stays, unless it is an {@code #if}. */
final class Span {
    final List<String> members = new ArrayList<>();
    final Set<String> declares = new HashSet<>();
    int start;
    int end;
    boolean moves;

    /** Where its first token is, after the comments above. */
    int codeStart;

    boolean leads;

    /** A label owns no comment below it, however that is indented. */
    boolean isLabel;

    /** An {@code #if} at the end stays there: it may hold a flexible array, or members that only some files see. */
    boolean isConditional;

    boolean opensParagraph;
    boolean isDefine;

    Span(int start, int end) {
        this.start = start;
        this.end = end;
    }

    void join(Span later) {
        end = Math.max(end, later.end);
        members.addAll(later.members);
        declares.addAll(later.declares);
        moves |= later.moves;
        isConditional |= later.isConditional;
    }

    /** Whether only spaces stand between this and the next in the file's text. */
    boolean adjoins(Span next, String text) {
        return end >= next.start || text.substring(end, next.start).chars().allMatch(c -> c == ' ' || c == '\t');
    }

    boolean liesIn(Body.Group group) {
        return group.start() <= start && end <= group.end();
    }
}
