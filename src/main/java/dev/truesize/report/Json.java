package dev.truesize.report;

import com.google.gson.stream.JsonWriter;
import dev.truesize.model.Range;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one JSON document as a stream, with its keys in the order given. */
public final class Json {
    private final JsonWriter writer;

    /** Writing that may fail. */
    private interface Step {
        void run() throws IOException;
    }

    private Json(JsonWriter writer) {
        this.writer = writer;
    }

    public static void document(PrintWriter out, Consumer<Json> members) {
        plain(out, json -> members.accept(json.put("schema", 1)));
    }

    /** A document in a format that is not truesize's own. */
    public static void plain(PrintWriter out, Consumer<Json> members) {
        write(out, writer -> writer.setIndent("  "), members);
        out.println();
    }

    /** A compact document in which no text can end the script element around it. */
    public static void embedded(PrintWriter out, Consumer<Json> members) {
        write(out, writer -> writer.setHtmlSafe(true), members);
    }

    private static void write(PrintWriter out, Consumer<JsonWriter> style, Consumer<Json> members) {
        JsonWriter writer = new JsonWriter(new Batches(out));
        style.accept(writer);
        Json json = new Json(writer);
        json.object(() -> members.accept(json)).write(writer::flush);
    }

    // These two are called millions of times, where a lambda for each call would cost a fifth of the writing.
    public Json put(String key, @Nullable String value) {
        try {
            writer.name(key).value(value);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Json put(String key, long value) {
        try {
            writer.name(key).value(value);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Json put(String key, boolean value) {
        return write(() -> writer.name(key).value(value));
    }

    /** A figure that may be unknown. */
    public Json putKnown(String key, @Nullable Number value) {
        return write(() -> writer.name(key).value(value));
    }

    /** The least value under {@code key}, and the greatest under {@code keyMax} where they differ. */
    public Json put(String key, @Nullable Range range) {
        putKnown(key, range == null ? null : range.min());
        return range == null || range.isExact()
                ? this
                : putKnown(key + "Max", range.max() == Long.MAX_VALUE ? null : range.max());
    }

    public Json strings(String key, List<String> values) {
        return write(() -> {
            writer.name(key).beginArray();
            for (String value : values) {
                writer.value(value);
            }
            writer.endArray();
        });
    }

    /** An array of numbers and strings, as an element of another. */
    public Json tuple(Object... values) {
        write(writer::beginArray);
        Arrays.stream(values).forEach(this::element);
        return write(writer::endArray);
    }

    public Json element(Object value) {
        return write(
                value instanceof Number number ? () -> writer.value(number) : () -> writer.value(value.toString()));
    }

    public Json object(String key, Runnable members) {
        return write(() -> writer.name(key)).object(members);
    }

    /** An array with an object for each item. */
    public <T> Json objects(String key, List<T> items, Consumer<T> members) {
        return array(key, () -> items.forEach(item -> object(() -> members.accept(item))));
    }

    public Json array(String key, Runnable elements) {
        write(() -> writer.name(key).beginArray());
        elements.run();
        return write(writer::endArray);
    }

    public Json object(Runnable members) {
        write(writer::beginObject);
        members.run();
        return write(writer::endObject);
    }

    private Json write(Step step) {
        try {
            step.run();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gson writes a few characters at a time, and the JDK's buffers take a lock for each. */
    private static final class Batches extends Writer {
        private static final int SIZE = 8192;
        private final PrintWriter out;
        private final char[] batch = new char[SIZE];
        private int used;

        Batches(PrintWriter out) {
            this.out = out;
        }

        @Override
        public void write(int character) {
            if (used == SIZE) {
                flush();
            }
            batch[used++] = (char) character;
        }

        /** Most texts are one level of indentation or a key, too short to repay a bulk copy. */
        @Override
        public void write(String text) {
            if (used + text.length() > SIZE) {
                write(text, 0, text.length());
                return;
            }
            for (int i = 0; i < text.length(); i++) {
                batch[used + i] = text.charAt(i);
            }
            used += text.length();
        }

        @Override
        public void write(String text, int start, int length) {
            if (used + length > SIZE) {
                flush();
            }
            if (length > SIZE) {
                out.write(text, start, length);
            } else {
                text.getChars(start, start + length, batch, used);
                used += length;
            }
        }

        @Override
        public void write(char[] text, int start, int length) {
            write(new String(text, start, length), 0, length);
        }

        @Override
        public void flush() {
            out.write(batch, 0, used);
            used = 0;
        }

        @Override
        public void close() {
            flush();
        }
    }
}
