package dev.truesize.evidence;

import dev.truesize.malloc.Allocator;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text form of recordings, which the harness prints too. docs/formats.md describes it. */
public final class RecordingFormat {
    public static final int VERSION = 1;

    /** Whatever precedes this on a line, such as a log's timestamp, is ignored; so are lines without it. */
    static final String PREFIX = "@truesize ";

    private static final Pattern FIGURE = Pattern.compile("[a-z-]+=.*");

    private final List<Recording> finished = new ArrayList<>();
    private final Map<String, String> about = new LinkedHashMap<>();
    private final Map<String, Figures> files = new LinkedHashMap<>();
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();
    private @Nullable Figures figures;
    private @Nullable String type;

    /** The lines of the recording being read; 0 between recordings. */
    private long lineCount;

    private RecordingFormat() {}

    /** Reads every recording in a text; {@code name} is for errors. */
    public static List<Recording> parse(String text, String name) {
        RecordingFormat reader = new RecordingFormat();
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            number++;
            int start = line.indexOf(PREFIX);
            try {
                if (start >= 0) {
                    reader.accept(line.substring(start + PREFIX.length()).strip());
                }
            } catch (InputException e) {
                throw new InputException(new Location(name, number), String.valueOf(e.getMessage()));
            } catch (NumberFormatException | IndexOutOfBoundsException _) {
                throw new InputException(
                        new Location(name, number), "the recording is truncated or damaged at this line");
            }
        }
        if (reader.lineCount > 0) {
            throw new InputException(
                    new Location(name, number), "the recording is truncated: its 'end' line is missing");
        }
        if (reader.finished.isEmpty()) {
            throw new InputException(name + ": not a recording: no line holds '" + PREFIX + "recording'");
        }
        return reader.finished;
    }

    private void accept(String line) {
        String[] words = line.split(" ", -1);
        String rest = line.substring(words[0].length()).strip();
        if (words[0].equals("recording") != (lineCount == 0)) {
            throw new InputException("the recording is truncated: "
                    + (lineCount == 0 ? "its first line" : "the 'end' line before this one") + " is missing");
        }
        lineCount++;
        switch (words[0]) {
            case "recording" -> {
                if (Integer.parseInt(rest) != VERSION) {
                    throw new InputException("the recording has format version " + rest
                            + ", but the newest that this truesize reads is " + VERSION + "; use a newer truesize");
                }
            }
            case "about" ->
                about.put(words[1], rest.substring(words[1].length()).strip());
            case "declarations" -> figures = files.computeIfAbsent(words[1], _ -> new Figures());
            case "type" -> type = rest;
            case "whole" -> putFigures(null, words, 1);
            case "member" -> putMember(words);
            case "block" -> {
                long request = size(words[1]);
                blocks.putIfAbsent(
                        request, new Block(request, size(words[2]), size(words[3]), size(words[4]), size(words[5])));
            }
            case "end" -> finish(Long.parseLong(rest));
            default ->
                throw new InputException(
                        "the recording is truncated or damaged: '" + words[0] + "' starts no known line");
        }
    }

    /** A name such as {@code virtual base Map<int, char>} has spaces, so the figures are found from the end of the line. */
    private void putMember(String[] words) {
        int from = words.length;
        while (from > 2 && FIGURE.matcher(words[from - 1]).matches()) {
            from--;
        }
        if (from == words.length) {
            throw new InputException("the recording is truncated or damaged: this member has no figure");
        }
        putFigures(String.join(" ", Arrays.copyOfRange(words, 1, from)), words, from);
    }

    private void putFigures(@Nullable String member, String[] words, int from) {
        if (figures == null || type == null) {
            throw new InputException("the recording is damaged: these figures belong to no type");
        }
        for (int i = from; i < words.length; i++) {
            String key = words[i].substring(0, words[i].indexOf('='));
            Quantity quantity = Quantity.withKey(key)
                    .orElseThrow(
                            () -> new InputException("the recording is damaged: '" + key + "' is no known figure"));
            figures.put(new Figure(type, member, quantity), Long.parseLong(words[i].substring(key.length() + 1)));
        }
    }

    private void finish(long linesPrinted) {
        if (linesPrinted != lineCount - 1) {
            throw new InputException("the recording is truncated or edited: it had %s lines, and %s are here"
                    .formatted(linesPrinted, lineCount - 1));
        }
        long pageSize = Long.parseLong(about.getOrDefault("page-size", "4096"));
        if (Long.bitCount(pageSize) != 1 || pageSize < 0 || pageSize > 1 << 30) {
            throw new InputException("the recording is damaged: no page has " + pageSize + " bytes");
        }
        finished.add(new Recording(about, files, new Heap(pageSize, blocks)));
        about.clear();
        files.clear();
        blocks.clear();
        figures = null;
        type = null;
        lineCount = 0;
    }

    private static long size(String digits) {
        long size = Long.parseLong(digits);
        if (size < 0 || size > Allocator.MAX_REQUEST) {
            throw new NumberFormatException();
        }
        return size;
    }
}
