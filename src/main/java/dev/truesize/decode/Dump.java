package dev.truesize.decode;

import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bytes that a debugger printed, from {@code address} on. */
public final class Dump {
    private static final Pattern LINE = Pattern.compile("(?i)\\s*0x([0-9a-f]{1,16})(?: <.*?>)?:(.*)");
    private static final Pattern WORD = Pattern.compile("(?i)0x([0-9a-f]{2}|[0-9a-f]{4}|[0-9a-f]{8}|[0-9a-f]{16})");
    /** lldb's default: bare bytes one space apart, then two spaces and the same bytes as ASCII. */
    private static final Pattern BARE_BYTES = Pattern.compile("(?i)((?: [0-9a-f]{2})++)(?:  .*|\\s*)");

    private static final Pattern OTHER_BASE =
            Pattern.compile("\\s*\\((?:lldb|gdb)\\) +(?:x|memory read) */\\d*[bhwg]?[duotfcsi].*");
    private static final String ADVICE = "print it in hexadecimal, as x/8gx or memory read does";

    private final long address;
    private final byte[] bytes;

    private final boolean bigEndian;

    private Dump(long address, byte[] bytes, boolean bigEndian) {
        this.bigEndian = bigEndian;
        this.address = address;
        this.bytes = bytes;
    }

    /** Reads lldb's or gdb's output as pasted. Prompts and other lines without an address are passed over. */
    public static Dump parse(String text, String name, boolean bigEndian) {
        long start = 0;
        ByteBuffer memory = ByteBuffer.allocate(text.length());
        int number = 0;
        for (String line : text.replace('\u00a0', ' ').lines().toList()) {
            Location location = new Location(name, ++number);
            Matcher parts = LINE.matcher(line);
            if (OTHER_BASE.matcher(line).matches()) {
                throw new InputException(location, "this command does not show plain bytes; " + ADVICE);
            }
            if (parts.matches()) {
                long at = Long.parseUnsignedLong(parts.group(1), 16);
                start = memory.position() == 0 ? at : start;
                append(memory, at - start, bytesOf(parts.group(2), bigEndian, location), location);
            }
        }
        if (memory.position() == 0) {
            throw new InputException(
                    name + ": no line starts with an address and a colon, such as '0x100550aa0: 0x001d800100002255'");
        }
        return new Dump(start, Arrays.copyOf(memory.array(), memory.position()), bigEndian);
    }

    public long address() {
        return address;
    }

    public int length() {
        return bytes.length;
    }

    boolean covers(long bitOffset, long bitSize) {
        return bitOffset + bitSize <= bits(bytes.length);
    }

    /** These bits as an unsigned number, in the target's order of bytes and bits. */
    BigInteger read(long bitOffset, long bitSize) {
        long first = bitOffset / Byte.SIZE;
        long end = bytesFor(bitOffset + bitSize);
        return new BigInteger(1, reversedUnless(bigEndian, slice(first, end - first)))
                .shiftRight((int) (bigEndian ? bits(end) - bitOffset - bitSize : bitOffset % Byte.SIZE))
                .and(BigInteger.ONE.shiftLeft(Math.toIntExact(bitSize)).subtract(BigInteger.ONE));
    }

    byte[] slice(long offset, long length) {
        return Arrays.copyOfRange(bytes, Math.toIntExact(offset), Math.toIntExact(offset + length));
    }

    /** People paste the same memory in two forms, so a line may repeat bytes, but not contradict them. */
    private static void append(ByteBuffer memory, long offset, byte[] line, Location location) {
        if (offset < 0 || offset > memory.position()) {
            throw new InputException(
                    location, "this address does not continue the lines before it; paste the dump of one object");
        }
        for (int i = 0; i < line.length; i++) {
            if (offset + i == memory.position()) {
                memory.put(line[i]);
            } else if (memory.get((int) offset + i) != line[i]) {
                throw new InputException(
                        location, "an earlier line gives other bytes for this address; paste one dump");
            }
        }
    }

    private static byte[] bytesOf(String values, boolean bigEndian, Location location) {
        Matcher bare = BARE_BYTES.matcher(values);
        if (bare.matches()) {
            return HexFormat.ofDelimiter(" ").parseHex(bare.group(1).strip());
        }
        ByteBuffer line = ByteBuffer.allocate(values.length());
        for (String token : values.strip().split("\\s+", -1)) {
            Matcher word = WORD.matcher(token);
            if (!word.matches()) {
                throw new InputException(
                        location, "'" + token + "' is not 1, 2, 4 or 8 bytes in hexadecimal; " + ADVICE);
            }
            line.put(reversedUnless(bigEndian, HexFormat.of().parseHex(word.group(1))));
        }
        return Arrays.copyOf(line.array(), line.position());
    }

    private static byte[] reversedUnless(boolean bigEndian, byte[] word) {
        byte[] ordered = new byte[word.length];
        for (int i = 0; i < word.length; i++) {
            ordered[bigEndian ? i : word.length - 1 - i] = word[i];
        }
        return ordered;
    }
}
