package dev.truesize.model;

import java.util.List;
import java.util.regex.Pattern;

/** Takes apart the qualified names of C++ types, such as {@code db::Cache<std::string>::Entry}. */
public final class CppNames {
    private static final Pattern DECORATION = Pattern.compile(
            "\\b(?:struct|class|union|enum) |\\b__(?:\\d|cxx11|ndk1)::|\\((?:unsigned |signed )?\\w+\\)(?=[-'\\d])");
    private static final Pattern TOKEN = Pattern.compile("(\\d+)[uUlL]*|[\\p{L}_$][\\p{L}\\p{N}_$]*|[<*&\\[]");

    private CppNames() {}

    /** Without the namespaces and classes around it. */
    public static String unqualified(String name) {
        int depth = 0;
        for (int i = name.length() - 1; i > 0; i--) {
            char next = name.charAt(i);
            depth += next == '>' || next == ')' ? 1 : next == '<' || next == '(' ? -1 : 0;
            if (depth == 0 && next == ':' && name.charAt(i - 1) == ':') {
                return name.substring(i + 1);
            }
        }
        return name;
    }

    /** Without template arguments too. */
    public static String simple(String name) {
        String own = unqualified(name);
        return own.indexOf('<') < 0 ? own : own.substring(0, own.indexOf('<'));
    }

    /** The words of a name, without what compilers and their options spell in different ways. */
    public static List<String> tokens(String name) {
        return TOKEN.matcher(DECORATION.matcher(name).replaceAll(""))
                .results()
                .map(token -> token.group(1) != null ? token.group(1) : token.group())
                .toList();
    }
}
