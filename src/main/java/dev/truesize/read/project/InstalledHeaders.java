package dev.truesize.read.project;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The headers that a project's recipes hand to other programs: by name, through a variable, or with a wildcard. */
final class InstalledHeaders {
    private static final Pattern INSTALLS = Pattern.compile(
            "(?i)install|public_header|include_headers|_header_files|umbrella|^\\s*header\\b|ATTRIBUTES = \\(Public");
    /** A statement goes on over the commands of a rule, and inside parentheses. */
    private static final Pattern STATEMENT_END = Pattern.compile("\\n(?!\\t|[^()\\n]*(\\n[^()\\n]*){0,200}+\\))");

    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?i)\\s*(?:(?:set ?\\(|list ?\\(append|file ?\\(glob\\w*)\\s*(\\w+)|(\\w+)\\s*[+:?]?=)");

    private final Map<String, List<String>> variables = new HashMap<>();
    private final Set<String> installed = new HashSet<>();

    void read(Path file, String text) {
        String name = Surroundings.nameOf(file);
        // A pod offers all its headers unless it lists some.
        if (name.endsWith(".podspec") && !text.contains("public_header_files")) {
            installed.add(".h");
        }
        // Xcode indents every line, and has an entry on each.
        String[] statements = name.endsWith(".pbxproj")
                ? text.split("\\n")
                : STATEMENT_END.split(text.replaceAll("\\\\\\r?\\n", " "));
        for (String statement : statements) {
            Matcher assignment = ASSIGNMENT.matcher(statement);
            if (INSTALLS.matcher(statement).find()) {
                BuildFiles.wordsOf(statement).forEach(installed::add);
            } else if (assignment.lookingAt()) {
                BuildFiles.wordsOf(statement)
                        .forEach(variables.computeIfAbsent(
                                assignment.group(assignment.group(1) == null ? 2 : 1), _ -> new ArrayList<>())::add);
            }
        }
    }

    /** The names of files. Of a wildcard such as {@code *.h}, the extension is left. */
    Set<String> names() {
        Set<String> names = new HashSet<>(installed);
        for (Deque<String> waiting = new ArrayDeque<>(names); !waiting.isEmpty(); ) {
            variables.getOrDefault(waiting.remove(), List.of()).stream()
                    .filter(names::add)
                    .forEach(waiting::add);
        }
        return names;
    }
}
