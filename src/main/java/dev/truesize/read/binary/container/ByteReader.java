package dev.truesize.read.binary.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Reads numbers and strings, in turn or at an offset. A read past the end throws {@link IndexOutOfBoundsException}.
 */
public final class ByteReader {
    private static final int MAX_STRING = 1 << 20;

    private final ByteBuffer bytes;

    private final boolean bigEndian;
    /** Where the next read starts. */
    public int at;

    public ByteReader(ByteBuffer bytes, long at) {
        this.bytes = bytes;
        this.bigEndian = bytes.order() == ByteOrder.BIG_ENDIAN;
        this.at = Objects.checkIndex(Math.toIntExact(at), bytes.limit() + 1);
    }

    private byte next() {
        return bytes.get(at++);
    }

    /** Another reader of the same bytes. */
    public ByteReader from(long offset) {
        return new ByteReader(bytes, offset);
    }

    public int u8(long offset) {
        return from(offset).u8();
    }

    public int u16(long offset) {
        return from(offset).u16();
    }

    public long u32(long offset) {
        return from(offset).u32();
    }

    public int s32(long offset) {
        return (int) u32(offset);
    }

    public long u64(long offset) {
        return from(offset).u64();
    }

    public int u8() {
        return next() & 0xff;
    }

    public int u16() {
        at += Short.BYTES;
        return bytes.getChar(at - Short.BYTES);
    }

    public long u32() {
        at += Integer.BYTES;
        return Integer.toUnsignedLong(bytes.getInt(at - Integer.BYTES));
    }

    public long u64() {
        at += Long.BYTES;
        return bytes.getLong(at - Long.BYTES);
    }

    /** An unsigned number of this many bytes, or 0 for a size that no number has. */
    public long unsigned(int size) {
        return switch (size) {
            case 1 -> u8();
            case 2 -> u16();
            case 3 -> !bigEndian ? u16() | (long) u8() << 16 : (long) u16() << 8 | u8();
            case 4 -> u32();
            case 8 -> u64();
            default -> {
                skip(size);
                yield 0;
            }
        };
    }

    /** LEB128: seven bits to a byte, lowest first, with the top bit set on all but the last. */
    public long uleb() {
        int next = next();
        long value = next & 0x7f;
        for (int shift = 7; next < 0; shift += 7) {
            if (shift > 2 * Long.SIZE) {
                throw new DamageException("a number does not end");
            }
            next = next();
            value |= shift < Long.SIZE ? (long) (next & 0x7f) << shift : 0;
        }
        return value;
    }

    public long sleb() {
        int start = at;
        long value = uleb();
        int unused = Math.max(0, Long.SIZE - 7 * (at - start));
        return value << unused >> unused;
    }

    public void skip(long count) {
        if (count < 0 || count > bytes.limit() - at) {
            throw new IndexOutOfBoundsException();
        }
        at += (int) count;
    }

    /** Moves past a string that ends in a zero byte, and returns a hash of it. */
    public long skipString() {
        long hash = 0;
        int start = at;
        for (byte next = next(); next != 0; next = next()) {
            hash = (hash + next) * 0x100000001b3L;
            if (at - start > MAX_STRING) {
                throw new DamageException("a name does not end");
            }
        }
        return hash;
    }

    public String string() {
        int start = at;
        skipString();
        return printable(start, at - 1 - start);
    }

    /** Control characters, which would reach a terminal, are replaced. */
    private String printable(int start, int length) {
        byte[] text = new byte[length];
        bytes.get(start, text);
        for (int i = 0; i < text.length; i++) {
            text[i] = Character.isISOControl(text[i]) ? (byte) '?' : text[i];
        }
        return new String(text, UTF_8);
    }

    /** Text in a field of fixed width, without the zeros or spaces that fill it. */
    public String field(int width) {
        int start = at;
        skip(width);
        int length = 0;
        while (length < width && bytes.get(start + length) != 0) {
            length++;
        }
        return printable(start, length).strip();
    }
}
