package dev.truesize.read.binary.macho;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * One architecture's part of a file. A read past its end throws {@link IndexOutOfBoundsException}.
 *
 * <p>Structures in a damaged file can overlap or loop, so all work draws on one allowance that its size sets.
 */
final class Bytes {
    private static final int MAX_STRING = 1 << 20;
    private static final long MAX_ALLOWANCE = 256L << 20;

    /** What an entry of any list costs: roughly the memory that it takes once read. */
    private static final int ENTRY_COST = 64;

    private final MemorySegment content;
    private long allowance;

    Bytes(MemorySegment content) {
        this.content = content;
        this.allowance = Math.min(MAX_ALLOWANCE, (1 << 20) + 16 * content.byteSize());
    }

    long size() {
        return content.byteSize();
    }

    int u8(long at) {
        return Byte.toUnsignedInt(content.get(ValueLayout.JAVA_BYTE, at));
    }

    int u16(long at) {
        return content.get(ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), at);
    }

    long u32(long at) {
        return Integer.toUnsignedLong(s32(at));
    }

    int s32(long at) {
        return content.get(ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), at);
    }

    long u64(long at) {
        return content.get(ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), at);
    }

    /** A string that ends at its first zero byte. */
    String string(long at) {
        String text = string(at, MAX_STRING);
        if (text.length() == MAX_STRING) {
            throw new DamageException("a name does not end");
        }
        return text;
    }

    /** A string in a field of fixed width. Control characters, which would reach a terminal, are replaced. */
    String string(long at, int width) {
        byte[] text = content.asSlice(at, length(at, width)).toArray(ValueLayout.JAVA_BYTE);
        for (int i = 0; i < text.length; i++) {
            text[i] = Character.isISOControl(text[i]) ? (byte) '?' : text[i];
        }
        return new String(text, UTF_8);
    }

    /** The bytes before the first zero, or {@code limit} if that comes first. */
    int length(long at, int limit) {
        int length = 0;
        while (length < limit && u8(at + length) != 0) {
            length++;
        }
        spend(length);
        return length;
    }

    /** Accounts for a list before it is read, and returns its length. */
    int entries(long count) {
        spend(count < 0 || count > MAX_ALLOWANCE ? Long.MAX_VALUE : count * ENTRY_COST);
        return (int) count;
    }

    void requireInside(long at, long length, String what) {
        if (at < 0 || length < 0 || at > size() || length > size() - at) {
            throw new DamageException("the file ends before " + what);
        }
    }

    private void spend(long cost) {
        if (cost > allowance) {
            throw new DamageException("its tables claim more entries than a file of this size can hold");
        }
        allowance -= cost;
    }
}
