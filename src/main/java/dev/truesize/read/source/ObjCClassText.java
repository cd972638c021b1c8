package dev.truesize.read.source;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code @interface} or {@code @implementation} of a class as text, whether or not the preprocessor took it.
 *
 * @param storageLines the lines that can add an ivar or take one away
 * @param storageNames the names among its ivars, and those of macros that stand alone and so could declare anything
 */
record ObjCClassText(Kind kind, int firstLine, int lastLine, BitSet storageLines, List<String> storageNames) {
    private static final Pattern IVARS_OPEN = Pattern.compile("[\\s\\w:<>,*]*+(?:\\(\\s*\\))?[\\s\\w<>,]*+\\{");
    private static final Pattern OF_PROPERTY = Pattern.compile("@(?:property|synthesize|dynamic)\\b[^;]*;");
    private static final Pattern METHOD = Pattern.compile("(?m)^[ \\t]*[-+][ \\t]*\\([^;{]*");
    private static final Pattern SELECTOR = Pattern.compile("\\s*(\\w+)");
    private static final Pattern LONE_MACRO = Pattern.compile("(?m)^[ \\t]*(_*[A-Z][A-Z0-9_]+)[ \\t]*(?:\\(|;|\\r?$)");

    enum Kind {
        INTERFACE,
        EXTENSION,
        IMPLEMENTATION
    }

    /** A method counts if its name is among the {@code accessors}, since writing one can take a property's ivar away. */
    static List<ObjCClassText> in(Directives file, String className, Predicate<String> accessors) {
        String code = file.code();
        List<ObjCClassText> blocks = new ArrayList<>();
        Matcher head = Pattern.compile("@(interface|implementation)\\s+" + Pattern.quote(className)
                        + "\\b(?!\\s*(?:<[^>]*>\\s*)?\\(\\s*\\w)(\\s*(?:<[^>]*>\\s*)?\\()?")
                .matcher(code);
        for (int at : file.classHeads().getOrDefault(className, List.of())) {
            if (!head.region(at, code.length()).lookingAt()) {
                continue;
            }
            int start = head.group(2) == null ? head.end() : head.end() - 1;
            int end = code.indexOf("@end", start);
            Kind kind = head.group(1).equals("implementation")
                    ? Kind.IMPLEMENTATION
                    : head.group(2) == null ? Kind.INTERFACE : Kind.EXTENSION;
            blocks.add(of(kind, code.substring(start, end < 0 ? code.length() : end), file.lineAt(start), accessors));
        }
        return blocks;
    }

    private static ObjCClassText of(Kind kind, String body, int firstLine, Predicate<String> accessors) {
        BitSet offsets = new BitSet();
        List<String> names = new ArrayList<>();
        StringBuilder outline = new StringBuilder(body);
        Matcher ivars = IVARS_OPEN.matcher(body);
        for (int open = body.indexOf('{'), close; open >= 0; open = body.indexOf('{', close)) {
            close = CText.closing(body, open, '{', '}');
            close = close < 0 ? open + 1 : close;
            if (ivars.lookingAt() && ivars.end() == open + 1) {
                offsets.set(open, close);
                names.addAll(CText.names(body.substring(open, close)));
            }
            outline.replace(open + 1, close, " ".repeat(close - open - 1));
        }
        for (MatchResult property :
                OF_PROPERTY.matcher(outline.toString()).results().toList()) {
            offsets.set(property.start(), property.end());
            outline.replace(
                    property.start(),
                    property.end(),
                    " ".repeat(property.group().length()));
        }
        for (MatchResult method : METHOD.matcher(outline.toString()).results().toList()) {
            String signature = method.group();
            Matcher selector = SELECTOR.matcher(signature)
                    .region(CText.closing(signature, signature.indexOf('('), '(', ')') + 1, signature.length());
            if (kind == Kind.IMPLEMENTATION && selector.lookingAt() && accessors.test(selector.group(1))) {
                offsets.set(method.start());
            }
            outline.replace(method.start(), method.end(), " ".repeat(signature.length()));
        }
        LONE_MACRO.matcher(outline).results().forEach(macro -> {
            offsets.set(macro.start(1));
            names.add(macro.group(1));
        });
        BitSet lines = new BitSet();
        int line = firstLine;
        for (int at = 0; at < body.length(); at++) {
            if (offsets.get(at) && !Character.isWhitespace(body.charAt(at))) {
                lines.set(line);
            }
            line += body.charAt(at) == '\n' ? 1 : 0;
        }
        return new ObjCClassText(kind, firstLine, line, lines, names);
    }

    boolean holds(int line) {
        return firstLine <= line && line <= lastLine;
    }

    /** Whether another branch of this conditional could give the class other ivars. {@code all} are its blocks in this file. */
    boolean dependsOn(Directives.Conditional conditional, List<ObjCClassText> all) {
        if (conditional.holds(firstLine)) {
            List<Kind> inside = all.stream()
                    .filter(block -> conditional.holds(block.firstLine()))
                    .map(ObjCClassText::kind)
                    .toList();
            return kind == Kind.EXTENSION
                    ? !storageLines.isEmpty()
                            && !inside.contains(Kind.IMPLEMENTATION)
                            && !inside.contains(Kind.INTERFACE)
                    : Collections.frequency(inside, kind) > 1;
        }
        return !storageLines
                .get(conditional.firstLine(), conditional.lastLine() + 1)
                .isEmpty();
    }
}
