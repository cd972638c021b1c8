package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;

import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code scanf} may write. A width in its format is a length, like that given to {@code memcpy}. */
public final class ScanFormats {
    /** {@code %%} and a conversion with {@code *} take no argument. */
    private static final Pattern CONVERSION = Pattern.compile("%(%|\\*)?(\\d{0,9})([hlLqjzt]*)(.?)");

    private ScanFormats() {}

    /** How many bytes a call may write to the argument at this index; 0 for text of any length. A {@code word} is a pointer's size. */
    public static long bytesFor(Cursor call, int index, long word) {
        List<Cursor> arguments = call.arguments();
        int format = call.name().equals("scanf") ? 0 : 1;
        if (!call.name().endsWith("scanf") || index <= format) {
            return 0;
        }
        List<Cursor> literals = arguments.get(format).descendants(CXCursor_StringLiteral());
        return literals.isEmpty()
                ? Step.UNBOUNDED
                : literals.stream()
                        .flatMap(literal -> CONVERSION.matcher(literal.name()).results())
                        .filter(conversion -> conversion.group(1) == null)
                        .skip(index - format - 1L)
                        .limit(1)
                        .mapToLong(conversion ->
                                bytesOf(conversion.group(2), conversion.group(3), conversion.group(4), word))
                        .sum();
    }

    private static long bytesOf(String width, String modifier, String kind, long word) {
        return switch (kind) {
            case "c" -> width.isEmpty() ? 1 : Long.parseLong(width);
            case "s", "[" -> width.isEmpty() ? 0 : Long.parseLong(width) + 1;
            case "p" -> word;
            case "a", "e", "f", "g", "A", "E", "F", "G" -> modifier.isEmpty() ? Float.BYTES : Double.BYTES;
            default ->
                switch (modifier) {
                    case "hh" -> 1;
                    case "h" -> Short.BYTES;
                    case "" -> Integer.BYTES;
                    case "l", "z", "t" -> word;
                    default -> Long.BYTES;
                };
        };
    }

    /** Whether a call may read an address from text. */
    public static boolean readsAddress(Cursor call) {
        return call.name().endsWith("scanf")
                && call.arguments().stream()
                        .anyMatch(one -> Syntax.isPointer(one.type()) && Syntax.isPointer(Syntax.pointee(one.type())));
    }
}
