package dev.truesize.input;

import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a build with other flags could compile in place of the text that is read.
 *
 * @param filesByName the real paths of the project's files, by the last part of each
 * @param guessesHeaders whether the headers are searched for, as no database gives the folders
 * @param forcedHeaders the names that a build file gives to {@code -include}
 * @param replacedNames the words that a build file may define as other words, as {@code -Dfree=debug_free} does
 */
public record OtherBuilds(
        Map<String, List<Path>> filesByName,
        boolean guessesHeaders,
        Set<String> forcedHeaders,
        Set<String> replacedNames) {
    public static final OtherBuilds NONE = new OtherBuilds(Map.of(), false, Set.of(), Set.of());

    private static final Pattern PART = Pattern.compile("(?is).*\\.(inc|inl|def|ipp|tcc|tpp)");

    public OtherBuilds {
        filesByName = Map.copyOf(filesByName);
        forcedHeaders = Set.copyOf(forcedHeaders);
        replacedNames = Set.copyOf(replacedNames);
    }

    /** The files that an {@code #include} of this name finds under some {@code -I}. */
    public List<Path> filesNamed(String header) {
        String tail = "/" + header.replaceFirst("^(.*\\./|/)", "");
        return filesByName.getOrDefault(tail.substring(tail.lastIndexOf('/') + 1), List.of()).stream()
                .filter(file -> file.toString().endsWith(tail))
                .toList();
    }

    /** The files that an {@code #include} may find if a macro gives the name. */
    public List<Path> headers() {
        return filesByName.values().stream()
                .flatMap(List::stream)
                .filter(file ->
                        Language.isHeader(file) || PART.matcher(file.toString()).matches())
                .sorted()
                .toList();
    }
}
