package dev.truesize.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a build with other flags could compile in place of the text that is read.
 *
 * @param filesByName the real paths of the project's files, by the last part of each
 * @param guessesHeaders whether the headers are searched for, as no database gives the folders
 * @param forcedHeaders the names that a build file gives to {@code -include}
 * @param replacedNames the words that a build file may define as other words, as {@code -Dfree=debug_free} does
 * @param headersOfMacros what an {@code #include} may find if a macro gives the name
 */
public record OtherBuilds(
        Map<String, List<Path>> filesByName,
        boolean guessesHeaders,
        Set<String> forcedHeaders,
        Set<String> replacedNames,
        List<Path> headersOfMacros) {
    public static final OtherBuilds NONE = new OtherBuilds(Map.of(), false, Set.of(), Set.of(), List.of());

    public OtherBuilds {
        filesByName = Map.copyOf(filesByName);
        forcedHeaders = Set.copyOf(forcedHeaders);
        replacedNames = Set.copyOf(replacedNames);
        headersOfMacros = List.copyOf(headersOfMacros);
    }

    /** The files that an {@code #include} of this name finds under some {@code -I}. */
    public List<Path> filesNamed(String header) {
        String tail = "/" + header.replaceFirst("^(.*\\./|/)", "");
        return filesByName.getOrDefault(tail.substring(tail.lastIndexOf('/') + 1), List.of()).stream()
                .filter(file -> file.toString().endsWith(tail))
                .toList();
    }
}
