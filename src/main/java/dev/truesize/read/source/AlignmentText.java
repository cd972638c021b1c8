package dev.truesize.read.source;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An alignment attribute as clang prints it, such as {@code __attribute__((aligned(2 * sizeof(long))))}. */
record AlignmentText(String text) {
    private static final Pattern START = Pattern.compile(
            "__attribute__\\(\\(aligned\\b|__declspec\\(align\\(|\\b(?:_Alignas|alignas)\\(|\\[\\[gnu::aligned\\b");
    private static final Pattern LITERAL = Pattern.compile(
            "[^0-9]*?(?:aligned|align|_Alignas|alignas)\\(+(?:sizeof\\(char ?\\[)?(\\d{1,10})[UL]*[)\\]]+");

    /** Every one in a printed declaration. */
    static List<AlignmentText> in(String declaration) {
        List<AlignmentText> found = new ArrayList<>();
        Matcher start = START.matcher(declaration);
        for (int from = 0; start.find(from); ) {
            from = endOfBrackets(declaration, start.start());
            found.add(new AlignmentText(declaration.substring(start.start(), from)));
        }
        return found;
    }

    /** The value, when it takes no compiler to tell. */
    OptionalLong literal() {
        Matcher literal = LITERAL.matcher(text);
        return literal.matches() ? OptionalLong.of(Long.parseLong(literal.group(1))) : OptionalLong.empty();
    }

    /** Without a value it asks for the target's largest, whatever the file declares. */
    boolean isBare() {
        return text.equals("__attribute__((aligned))");
    }

    /** A type with no name is printed as a description, which cannot be parsed again. */
    boolean mentionsNamelessType() {
        return text.contains("(unnamed ") || text.contains("(anonymous ");
    }

    private static int endOfBrackets(String text, int from) {
        int open = 0;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '(' || c == '[') {
                open++;
            } else if ((c == ')' || c == ']') && --open == 0) {
                return i + 1;
            }
        }
        return text.length();
    }
}
