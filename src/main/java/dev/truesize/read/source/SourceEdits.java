package dev.truesize.read.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to the user's files that only clang sees, through an overlay of its file system. No line moves. */
final class SourceEdits {
    /** One character for each byte, as clang's offsets count bytes. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<String, String> codes = new HashMap<>();
    private final Map<Path, String> drafts;
    private final Set<String> changed = new LinkedHashSet<>();
    private final List<Edit> pending = new ArrayList<>();

    private record Edit(String path, int start, int end, String replacement) {}

    /** {@code drafts} are texts to take in place of what is on disk, by real path. */
    SourceEdits(Map<Path, String> drafts) {
        this.drafts = drafts;
    }

    String text(String path) {
        return texts.computeIfAbsent(path, _ -> {
            String draft = drafts.isEmpty() ? null : drafts.get(UserFiles.realPath(Path.of(path)));
            return draft != null ? draft : new String(UserFiles.bytes(Path.of(path)), StandardCharsets.ISO_8859_1);
        });
    }

    /** Whether an error here is the file's own {@code #error}. */
    boolean isErrorDirective(TranslationUnit.Place place) {
        return !place.path().isEmpty()
                && text(place.path()).startsWith("error", place.offset())
                && text(place.path())
                        .substring(text(place.path()).lastIndexOf('\n', place.offset()) + 1, place.offset())
                        .strip()
                        .equals("#");
    }

    /** The text with spaces in place of its comments, so that offsets hold. */
    String code(String path) {
        return codes.computeIfAbsent(path, _ -> CText.withoutComments(text(path)));
    }

    /** Offsets are those of {@link #text} until {@link #apply}. */
    void replace(String path, int start, int end, String replacement) {
        pending.add(new Edit(path, start, end, replacement));
    }

    /** Puts one line in place of code that may span several, and keeps their line breaks. */
    void rewrite(String path, int start, int end, String line) {
        replace(path, start, end, line + text(path).substring(start, end).replaceAll("[^\n]", ""));
    }

    /** Removes code, and keeps the preprocessor's lines in it. */
    void blank(String path, int start, int end) {
        StringBuilder kept = new StringBuilder();
        boolean continued = false;
        for (String line : text(path).substring(start, end).split("(?<=\n)", -1)) {
            boolean directive = continued || line.stripLeading().startsWith("#");
            continued = directive && line.stripTrailing().endsWith("\\");
            kept.append(directive ? line.replaceFirst("/\\*(?!.*\\*/).*", "") : line.endsWith("\n") ? "\n" : " ");
        }
        replace(path, start, end, kept.toString());
    }

    void append(String path, String source) {
        int end = text(path).length();
        replace(path, end, end, "\n\n" + new String(source.getBytes(UTF_8), StandardCharsets.ISO_8859_1));
    }

    /** Makes the pending edits, and returns whether any changed something. Of two that overlap, the first wins. */
    boolean apply() {
        boolean any = false;
        for (Map.Entry<String, List<Edit>> file : pending.stream()
                .sorted(Comparator.comparingInt(Edit::start))
                .collect(Collectors.groupingBy(Edit::path))
                .entrySet()) {
            String before = text(file.getKey());
            StringBuilder after = new StringBuilder();
            int copied = 0;
            for (Edit edit : file.getValue()) {
                if (edit.start() >= copied) {
                    after.append(before, copied, edit.start()).append(edit.replacement());
                    copied = edit.end();
                }
            }
            if (!before.contentEquals(after.append(before, copied, before.length()))) {
                texts.put(file.getKey(), after.toString());
                changed.add(file.getKey());
                codes.remove(file.getKey());
                any = true;
            }
        }
        pending.clear();
        return any;
    }

    /** The flags that make clang see the changed files under their own names. */
    List<String> flags(Workspace workspace) {
        if (changed.isEmpty() && drafts.isEmpty()) {
            return List.of();
        }
        List<Map<String, String>> roots = Stream.concat(
                        changed.stream(), drafts.keySet().stream().map(Path::toString))
                .distinct()
                .map(path -> Map.of(
                        "type",
                        "file",
                        "name",
                        Path.of(path).toAbsolutePath().normalize().toString(),
                        "external-contents",
                        workspace
                                .write("edited", text(path).getBytes(StandardCharsets.ISO_8859_1))
                                .toString()))
                .toList();
        String overlay = "{\"version\": 0, \"use-external-names\": false, \"roots\": " + new Gson().toJson(roots) + "}";
        return List.of("-ivfsoverlay", workspace.write("overlay.json", overlay).toString());
    }
}
