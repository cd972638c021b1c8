package dev.truesize.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Keeps the lines of clang's output that {@link RecordDump#parse} needs. clang prints every base again inside each derived
 * class, indented, which comes to a gigabyte of spaces for a hierarchy that is 1,000 deep. Those lines never become strings.
 */
public final class DumpFilter {
    private static final byte[] SPACES = " ".repeat(4096).getBytes(UTF_8);
    private static final int NOT_IN_A_BASE = Integer.MAX_VALUE;

    private final StringBuilder kept = new StringBuilder();
    private byte[] buffer = new byte[1 << 16];
    private int filled;
    private int indentOfBase = NOT_IN_A_BASE;

    private DumpFilter() {}

    /** Reads to the end, and keeps about {@code limit} characters at most. */
    public static String read(InputStream output, int limit) throws IOException {
        DumpFilter filter = new DumpFilter();
        while (filter.fill(output)) {
            filter.takeWholeLines(limit);
        }
        return filter.kept.toString();
    }

    private boolean fill(InputStream output) throws IOException {
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        int count = output.read(buffer, filled, buffer.length - filled);
        filled += Math.max(0, count);
        return count >= 0;
    }

    /** Leaves an unfinished line at the start of the buffer. */
    private void takeWholeLines(int limit) {
        int start = 0;
        int indent = -1;
        for (int at = 0; at < filled; at++) {
            if (buffer[at] == '|' && indent < 0) {
                indent = spacesAt(at + 1);
                at += indent;
            } else if (buffer[at] == '\n') {
                if (indent <= indentOfBase && kept.length() < limit) {
                    keep(new String(buffer, start, at - start, UTF_8), indent);
                }
                start = at + 1;
                indent = -1;
            }
        }
        filled -= start;
        System.arraycopy(buffer, start, buffer, 0, filled);
    }

    private int spacesAt(int at) {
        int length = Math.min(SPACES.length, filled - at);
        int other = Arrays.mismatch(buffer, at, at + length, SPACES, 0, length);
        return other < 0 ? length : other;
    }

    private void keep(String line, int indent) {
        kept.append(line).append('\n');
        indentOfBase = RecordDump.withoutEmpty(line).endsWith("base)") ? indent : NOT_IN_A_BASE;
    }
}
