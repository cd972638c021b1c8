package dev.truesize.read.source;

import dev.truesize.model.CType;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code #pragma pack} at each line of a file and its headers, from the preprocessor's output. */
final class PackPragmas {
    private static final Pattern LINE_MARK = Pattern.compile("# (\\d{1,9}) \"(.*)\"[ \\d]*");
    private static final Pattern PRAGMA = Pattern.compile("\\s*#\\s*pragma\\s+pack\\s*\\((.*)\\).*");

    private final Map<String, Path> realPaths = new HashMap<>();
    private final Map<Path, NavigableMap<Integer, Long>> byFile = new HashMap<>();
    private final Deque<Saved> stack = new ArrayDeque<>();
    private long pack = CType.NATURAL;

    private record Saved(String label, long pack) {}

    PackPragmas(String preprocessed) {
        NavigableMap<Integer, Long> changes = new TreeMap<>();

        int line = 0;
        for (String text : (Iterable<String>) preprocessed.lines()::iterator) {
            line++;
            if (!text.contains("#")) {
                continue;
            }
            Matcher mark = LINE_MARK.matcher(text);
            Matcher pragma = PRAGMA.matcher(text);
            if (mark.matches()) {
                changes = byFile.computeIfAbsent(realPath(mark.group(2)), _ -> new TreeMap<>());
                line = Integer.parseInt(mark.group(1)) - 1;
                changes.put(line + 1, pack);
            } else if (pragma.matches()) {
                apply(Arrays.stream(pragma.group(1).split(",", -1))
                        .map(String::strip)
                        .toList());
                changes.put(line, pack);
            }
        }
    }

    /** {@link CType#NATURAL} where there is none. */
    long at(TranslationUnit.Place place) {
        Map.Entry<Integer, Long> last =
                byFile.getOrDefault(realPath(place.path()), new TreeMap<>()).floorEntry(place.line());
        return last == null ? CType.NATURAL : last.getValue();
    }

    private Path realPath(String path) {
        return realPaths.computeIfAbsent(path, _ -> UserFiles.realPath(Path.of(path)));
    }

    private void apply(List<String> words) {
        String label = words.size() > 1 && !words.get(1).matches("\\d+") ? words.get(1) : "";
        switch (words.getFirst()) {
            case "" -> pack = CType.NATURAL;
            case "push" -> stack.push(new Saved(label, pack));
            case "pop" -> {
                while (stack.stream()
                        .anyMatch(saved -> label.isEmpty() || saved.label().equals(label))) {
                    Saved top = stack.pop();
                    pack = top.pack();
                    if (label.isEmpty() || top.label().equals(label)) {
                        break;
                    }
                }
            }
            default -> {}
        }
        pack = words.getLast().matches("1|2|4|8|16") ? Long.parseLong(words.getLast()) : pack;
    }
}
