package dev.truesize.read.project;

import dev.truesize.model.Graphs;
import dev.truesize.toolchain.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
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

    private final Set<String> names = new HashSet<>();
    /** For each extension, the folders of the recipes that install all such files. */
    private final Map<String, List<Path>> wildcards = new HashMap<>();

    void read(Path recipe, String text) {
        for (String word : installedBy(Surroundings.nameOf(recipe), text)) {
            // Of *.h, the word ".h" is left.
            if (word.startsWith(".")) {
                wildcards.computeIfAbsent(word, _ -> new ArrayList<>()).add(Unit.absolute(recipe.resolveSibling("")));
            }
            names.add(word);
        }
    }

    boolean include(Path header) {
        String name = Surroundings.nameOf(header);
        return names.contains(name)
                || wildcards.getOrDefault(name.substring(name.lastIndexOf('.')), List.of()).stream()
                        .anyMatch(Unit.absolute(header)::startsWith);
    }

    private static Set<String> installedBy(String name, String text) {
        // A pod offers all its headers unless it lists some.
        if (name.endsWith(".podspec") && !text.contains("public_header_files")) {
            return Set.of(".h");
        }
        Set<String> words = new HashSet<>();
        Map<String, List<String>> variables = new HashMap<>();
        // Xcode indents every line, and has an entry on each.
        for (String statement : name.endsWith(".pbxproj")
                ? text.split("\\n")
                : STATEMENT_END.split(text.replaceAll("\\\\\\r?\\n", " "))) {
            Matcher assignment = ASSIGNMENT.matcher(statement);
            if (INSTALLS.matcher(statement).find()) {
                BuildFiles.wordsOf(statement).forEach(words::add);
            } else if (assignment.lookingAt()) {
                String variable = assignment.group(assignment.group(1) == null ? 2 : 1);
                BuildFiles.wordsOf(statement).forEach(variables.computeIfAbsent(variable, _ -> new ArrayList<>())::add);
            }
        }

        return Graphs.reachable(words, word -> variables.getOrDefault(word, List.of()));
    }
}
