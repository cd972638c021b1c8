package dev.truesize.token;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tokens in the order of their text. A search gives an index, which is {@link #size} if it finds nothing. */
public record Tokens(List<Token> list) {
    public static final Tokens NONE = new Tokens(List.of());

    public int size() {
        return list.size();
    }

    public Token get(int index) {
        return index >= 0 && index < size() ? list.get(index) : Token.NONE;
    }

    public Stream<Token> stream() {
        return list.stream();
    }

    /** The tokens from one index up to another, as far as there are any. */
    public Tokens slice(int from, int to) {
        int first = Math.clamp(from, 0, size());
        return new Tokens(list.subList(first, Math.clamp(to, first, size())));
    }

    public Tokens between(int startOffset, int endOffset) {
        return slice(indexAt(startOffset), first(token -> token.start() >= endOffset));
    }

    public Tokens onLines(int first, int last) {
        return slice(indexOfLine(first), indexOfLine(last + 1));
    }

    /** The first token on this line or a later one. */
    public int indexOfLine(int line) {
        return first(token -> token.line() >= line);
    }

    /** The token that holds this offset, or else the next. */
    public int indexAt(int offset) {
        return first(token -> token.end() > offset);
    }

    /** A binary search: the test must also hold for all later tokens. */
    private int first(Predicate<Token> test) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(list.get(middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The first token from an index on that has any of these spellings. */
    public int find(int from, String... spellings) {
        int index = from;
        while (index < size() && !get(index).is(spellings)) {
            index++;
        }
        return Math.min(index, size());
    }

    /** The last token before an index that has any of these spellings; -1 if there is none. */
    public int findLast(int before, String... spellings) {
        int index = before - 1;
        while (index >= 0 && !get(index).is(spellings)) {
            index--;
        }
        return index;
    }

    /** All tokens that have any of these spellings. */
    public IntStream findAll(String... spellings) {
        return IntStream.range(0, size()).filter(index -> get(index).is(spellings));
    }

    public boolean containsAny(String... spellings) {
        return find(0, spellings) < size();
    }

    /** Whether these spellings follow one another from an index on. */
    public boolean startsWith(int index, String... sequence) {
        return IntStream.range(0, sequence.length).allMatch(i -> get(index + i).is(sequence[i]));
    }

    public boolean containsSequence(String... sequence) {
        return findAll(sequence[0]).anyMatch(index -> startsWith(index, sequence));
    }

    /** The bracket that closes the {@code (}, {@code [}, <code>{</code> or {@code <} at an index. */
    public int closing(int open) {
        String opener = get(open).text();
        String closer =
                switch (opener) {
                    case "(" -> ")";
                    case "[" -> "]";
                    case "{" -> "}";
                    default -> ">";
                };
        for (int index = open, depth = 0; index < size(); index++) {
            Token token = get(index);
            depth += token.is(opener) ? 1 : token.is(closer) ? -1 : token.is(">>") && opener.equals("<") ? -2 : 0;
            if (depth <= 0) {
                return index;
            }
        }
        return size();
    }

    /** The index after the brackets that start at an index with {@code opener}; that index itself if none do. */
    public int skip(int index, String opener) {
        return get(index).is(opener) ? closing(index) + 1 : index;
    }

    /** Where the declaration that holds a token starts, or an earlier one that has no semicolon. */
    public int statementStart(int index) {
        return findLast(index, ";", "{", "}") + 1;
    }

    public boolean startsLine(int index) {
        return get(index - 1).line() < get(index).line();
    }

    /** Whether a token is the keyword that starts the definition of a struct, a union or a class. */
    public boolean opensRecord(int index) {
        if (!get(index).is("struct", "union", "class") || get(index - 1).is("enum")) {
            return false;
        }
        int next = find(index, "(", ")", "{", ":", ";", "=", ",", ">", "*");
        while (get(next).is("(")) {
            next = find(closing(next) + 1, "(", ")", "{", ":", ";", "=", ",", ">", "*");
        }
        return get(get(next).is(":") ? find(next, "{", ";") : next).is("{");
    }

    /** Each identifier and keyword, once. */
    public List<String> names() {
        return stream().filter(Token::isWord).map(Token::text).distinct().toList();
    }

    /** The tokens on one line, with a space wherever the source parts them. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < size(); index++) {
            text.append(index > 0 && get(index - 1).end() < get(index).start() ? " " : "")
                    .append(get(index).text());
        }
        return text.toString();
    }
}
