// The types of java.lang are imported too, as a generated class may have the name of one.
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Class;
import java.lang.Double;
import java.lang.Float;
import java.lang.IllegalArgumentException;
import java.lang.IllegalStateException;
import java.lang.Long;
import java.lang.Math;
import java.lang.ReflectiveOperationException;
import java.lang.String;
import java.lang.SuppressWarnings;
import java.lang.System;
import java.lang.UnsupportedOperationException;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Where a member of a C record, or a global variable, lies, in bits, on the platform that this JVM runs on. A constant record is folded by
 * the JIT compiler, so an access costs what a plain read does. No access needs alignment, as records may be packed.
 *
 * @param stride the bits that one element takes, of which {@code width} hold its value
 * @param absentName null unless this platform has no such member
 */
record NativeMember(long start, long width, long stride, boolean isSigned, long count, String absentName) {
    /** This JVM's platform, which must be one of those that the type was generated for. */
    static String platform(String type, String... known) {
        String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", -1)[0];
        String arch = System.getProperty("os.arch");
        String here =
                switch (arch) {
                            case "aarch64" -> "arm64";
                            case "amd64" -> "x86_64";
                            case "x86", "i686" -> "i386";
                            case "arm" -> "armv7";
                            default -> arch;
                        }
                        + "-" + (os.equals("mac") ? "macos" : os);
        String withMusl = here.replace("linux", "musl");
        if (os.equals("linux") && List.of(known).contains(withMusl) && usesMusl()) {
            return withMusl;
        }
        for (String platform : known) {
            if (platform.equals(here)) {
                return here;
            }
        }
        throw new UnsupportedOperationException(
                type + " was generated for " + String.join(", ", known) + ", but this JVM runs on " + here);
    }

    private static boolean usesMusl() {
        try {
            return Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)
                    .contains("/ld-musl-");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot tell glibc from musl", e);
        }
    }

    /** There the first byte of a number is its highest, and the bits of a byte count from the top. */
    private static boolean isBigEndian() {
        return ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;
    }

    /** The layout of a generated class, for code in which another name hides that class's. */
    static GroupLayout layoutOf(String className) {
        try {
            return (GroupLayout) Class.forName(className).getField("LAYOUT").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static UnsupportedOperationException missing(String name) {
        return new UnsupportedOperationException("this platform has no " + name);
    }

    static NativeMember bytes(long offset, long size) {
        return bits(offset * 8, size * 8);
    }

    static NativeMember bits(long start, long width) {
        return new NativeMember(start, width, width, false, 1, null);
    }

    static NativeMember absent(String name) {
        return new NativeMember(0, 0, 0, false, 1, name);
    }

    NativeMember using(long valueBits) {
        return new NativeMember(
                isBigEndian() ? start + width - valueBits : start, valueBits, stride, isSigned, count, absentName);
    }

    NativeMember signed() {
        return new NativeMember(start, width, stride, true, count, absentName);
    }

    NativeMember times(long elements) {
        return new NativeMember(start, width, stride, isSigned, elements, absentName);
    }

    NativeMember flexible() {
        return times(Long.MAX_VALUE);
    }

    NativeMember element(long index) {
        long distance = Math.multiplyExact(Objects.checkIndex(index, count), stride);
        return new NativeMember(Math.addExact(offset() * 8 + start % 8, distance), width, stride, isSigned, 1, null);
    }

    MemorySegment slice(MemorySegment record) {
        return record.asSlice(offset(), stride / 8);
    }

    /** A flexible array reaches to the end of the segment. */
    MemorySegment array(MemorySegment record) {
        return count == Long.MAX_VALUE ? record.asSlice(offset()) : record.asSlice(offset(), count * stride / 8);
    }

    long getLong(MemorySegment record) {
        long raw =
                switch (wholeBytes()) {
                    case 2 -> record.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset());
                    case 4 -> record.get(ValueLayout.JAVA_INT_UNALIGNED, offset());
                    case 8 -> record.get(ValueLayout.JAVA_LONG_UNALIGNED, offset());
                    default -> gather(record);
                };
        long spare = 64 - width;
        return isSigned ? raw << spare >> spare : raw << spare >>> spare;
    }

    /** Like C, this keeps the low bits of a value that does not fit. */
    void setLong(MemorySegment record, long value) {
        switch (wholeBytes()) {
            case 2 -> record.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset(), (short) value);
            case 4 -> record.set(ValueLayout.JAVA_INT_UNALIGNED, offset(), (int) value);
            case 8 -> record.set(ValueLayout.JAVA_LONG_UNALIGNED, offset(), value);
            default -> scatter(record, value);
        }
    }

    /**
     * A pointer that can be read through, unless it is null. Only code with native access may make one, and code that
     * merely decodes records needs no such access, so without it the pointer has no size.
     */
    @SuppressWarnings("restricted")
    MemorySegment getAddress(MemorySegment record) {
        MemorySegment pointer = MemorySegment.ofAddress(getLong(record));
        return NativeMember.class.getModule().isNativeAccessEnabled()
                ? pointer.reinterpret(pointer.address() == 0 ? 0 : Long.MAX_VALUE)
                : pointer;
    }

    /** The collector moves a heap segment, and its address is only an offset in its array. */
    void setAddress(MemorySegment record, MemorySegment value) {
        if (!value.isNative()) {
            throw new IllegalArgumentException("Heap segment not allowed: " + value);
        }
        setLong(record, value.address());
    }

    double getDouble(MemorySegment record) {
        return width == 32 ? Float.intBitsToFloat((int) getLong(record)) : Double.longBitsToDouble(getLong(record));
    }

    void setDouble(MemorySegment record, double value) {
        setLong(record, width == 32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    BigInteger getBig(MemorySegment record) {
        BigInteger value = BigInteger.ZERO;
        for (int done = 0; done < width; done += 32) {
            value = value.or(BigInteger.valueOf(piece(done).getLong(record)).shiftLeft(done));
        }
        return isSigned && value.bitLength() == width ? value.subtract(BigInteger.ONE.shiftLeft((int) width)) : value;
    }

    void setBig(MemorySegment record, BigInteger value) {
        for (int done = 0; done < width; done += 32) {
            piece(done).setLong(record, value.shiftRight(done).longValue());
        }
    }

    private NativeMember piece(int from) {
        long length = Math.min(32, width - from);
        return bits(isBigEndian() ? start + width - from - length : start + from, length);
    }

    private long offset() {
        if (absentName != null) {
            throw missing(absentName);
        }
        return start / 8;
    }

    private int wholeBytes() {
        return start % 8 == 0 && width % 8 == 0 ? (int) (width / 8) : 0;
    }

    /** The byte that holds the member's least significant bit. */
    private long lowestByte() {
        return offset() + (isBigEndian() ? (start % 8 + width - 1) / 8 : 0);
    }

    /** How many bits of that byte are less significant still. */
    private long bitsBelow() {
        return isBigEndian() ? -(start + width) & 7 : start % 8;
    }

    /** Touches only the bytes that hold the member's bits. */
    private long gather(MemorySegment record) {
        long value = 0;
        for (long at = lowestByte(), shift = -bitsBelow(); shift < width; at += isBigEndian() ? -1 : 1, shift += 8) {
            long bits = record.get(ValueLayout.JAVA_BYTE, at) & 0xffL;
            value |= shift < 0 ? bits >>> -shift : bits << shift;
        }
        return value;
    }

    private void scatter(MemorySegment record, long value) {
        long all = -1L >>> (64 - width);
        for (long at = lowestByte(), shift = -bitsBelow(); shift < width; at += isBigEndian() ? -1 : 1, shift += 8) {
            long mask = shift < 0 ? all << -shift : all >>> shift;
            long bits = shift < 0 ? value << -shift : value >>> shift;
            record.set(ValueLayout.JAVA_BYTE, at, (byte)
                    ((record.get(ValueLayout.JAVA_BYTE, at) & ~mask) | (bits & mask)));
        }
    }
}
