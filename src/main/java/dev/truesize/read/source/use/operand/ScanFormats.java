package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;

import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code scanf} may write. A width in its format is a length, like that given to {@code memcpy}. */
public final class ScanFormats {
    /** {@code %%} and a conversion with {@code *} take no argument. */
    private static final Pattern CONVERSION = Pattern.compile("%(%|\\*)?(\\d{0,9})([cs\\[]?)");

    private ScanFormats() {}

    /** How many bytes of text a call may write to the argument at this index; 0 if its format does not say. */
    public static long widthFor(Cursor call, int index) {
        List<Cursor> arguments = call.arguments();
        int format = call.name().equals("scanf") ? 0 : 1;
        if (!call.name().endsWith("scanf") || index <= format) {
            return 0;
        }
        return arguments.get(format).descendants(CXCursor_StringLiteral()).stream()
                .flatMap(literal -> CONVERSION.matcher(literal.name()).results())
                .filter(conversion -> conversion.group(1) == null)
                .skip(index - format - 1L)
                .limit(1)
                .filter(conversion ->
                        !conversion.group(2).isEmpty() && !conversion.group(3).isEmpty())
                .mapToLong(
                        text -> Long.parseLong(text.group(2)) + (text.group(3).equals("c") ? 0 : 1))
                .sum();
    }

    /** Whether a call may read an address from text. */
    public static boolean readsAddress(Cursor call) {
        return call.name().endsWith("scanf")
                && call.arguments().stream()
                        .anyMatch(one -> Syntax.isPointer(one.type()) && Syntax.isPointer(Syntax.pointee(one.type())));
    }
}
