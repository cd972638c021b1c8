package dev.truesize.read.source;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CType;
import dev.truesize.toolchain.process.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes {@code struct} and {@code union} macros that put an attribute on each record. The attribute holds an array type
 * whose bounds measure scratch records, and clang prints those bounds evaluated. The first is capped by the pack value,
 * and the second is above 4 exactly under ms_struct.
 */
record PragmaMacros(boolean microsoft) {
    private static final List<String> KEYWORDS = List.of("struct", "union");
    private static final Pattern BOUNDS = Pattern.compile("1 \\+ 0 \\* sizeof\\(char ?\\[(\\d+)]\\[(\\d+)]\\)");

    /** An empty macro, which keeps {@link PragmaProbe#EVALUATING_FLAGS} from rewriting the attribute. */
    private static final String NOTHING = "-DTRUESIZE_NOTHING=";

    /** As {@link SourceEdits} has it, with a character for each byte. */
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    /** The flags that define the macros for a whole parse. */
    List<String> everywhere() {
        return Stream.concat(Stream.of(NOTHING), KEYWORDS.stream().map(keyword -> "-D" + keyword + "=" + body(keyword)))
                .toList();
    }

    /**
     * The flags that reach only the records that start at these places, as the macros triple the time of a parse. Where a
     * macro of the user's writes the keyword, they are defined for that whole file.
     */
    List<String> at(List<TranslationUnit.Place> starts, Workspace workspace) {
        String before = KEYWORDS.stream()
                .map(keyword -> "#pragma push_macro(\"%1$s\")\n#define %1$s %2$s\n".formatted(keyword, body(keyword)))
                .collect(joining());
        SourceEdits edits = new SourceEdits(Map.of());
        for (Map.Entry<String, List<TranslationUnit.Place>> file : starts.stream()
                .collect(Collectors.groupingBy(TranslationUnit.Place::path))
                .entrySet()) {
            String path = file.getKey();
            String text = edits.text(path);
            if (file.getValue().stream()
                    .allMatch(start -> keywordAt(text, start).isPresent())) {
                for (TranslationUnit.Place start : file.getValue()) {
                    String keyword = keywordAt(text, start).orElseThrow();
                    edits.replace(path, start.offset(), start.offset() + keyword.length(), body(keyword));
                }
                continue;
            }
            int start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
            edits.replace(path, start, start, before + "#line 1\n");
            edits.append(
                    path,
                    KEYWORDS.stream()
                            .map("#pragma pop_macro(\"%s\")\n"::formatted)
                            .collect(joining()));
        }
        edits.apply();
        return Stream.concat(Stream.of(NOTHING), edits.flags(workspace).stream())
                .toList();
    }

    private static Optional<String> keywordAt(String text, TranslationUnit.Place start) {
        return KEYWORDS.stream()
                .filter(keyword -> Stream.of(" ", "\t", "\n", "\r", "{")
                        .anyMatch(next -> text.startsWith(keyword + next, start.offset())))
                .findFirst();
    }

    /** What a printed record says; empty if the macros did not reach it. */
    Optional<PragmaProbe.Pragmas> read(String printed) {
        return BOUNDS.matcher(printed).results().findFirst().map(bounds -> {
            long cap = Long.parseLong(bounds.group(1));
            return new PragmaProbe.Pragmas(
                    cap == (microsoft ? 16 : 64) ? CType.NATURAL : cap,
                    !microsoft && Long.parseLong(bounds.group(2)) > 4);
        });
    }

    private String body(String keyword) {
        // Microsoft's rules never cap an alignment that was asked for, so there the member needs a natural one.
        String wide = microsoft
                ? "__int128 " + PragmaProbe.MARKER
                : "long long " + PragmaProbe.MARKER + " __attribute__((aligned(64)))";
        return "%s __attribute__((aligned TRUESIZE_NOTHING (1+0*sizeof(char[_Alignof(struct{%s;})][sizeof(struct{char %s:1;int %3$s2:1;})]))))"
                .formatted(keyword, wide, PragmaProbe.MARKER);
    }
}
