package dev.truesize.read.binary.objc;

import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the plain cases of Swift's mangled class names into {@code Module.Name}, as {@code class_getName} does. */
public final class ObjCClassNames {
    private static final String OBJC_SYMBOL = "_OBJC_CLASS_$_";
    private static final Pattern RUNTIME_NAME = Pattern.compile("_TtC{1,16}(s?)(\\d.*)");
    private static final Pattern SWIFT_SYMBOL = Pattern.compile("_\\$s(s?)(\\d.*)CN");

    private static final Pattern PROTOCOL_NAME = Pattern.compile("_TtP(s?)(\\d.*)_");
    private static final Pattern MANGLED_WORD = Pattern.compile("_Tt[CP]\\w+");

    /** A length, after the letter that closes an enclosing class or opens a private name. */
    private static final Pattern LENGTH = Pattern.compile("([CP]?)([1-9]\\d{0,3})");

    private ObjCClassNames() {}

    static String ofSymbol(String symbol) {
        return symbol.startsWith(OBJC_SYMBOL)
                ? readable(symbol.substring(OBJC_SYMBOL.length()))
                : demangle(SWIFT_SYMBOL.matcher(symbol), symbol);
    }

    public static String readable(String name) {
        return demangle(RUNTIME_NAME.matcher(name), name);
    }

    /** The same for the class and the protocols in an ivar's type, such as {@code NSObject<_TtP3App8Delegate_>}. */
    static String readableIn(String type) {
        return MANGLED_WORD
                .matcher(type)
                .replaceAll(word -> demangle(PROTOCOL_NAME.matcher(word.group()), readable(word.group())));
    }

    private static String demangle(Matcher mangled, String otherwise) {
        if (!mangled.matches()) {
            return otherwise;
        }
        StringJoiner name = new StringJoiner(".");
        if (!mangled.group(1).isEmpty()) {
            name.add("Swift");
        }
        String parts = mangled.group(2);
        Matcher length = LENGTH.matcher(parts);
        for (int at = 0; at < parts.length(); ) {
            if (!length.region(at, parts.length()).lookingAt()) {
                return otherwise;
            }
            at = length.end() + Integer.parseInt(length.group(2));
            if (at > parts.length()) {
                return otherwise;
            }
            // A private class carries a hash of its file, of which the start is enough to tell namesakes apart.
            name.add(parts.substring(length.end(), length.group(1).equals("P") ? Math.min(at, length.end() + 7) : at));
        }
        return name.toString();
    }
}
