package dev.truesize.read.source.include;

import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists the headers that an {@code #include <...>} can reach. */
final class IncludeFolders {
    /** As deep as {@code sys/_types/_timeval.h}. */
    private static final int MAX_DEPTH = 3;

    private static final int MAX_HEADERS = 20_000;
    private static final String FRAMEWORKS = " (framework directory)";

    private final List<Path> folders = new ArrayList<>();
    private final Map<String, Path> headers = new LinkedHashMap<>();

    private IncludeFolders() {}

    /** Each header by the name that includes it. Of two with one name, it is the one that clang would take. */
    static Map<String, Path> headers(Compilation compilation, Toolchain toolchain) {
        List<String> entries = searchList(compilation, toolchain);
        IncludeFolders found = new IncludeFolders();
        entries.forEach(entry -> found.folders.add(Path.of(entry)));
        for (String entry : entries) {
            if (entry.endsWith(FRAMEWORKS)) {
                for (Path framework : Host.entries(Path.of(entry.replace(FRAMEWORKS, "")), "")) {
                    found.add(
                            framework.resolve("Headers"),
                            String.valueOf(framework.getFileName()).replace(".framework", "/"));
                }
            } else {
                found.add(Path.of(entry), "");
            }
        }
        found.dropOtherCLibraries();
        return found.headers;
    }

    /** A folder such as Debian's {@code x86_64-linux-musl} holds a whole C library, which is not the target's. */
    private void dropOtherCLibraries() {
        List<String> prefixes = headers.keySet().stream()
                .filter(name -> name.endsWith("/stdio.h"))
                .map(name -> name.substring(0, name.lastIndexOf('/') + 1))
                .filter(prefix ->
                        Stream.of("errno.h", "stdlib.h", "math.h").allMatch(name -> headers.containsKey(prefix + name)))
                .toList();
        headers.keySet().removeIf(name -> prefixes.stream().anyMatch(name::startsWith));
    }

    /** Only the driver knows its default folders, and it lists them, indented, under {@code -v}. */
    private static List<String> searchList(Compilation compilation, Toolchain toolchain) {
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(compilation.clangFlags());
        command.addAll(List.of(
                "-fsyntax-only", "-v", toolchain.workspace().write("empty", "").toString()));
        return toolchain
                .workspace()
                .run(command)
                .errors()
                .lines()
                .dropWhile(line -> !line.startsWith("#include <"))
                .skip(1)
                .takeWhile(line -> line.startsWith(" "))
                .map(String::strip)
                .toList();
    }

    private void add(Path folder, String prefix) {
        // A folder inside another, as Debian has for each architecture, gives its headers their names.
        List<Path> inner = folders.stream()
                .filter(other -> other.startsWith(folder) && !other.equals(folder))
                .toList();
        try (Stream<Path> files = Files.find(
                folder,
                MAX_DEPTH,
                (file, attributes) ->
                        attributes.isRegularFile() && file.toString().endsWith(".h"),
                FileVisitOption.FOLLOW_LINKS)) {
            files.filter(file -> inner.stream().noneMatch(file::startsWith))
                    .limit(Math.max(0, MAX_HEADERS - headers.size()))
                    .sorted()
                    .forEach(file -> headers.putIfAbsent(prefix + folder.relativize(file), file));
        } catch (IOException | UncheckedIOException _) {
            // A folder that cannot be listed only means fewer suggestions.
        }
    }
}
