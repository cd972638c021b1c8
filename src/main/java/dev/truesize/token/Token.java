package dev.truesize.token;

/** One token, without any line splices in its text. Offsets are in bytes, and lines count from 1. */
public record Token(Kind kind, String text, int start, int end, int line) {
    /** What lies before the first token and after the last, so that looking ahead needs no test. */
    public static final Token NONE = new Token(Kind.PUNCTUATION, "", 0, 0, 0);

    /** What the lexer takes a token for. */
    public enum Kind {
        /** This includes Objective-C's keywords, each as one token with its {@code @}. */
        PUNCTUATION,
        /** An identifier or a keyword. */
        WORD,
        LITERAL,
        COMMENT
    }

    public boolean is(String... spellings) {
        for (String spelling : spellings) {
            if (text.equals(spelling)) {
                return true;
            }
        }
        return false;
    }

    public boolean isWord() {
        return kind == Kind.WORD;
    }
}
