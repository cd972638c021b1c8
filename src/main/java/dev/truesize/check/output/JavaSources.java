package dev.truesize.check.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.binding.SourceName;
import dev.truesize.model.Location;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the line of a class or member in the source files below a folder, by their names alone. */
final class JavaSources {
    private static final int MAX_DEPTH = 24;

    private final Map<String, List<Path>> byFileName;

    JavaSources(Path folder) {
        Map<String, List<Path>> found;
        try (Stream<Path> files = Files.find(
                folder,
                MAX_DEPTH,
                (file, attributes) ->
                        attributes.isRegularFile() && file.toString().endsWith(".java"))) {
            found = files.sorted().collect(Collectors.groupingBy(file -> String.valueOf(file.getFileName())));
        } catch (IOException | UncheckedIOException _) {
            // The C declarations remain to point at.
            found = Map.of();
        }
        this.byFileName = found;
    }

    Optional<Location> locate(String source) {
        Path wanted = Path.of(
                SourceName.owner(source).replaceFirst("(?<=\\w)\\$.*", "").replace('.', '/') + ".java");
        return byFileName.getOrDefault(String.valueOf(wanted.getFileName()), List.of()).stream()
                .filter(file -> file.endsWith(wanted))
                .findFirst()
                .map(file -> {
                    List<String> lines =
                            new String(UserFiles.bytes(file), UTF_8).lines().toList();
                    int ofClass = find(
                            lines,
                            0,
                            "\\b(class|interface|record|enum)\\s+" + Pattern.quote(SourceName.simpleName(source))
                                    + "\\b");
                    return new Location(
                            file.toString(),
                            1
                                    + (source.contains("#")
                                            ? find(
                                                    lines,
                                                    ofClass,
                                                    "^(?!\\s*(\\*|/))(.*[\\w>\\],])?\\s+"
                                                            + Pattern.quote(SourceName.member(source)) + "\\s*[=;,(]")
                                            : ofClass));
                });
    }

    private static int find(List<String> lines, int from, String pattern) {
        Predicate<String> holds = Pattern.compile(pattern).asPredicate();
        return IntStream.range(from, lines.size())
                .filter(line -> holds.test(lines.get(line)))
                .findFirst()
                .orElse(from);
    }
}
