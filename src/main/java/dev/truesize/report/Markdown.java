package dev.truesize.report;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes text into Markdown, where it stays text. */
public final class Markdown {
    private Markdown() {}

    public static String plain(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>|&~$#]", "\\\\$0").replaceAll("\\R", " ");
    }

    public static String row(List<String> cells) {
        return cells.stream().map(Markdown::plain).collect(joining(" | ", "| ", " |"));
    }
}
