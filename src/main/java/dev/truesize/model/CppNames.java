package dev.truesize.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Takes apart the qualified names of C++ types, such as {@code db::Cache<std::string>::Entry}. */
public final class CppNames {
    private static final Pattern DECORATION = Pattern.compile(
            "\\b(?:struct|class|union|enum) |\\b__(?:\\d|cxx11|ndk1)::|\\((?:unsigned |signed )?\\w+\\)(?=[-'\\d])");
    private static final Pattern TOKEN = Pattern.compile("(\\d+)[uUlL]*|[\\p{L}_$][\\p{L}\\p{N}_$]*|[<*&\\[]");

    private static final List<String> KEYWORDS = List.of("struct", "union", "class", "enum");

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

    /** Without a leading {@code struct}, {@code union}, {@code class} or {@code enum}. */
    public static String withoutKeyword(String name) {
        int space = name.indexOf(' ');
        return space > 0 && KEYWORDS.contains(name.substring(0, space)) ? name.substring(space + 1) : name;
    }

    /** The names in the spelling of a type, each with its namespaces. */
    public static List<String> qualifiedNames(String spelling) {
        List<String> names = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= spelling.length(); at++) {
            if (at == spelling.length()
                    || !(Character.isJavaIdentifierPart(spelling.charAt(at)) || spelling.charAt(at) == ':')) {
                if (at > start) {
                    names.add(spelling.substring(start, at));
                }
                start = at + 1;
            }
        }
        return names;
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
