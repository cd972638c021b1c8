package dev.truesize.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Arch;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.HexFormat;

/** Writes raw bits as the value that a type makes of them. */
final class Values {
    private static final int EXTENDED_BIAS = 16383;
    private static final int EXTENDED_SPECIAL = 0x7fff;

    private Values() {}

    static String of(CType type, BigInteger raw, int width, Target target) {
        return switch (type) {
            case CType.Alias alias
            when alias.name().equals("BOOL") && raw.bitLength() <= 1 -> raw.signum() == 0 ? "NO" : "YES";
            case CType.Alias alias -> of(alias.target(), raw, width, target);
            case CType.EnumType enumeration -> of(enumeration.underlying(), raw, width, target);
            case CType.BitInt integer ->
                (integer.signed() ? signed(raw, Math.min(width, integer.width())) : low(raw, integer.width()))
                        .toString();
            case CType.Pointer pointer -> pointer(pointer, raw.longValue(), target);
            case Scalar scalar ->
                switch (scalar.kind()) {
                    case BOOLEAN ->
                        raw.bitLength() > 1 ? raw + ", which no bool holds" : Boolean.toString(raw.signum() != 0);
                    case SIGNED -> signed(raw, width) + character(raw, width);
                    case UNSIGNED -> raw + character(raw, width);
                    case FLOATING -> floating(scalar, raw, width, target);
                };
            default -> "0x" + raw.toString(16);
        };
    }

    /** A string where the bytes are text followed by zeros, and hexadecimal otherwise. */
    static String ofBytes(byte[] bytes) {
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] == 0) {
            length--;
        }
        String text = new String(bytes, 0, length, UTF_8);
        return length > 0 && text.chars().noneMatch(c -> Character.isISOControl(c) || c == 0xfffd)
                ? '"' + text + '"'
                : HexFormat.ofDelimiter(" ").formatHex(bytes);
    }

    private static String pointer(CType.Pointer pointer, long word, Target target) {
        if (word == 0) {
            return pointer == CType.Pointer.OBJECT ? "nil" : "NULL";
        }
        boolean tagged = pointer == CType.Pointer.OBJECT
                && target.os().isApple()
                && (target.arch() == Arch.X86_64 ? (word & 1) == 1 : word < 0);
        return "0x" + Long.toHexString(word) + (tagged ? ", a tagged pointer: it has no block" : "");
    }

    private static String character(BigInteger raw, int width) {
        return width == Byte.SIZE && raw.intValue() >= ' ' && raw.intValue() <= '~'
                ? " '" + (char) raw.intValue() + "'"
                : "";
    }

    private static String floating(Scalar scalar, BigInteger raw, int width, Target target) {
        return switch (width) {
            case Short.SIZE ->
                Float.toString(
                        scalar == Scalar.HALF
                                ? Float.float16ToFloat(raw.shortValue())
                                : Float.intBitsToFloat(raw.intValue() << Short.SIZE));
            case Float.SIZE -> Float.toString(Float.intBitsToFloat(raw.intValue()));
            case Double.SIZE -> Double.toString(Double.longBitsToDouble(raw.longValue()));
            // POWER's long double is the sum of two doubles, of which the first is the larger.
            default ->
                "about "
                        + (scalar == Scalar.LONG_DOUBLE && target.arch() == Arch.PPC64LE
                                ? Double.longBitsToDouble(raw.longValue())
                                : extended(
                                        raw,
                                        scalar == Scalar.LONG_DOUBLE
                                                && target.arch().isIntel()));
        };
    }

    /** x87's format stores the significand's leading bit, and IEEE's 128-bit format implies it. */
    private static double extended(BigInteger raw, boolean x87) {
        int exponentAt = x87 ? 64 : 112;
        int fractionBits = x87 ? 63 : 112;
        int exponent = raw.shiftRight(exponentAt).intValue() & EXTENDED_SPECIAL;
        BigInteger fraction = low(raw, fractionBits);
        double magnitude = exponent == EXTENDED_SPECIAL
                ? (fraction.signum() == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb(fraction.setBit(fractionBits).doubleValue(), exponent - EXTENDED_BIAS - fractionBits);
        return raw.testBit(exponentAt + 15) ? -magnitude : magnitude;
    }

    static BigInteger signed(BigInteger raw, int width) {
        return raw.testBit(width - 1) ? low(raw, width).subtract(BigInteger.ONE.shiftLeft(width)) : low(raw, width);
    }

    private static BigInteger low(BigInteger raw, int width) {
        return raw.mod(BigInteger.ONE.shiftLeft(width));
    }
}
