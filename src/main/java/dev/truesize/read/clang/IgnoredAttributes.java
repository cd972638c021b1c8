package dev.truesize.read.clang;

import dev.truesize.model.Location;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.UserFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from clang's warnings those that say that it ignored something that bears on a layout. */
final class IgnoredAttributes {
    /** These undo {@code -w} for the warnings that are wanted. */
    static final List<String> FLAGS = List.of(
            "-Wno-everything",
            "-Wunknown-attributes",
            "-Wignored-attributes",
            "-Wignored-pragmas",
            "-Wunknown-pragmas",
            "-Wno-error");

    private static final int MAX_NOTES = 20;
    private static final Pattern WARNING =
            Pattern.compile("(?m)^(.+?):(\\d{1,9}):\\d+: warning: (.*?)(?: \\[-W[\\w-]+])?$");
    private static final Pattern OF_LAYOUT = Pattern.compile(
            "(?<![a-zA-Z])(?:packed|aligned|align|alignas|ms_struct|gcc_struct|scalar_storage_order|vector_size|no_unique_address|empty_bases|pragma (?:pack|options))(?![a-zA-Z]|_value)");

    private IgnoredAttributes() {}

    static List<String> in(String messages, Unit unit) {
        Map<String, List<String>> lines = new HashMap<>();
        List<String> notes = WARNING.matcher(messages)
                .results()
                .flatMap(warning -> {
                    int line = Integer.parseInt(warning.group(2));
                    String message = warning.group(3);
                    if (message.startsWith("unknown pragma")) {
                        message += lines.computeIfAbsent(warning.group(1), IgnoredAttributes::linesOf).stream()
                                .skip(line - 1L)
                                .findFirst()
                                .map(text -> ": " + text.strip())
                                .filter(text -> text.contains("scalar_storage_order"))
                                .orElse("");
                    }
                    return OF_LAYOUT.matcher(message).find()
                            ? Stream.of(new Location(unit.displayName(warning.group(1)), line) + ": clang warns: "
                                    + message)
                            : Stream.empty();
                })
                .distinct()
                .toList();
        return notes.size() <= MAX_NOTES
                ? notes
                : Stream.concat(
                                notes.stream().limit(MAX_NOTES),
                                Stream.of("clang has " + (notes.size() - MAX_NOTES) + " more such warnings for "
                                        + unit.name()))
                        .toList();
    }

    /** A {@code #line} directive can name a file that is not there. */
    private static List<String> linesOf(String file) {
        return new File(file).isFile() ? UserFiles.text(Path.of(file)).lines().toList() : List.of();
    }
}
