package dev.truesize.witness.harness;

import static dev.truesize.model.Sizes.bits;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import java.net.URLDecoder;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ivar offsets and class sizes from the LLVM assembly that clang emits, as {@code offsetof} refuses a class. */
public final class ObjCEmittedClasses {
    private static final Pattern IVAR = Pattern.compile(
            "@\"?(?:OBJC_IVAR_\\$_|__objc_ivar_offset_value_)([^.\" ]+)\\.([^\" ]+)\"? = [a-z_ ]*i(?:32|64) (\\d+)");
    private static final Pattern CLASS =
            Pattern.compile("@\"_OBJC_CLASS_RO_\\$_([^\"]+)\" = [^{]*\\{ i32 \\d+, i32 (\\d+), i32 (\\d+)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-9A-F]{2})");

    private ObjCEmittedClasses() {}

    public static Figures read(String assembly) {
        Figures figures = new Figures();
        assembly.lines().filter(line -> line.startsWith("@")).forEach(line -> {
            Matcher ivar = IVAR.matcher(line);
            Matcher whole = CLASS.matcher(line);
            if (ivar.lookingAt()) {
                figures.putMember(
                        unescape(ivar.group(1)),
                        unescape(ivar.group(2)),
                        bits(Long.parseLong(ivar.group(3))),
                        OptionalLong.empty());
            } else if (whole.lookingAt()) {
                figures.put(unescape(whole.group(1)), Quantity.INSTANCE_START, Long.parseLong(whole.group(2)));
                figures.put(unescape(whole.group(1)), Quantity.EMITTED_SIZE, Long.parseLong(whole.group(3)));
            }
        });
        return figures;
    }

    /** LLVM writes each byte outside ASCII as a backslash and two digits. */
    private static String unescape(String symbol) {
        return URLDecoder.decode(ESCAPE.matcher(symbol).replaceAll("%$1"), UTF_8);
    }
}
