package dev.truesize.read.source;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Looks at C as text, for what is not in clang's tree: code that does not parse, and branches that were not taken. */
final class CText {
    static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private CText() {}

    /** Every character of a comment but a line break becomes a space, and so does each bracket in a literal. */
    static String withoutComments(String text) {
        StringBuilder code = new StringBuilder(text);
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            int end = at;
            if (text.startsWith("//", at)) {
                end = endOf(text, "\n", at) - 1;
            } else if (text.startsWith("/*", at)) {
                end = endOf(text, "*/", at + 2);
            } else if (c == '"' || c == '\'') {
                for (at++;
                        at < text.length() && text.charAt(at) != c && text.charAt(at) != '\n';
                        at += text.charAt(at) == '\\' ? 2 : 1) {
                    code.setCharAt(at, "{}();".indexOf(text.charAt(at)) < 0 ? text.charAt(at) : ' ');
                }
            }
            for (int i = at; i < end; i++) {
                code.setCharAt(i, text.charAt(i) == '\n' ? '\n' : ' ');
            }
            at = Math.max(at, end - 1);
        }
        return code.toString();
    }

    /** The same with spaces in place of the preprocessor's lines. */
    static String withoutDirectives(String code) {
        StringBuilder kept = new StringBuilder();
        boolean continued = false;
        for (String line : code.split("(?<=\n)", -1)) {
            boolean directive = continued || line.stripLeading().startsWith("#");
            continued = directive && line.stripTrailing().endsWith("\\");
            kept.append(directive ? line.replaceAll("[^\n]", " ") : line);
        }
        return kept.toString();
    }

    static List<String> names(String code) {
        return Pattern.compile("\\b" + NAME.pattern())
                .matcher(code)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** The bracket that closes the one at {@code open}; -1 if there is none. */
    static int closing(String code, int open, char opener, char closer) {
        for (int at = open, depth = 0; open >= 0 && at < code.length(); at++) {
            depth += code.charAt(at) == opener ? 1 : code.charAt(at) == closer ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    /** Where the declaration that holds this offset starts, or an earlier one that has no semicolon. */
    static int statementStart(String code, int at) {
        int start = Math.min(at, code.length());
        while (start > 0 && ";{}".indexOf(code.charAt(start - 1)) < 0) {
            start--;
        }
        return start;
    }

    /** The line of an offset, counting from 1. */
    static int lineAt(String code, int offset) {
        return 1 + (int) code.chars().limit(offset).filter(c -> c == '\n').count();
    }

    private static int endOf(String text, String mark, int from) {
        int at = text.indexOf(mark, from);
        return at < 0 ? text.length() + (mark.equals("\n") ? 1 : 0) : at + mark.length();
    }
}
