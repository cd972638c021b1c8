package dev.truesize.evidence;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes recordings as {@link RecordingFormat} reads them. */
public final class RecordingWriter {
    private final Consumer<String> lines;
    private long count;

    private RecordingWriter(Consumer<String> lines) {
        this.lines = lines;
    }

    public static void write(Recording recording, Consumer<String> lines) {
        RecordingWriter writer = new RecordingWriter(lines);
        writer.line("recording " + RecordingFormat.VERSION);
        Map<String, String> about = new TreeMap<>(recording.about());
        if (!recording.heap().blocks().isEmpty()) {
            about.put("page-size", Long.toString(recording.heap().pageSize()));
        }
        about.forEach((key, value) -> writer.line("about " + key + " " + value.replaceAll("\\R", " ")));
        recording.files().forEach(writer::declarations);
        recording
                .heap()
                .blocks()
                .values()
                .forEach(block -> writer.line("block " + block.request() + " " + block.size() + " " + block.goodSize()
                        + " " + block.alignment() + " " + block.dirtyBytes()));
        writer.line("end " + writer.count);
    }

    private void declarations(String digest, Figures figures) {
        line("declarations " + digest);
        Map<String, Map<String, StringBuilder>> types = new LinkedHashMap<>();
        figures.forEach((figure, value) -> types.computeIfAbsent(figure.type(), _ -> new LinkedHashMap<>())
                .computeIfAbsent(
                        figure.member() == null ? "whole" : "member " + figure.member(),
                        start -> new StringBuilder(start))
                .append(' ')
                .append(figure.quantity().key())
                .append('=')
                .append(value.min()));
        types.forEach((type, parts) -> {
            line("type " + type);
            parts.values().forEach(part -> line(part.toString()));
        });
    }

    private void line(String text) {
        lines.accept(RecordingFormat.PREFIX + text);
        count++;
    }
}
