package dev.truesize.read.source.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Lexer;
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

/** Changes to the user's files that only clang sees, through an overlay of its file system. No line moves. */
public final class SourceEdits {
    /** One character for each byte, as clang's offsets count bytes. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<String, SourceText> lexed = new HashMap<>();
    private final Lexer lexer;
    private final Map<Path, String> drafts;
    private final Set<String> changed = new LinkedHashSet<>();
    private final List<Edit> pending = new ArrayList<>();

    private record Edit(String path, int start, int end, String replacement) {}

    /** {@code drafts} are texts to take in place of what is on disk, by real path. */
    public SourceEdits(Map<Path, String> drafts, Lexer lexer) {
        this.drafts = drafts;
        this.lexer = lexer;
    }

    public String text(String path) {
        return texts.computeIfAbsent(path, _ -> {
            String draft = drafts.isEmpty() ? null : drafts.get(UserFiles.realPath(Path.of(path)));
            return draft != null ? draft : new String(UserFiles.bytes(Path.of(path)), StandardCharsets.ISO_8859_1);
        });
    }

    /** Whether an error here is the file's own {@code #error}. */
    boolean isErrorDirective(TranslationUnit.Place place) {
        return !place.path().isEmpty()
                && lexed(place.path())
                        .directivesBetween(place.offset(), place.offset() + 1)
                        .anyMatch(directive -> directive.is("error"));
    }

    public SourceText lexed(String path) {
        return lexed.computeIfAbsent(path, _ -> lexer.lexBytes(text(path)));
    }

    public Tokens code(String path) {
        return lexed(path).code();
    }

    /** Offsets are those of {@link #text} until {@link #apply}. */
    void replace(String path, int start, int end, String replacement) {
        pending.add(new Edit(path, start, end, replacement));
    }

    /** Puts one line in place of code that may span several, and keeps their line breaks. */
    void rewrite(String path, int start, int end, String line) {
        replace(path, start, end, inBytes(line) + lineBreaks(path, start, end));
    }

    /** Removes code, and keeps the directives in it. */
    void blank(String path, int start, int end) {
        StringBuilder kept = new StringBuilder(" ");
        int from = start;
        for (Directive directive : lexed(path).directivesBetween(start, end).toList()) {
            kept.append(lineBreaks(path, from, directive.start()))
                    .append(text(path), directive.start(), directive.end());
            from = directive.end();
        }
        replace(path, start, end, kept + lineBreaks(path, from, end));
    }

    private String lineBreaks(String path, int start, int end) {
        return text(path).substring(start, Math.max(start, end)).replaceAll("[^\r\n]", "");
    }

    private static String inBytes(String source) {
        return new String(source.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
    }

    void append(String path, String source) {
        int end = text(path).length();
        replace(path, end, end, "\n\n" + inBytes(source));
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
                lexed.remove(file.getKey());
                any = true;
            }
        }
        pending.clear();
        return any;
    }

    /**
     * clang's overlay goes by a file's name, and follows no link. This adds the other names by which a parse has reached
     * the drafts, and returns true if there were any.
     */
    public boolean coverLinks(TranslationUnit parsed) {
        return !drafts.isEmpty()
                && changed.addAll(parsed.files().stream()
                        .filter(path -> !drafts.containsKey(absolute(path))
                                && drafts.containsKey(UserFiles.realPath(Path.of(path))))
                        .toList());
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize();
    }

    /** The flags that make clang see the changed files under their own names. */
    public List<String> flags(Workspace workspace) {
        if (changed.isEmpty() && drafts.isEmpty()) {
            return List.of();
        }
        Map<Path, Path> copies = new HashMap<>();
        drafts.forEach((file, text) -> copies.put(file, workspace.writeVersionOf(file, text)));
        for (String path : changed) {
            copies.put(absolute(path), workspace.writeVersionOf(UserFiles.realPath(Path.of(path)), text(path)));
        }
        List<Map<String, String>> roots = copies.entrySet().stream()
                .map(copy -> Map.of(
                        "type",
                        "file",
                        "name",
                        copy.getKey().toString(),
                        "external-contents",
                        copy.getValue().toString()))
                .toList();
        String overlay = "{\"version\": 0, \"use-external-names\": false, \"roots\": " + new Gson().toJson(roots) + "}";
        return List.of("-ivfsoverlay", workspace.write("overlay.json", overlay).toString());
    }
}
