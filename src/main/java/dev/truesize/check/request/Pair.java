package dev.truesize.check.request;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java layout, the C type that it stands for, and how it may differ.
 *
 * @param source as {@code CLASS#MEMBER}, or the class of a JNA or LWJGL structure
 * @param targets those that it holds for; empty for all
 * @param renames C's name for each Java member that has another
 * @param ignored members whose findings are dropped, and {@code size} or {@code alignment}
 * @param prefix whether it leaves out the end of the type on purpose
 */
public record Pair(
        String source,
        String cType,
        List<Target> targets,
        Map<String, String> renames,
        List<String> ignored,
        boolean prefix) {
    public Pair {
        targets = List.copyOf(targets);
        renames = Map.copyOf(renames);
        ignored = List.copyOf(ignored);
    }

    public static Pair of(String source, String cType) {
        return new Pair(source, cType, List.of(), Map.of(), List.of(), false);
    }

    /** Reads {@code CLASS#MEMBER=C TYPE}. */
    public static Pair parse(String text) {
        Matcher parts = Pattern.compile("\\s*([^#=\\s]+(?:#[^#=\\s]+)?)\\s*=\\s*(\\S.*?)\\s*")
                .matcher(text);
        if (!parts.matches()) {
            throw new InputException(
                    "--layout takes 'CLASS#MEMBER=C TYPE', such as 'com.example.Termios#LAYOUT=struct termios', not '"
                            + text + "'");
        }
        return of(parts.group(1), parts.group(2).replaceAll("\\s+", " "));
    }

    /** Whether the layout is a whole class, and so no {@code MemoryLayout}. */
    public boolean isOfClass() {
        return !source.contains("#");
    }

    public Pair withSource(String fullName) {
        return new Pair(fullName, cType, targets, renames, ignored, prefix);
    }

    public boolean holdsOn(Target target) {
        return targets.isEmpty() || targets.contains(target);
    }
}
