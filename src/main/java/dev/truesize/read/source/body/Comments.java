package dev.truesize.read.source.body;

import dev.truesize.model.use.Body;
import dev.truesize.read.source.use.OrderComments;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which comments of a file belong to a member. {@code text} has a character for each byte. */
record Comments(String text, SourceText file) {
    /** Doxygen's comments on what comes before them, and its comments on what follows. */
    private static final List<String> BACKWARD = List.of("///<", "//!<", "/**<", "/*!<");

    private static final List<String> FORWARD = List.of("///", "//!", "/**", "/*!");

    /** What opens, names or closes a group of members, for Doxygen, Xcode, a linter or the reader. */
    private static final Pattern GROUP_MARK = Pattern.compile(
            OrderComments.DIVIDER.pattern() + "|[@\\\\](?:[{}](?![\\w@\\\\])|name\\b)|\\bMARK:"
                    + "|\\b(NOLINT)?(BEGIN|END)\\b|clang-format o(n|ff)|(?i:^\\W*(public|private|internal)\\W*(:|$)"
                    + "|^\\W*end of\\b.*\\b(fields|members|section)|\\b(following|next (two|three|four|\\d)) (fields|members|are))");

    private static final Pattern OPENS_GROUP = Pattern.compile("[@\\\\]\\{");
    private static final Pattern CLOSES_GROUP = Pattern.compile("[@\\\\]}");
    private static final Pattern BACK_REFERENCE =
            Pattern.compile("(?i)\\b(ditto|likewise|same as above|(as|the) above\\W*$)");
    private static final Pattern RULE = Pattern.compile("([-=*/#~])\\1{3}");

    /** The comments right above a member belong to it, up to a group's mark. If the member starts a line, so does the result. */
    int startWithLeading(int from, int taken) {
        int first = lineStart(from);
        if (first < taken || !hasNoCode(first, from)) {
            Tokens before = file.comments().between(Math.max(first, taken), from);
            return before.size() > 0
                            && before.get(0).start() >= taken
                            && hasNoCode(before.get(0).start(), from)
                    ? before.get(0).start()
                    : from;
        }
        for (int line = lineStart(first - 1); line >= taken && hasNoCode(line, first); line = lineStart(line - 1)) {
            if ((text.substring(line, first).isBlank() && !continuesComment(first)) || marksGroup(line, first)) {
                break;
            }
            first = line;
        }
        return first;
    }

    /**
     * The comment on a member's last line belongs to the member, and so do the line break and the comments below that
     * continue it, point back at it or are indented under it.
     */
    int endWithTrailing(int memberStart, int from, int limit) {
        int last = from;
        for (int next = lineEnd(from); last < next && next <= limit && hasNoCode(last, next); next = lineEnd(next)) {
            if (last != from && !continuesComment(last) && !isAboutMemberAbove(last, next, memberStart)) {
                break;
            }
            last = next;
        }
        return last == from || continuesComment(last) ? endInsideLine(from, limit) : last;
    }

    /** Where members share a line, a comment between two is the earlier one's, unless the line's first has a comment before it. */
    private int endInsideLine(int from, int limit) {
        Token comment = file.comments().get(file.comments().indexAt(from));
        if (comment.start() < from || comment.end() > limit || !hasNoCode(from, comment.start())) {
            return from;
        }
        Tokens line = file.code().between(lineStart(from), from);
        return hasAny(lineStart(from), line.get(line.find(0, ";")).start()) ? from : comment.end();
    }

    private boolean isAboutMemberAbove(int line, int lineEnd, int memberStart) {
        Tokens comments = file.comments().between(line, lineEnd);
        return comments.size() > 0
                && !marksGroup(line, lineEnd)
                && (startsWithAny(comments.get(0), BACKWARD) || indentOf(line) > indentOf(lineStart(memberStart)));
    }

    /** Whether the comments in this stretch could be the heading of several members: they are no documentation of {@code members}. */
    boolean mayBeHeading(int from, int to, List<String> members) {
        Tokens comments = file.comments().between(from, to);
        return comments.size() > 0
                && (isBanner(from, to)
                        || (comments.size() == 1
                                && lineEnd(from) == lineStart(to)
                                && !startsWithAny(comments.get(0), FORWARD)
                                && Stream.of(comments.get(0).text().split("\\W+"))
                                        .noneMatch(members::contains)));
    }

    /** Whether the first line of this stretch is drawn as a rule. */
    boolean isBanner(int from, int to) {
        return lineEnd(from) <= to
                && RULE.matcher(text).region(from, lineEnd(from)).find();
    }

    /** Whether a comment in this stretch makes sense only below the member before. */
    boolean referBack(int from, int to) {
        return file.comments().between(from, to).stream()
                .anyMatch(comment -> BACK_REFERENCE.matcher(comment.text()).find());
    }

    /** The groups that open and close in this stretch. Doxygen lets none lie in another. */
    List<Body.Group> groupsBetween(int from, int to) {
        List<Body.Group> groups = new ArrayList<>();
        int start = -1;
        for (Token comment : file.comments().between(from, to).stream().toList()) {
            if (OPENS_GROUP.matcher(comment.text()).find()) {
                start = lineStart(comment.start());
                while (hasAny(lineStart(start - 1), start)
                        && hasNoCode(lineStart(start - 1), start)
                        && (groups.isEmpty() || start > groups.getLast().end())) {
                    start = lineStart(start - 1);
                }
            } else if (start >= from && CLOSES_GROUP.matcher(comment.text()).find() && lineEnd(comment.end()) <= to) {
                groups.add(new Body.Group(start, lineEnd(comment.end())));
                start = -1;
            }
        }
        return groups;
    }

    boolean hasAny(int from, int to) {
        return file.comments().between(from, to).size() > 0;
    }

    int lineStart(int at) {
        return text.lastIndexOf('\n', at - 1) + 1;
    }

    int lineEnd(int at) {
        int lineBreak = text.indexOf('\n', at);
        return lineBreak < 0 ? text.length() : lineBreak + 1;
    }

    private int indentOf(int line) {
        int end = line;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return end - line;
    }

    private boolean marksGroup(int from, int to) {
        return file.comments().between(from, to).stream()
                .anyMatch(comment -> GROUP_MARK.matcher(comment.text()).find());
    }

    private boolean hasNoCode(int from, int to) {
        return file.code().between(from, to).size() == 0
                && file.directivesBetween(from, to).findAny().isEmpty();
    }

    /** Whether a comment holds the line break before this line, as one that ends in a backslash does. */
    private boolean continuesComment(int lineStart) {
        return hasAny(lineStart - 1, lineStart);
    }

    private static boolean startsWithAny(Token comment, List<String> openers) {
        return openers.stream().anyMatch(comment.text()::startsWith);
    }
}
