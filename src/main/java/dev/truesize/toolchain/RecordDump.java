package dev.truesize.toolchain;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CppNames;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.Sizes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One record, as clang prints it under {@code -fdump-record-layouts}. Offsets of bases and hidden members are in bytes.
 *
 * @param name with its keyword, if it has a tag
 * @param members the record's own; an anonymous struct or union is followed by the members that C can name in it
 * @param bases the direct non-virtual ones by offset, and then all virtual ones
 */
public record RecordDump(
        String name, long size, long align, List<Member> members, List<Base> bases, List<HiddenMember> hidden) {
    public static final List<String> FLAGS = List.of("-Xclang", "-fdump-record-layouts");

    /** Flags that make clang describe, and so lay out, every class that a file defines or uses, each under its full name. */
    public static final List<String> OF_EVERY_CLASS = List.of(
            "-gdwarf-5",
            "-gno-simple-template-names",
            "-fstandalone-debug",
            "-fno-eliminate-unused-debug-types",
            "-fdebug-compilation-dir=.");

    private static final String START = "*** Dumping AST Record Layout";
    private static final Pattern PLACE = Pattern.compile("(\\d+)(?::(?:(\\d+)-(\\d+)|-))?");
    private static final Pattern BASE = Pattern.compile("(.*) \\((?:primary )?(virtual )?base\\)");
    private static final Pattern SHAPE = Pattern.compile("sizeof=(\\d+),(?: dsize=\\d+,)? align=(\\d+)");
    private static final Pattern KEYWORD = Pattern.compile("^(?:struct|class|union) ");
    private static final Pattern INNER_KEYWORD = Pattern.compile("(?<=[<( ])(?:struct|class|union|enum) (?!at )");

    /** A member. Its name is empty if it has none, and its width is -1 unless it is a bit-field. */
    public record Member(String name, long bitOffset, int width, boolean direct) {}

    /** A base class, named without a keyword. */
    public record Base(String name, boolean virtual, long offset) {}

    public static List<RecordDump> parse(String output, int pointerSize) {
        List<RecordDump> records = new ArrayList<>();
        Iterator<String> lines = output.lines().iterator();
        while (lines.hasNext()) {
            if (lines.next().equals(START) && lines.hasNext()) {
                parse(lines, pointerSize).ifPresent(records::add);
            }
        }
        return records;
    }

    private static int depthOf(String line) {
        int bar = line.indexOf('|');
        return (line.length() - line.substring(bar + 1).stripLeading().length() - bar - 2) / 2;
    }

    /** The name without its keyword. */
    public String tag() {
        return KEYWORD.matcher(name).replaceFirst("");
    }

    public boolean hasTag() {
        return !name.equals(tag()) && !CppNames.unqualified(tag()).startsWith("(");
    }

    private static Optional<RecordDump> parse(Iterator<String> lines, int pointerSize) {
        String head = lines.next();
        List<Member> members = new ArrayList<>();
        List<Base> bases = new ArrayList<>();
        List<HiddenMember> hidden = new ArrayList<>();
        int deepest = 1;
        while (lines.hasNext()) {
            String line = lines.next();
            int bar = line.indexOf('|');
            int depth = depthOf(line);
            if (depth > deepest) {
                continue;
            }
            Matcher place = PLACE.matcher(line.substring(0, Math.max(0, bar)).strip());
            if (!place.matches()) {
                Matcher shape = SHAPE.matcher(line);
                return shape.find()
                        ? Optional.of(new RecordDump(
                                spelling(head.substring(head.indexOf('|') + 2)),
                                Long.parseLong(shape.group(1)),
                                Long.parseLong(shape.group(2)),
                                members,
                                bases,
                                hidden))
                        : Optional.empty();
            }
            long offset = Long.parseLong(place.group(1));
            String text = withoutEmpty(line.substring(bar + 1).stripLeading());
            Matcher base = BASE.matcher(text);
            deepest = depth;
            if (text.endsWith("table pointer)")) {
                hidden.add(new HiddenMember(
                        text.endsWith("vbtable pointer)")
                                ? HiddenMember.Kind.VBTABLE_POINTER
                                : HiddenMember.Kind.VTABLE_POINTER,
                        offset,
                        pointerSize));
            } else if (text.startsWith("(vtordisp")) {
                hidden.add(new HiddenMember(HiddenMember.Kind.VTORDISP, offset, Integer.BYTES));
            } else if (text.endsWith("base)") && base.matches()) {
                bases.add(new Base(
                        KEYWORD.matcher(spelling(base.group(1))).replaceFirst(""), base.group(2) != null, offset));
            } else {
                int first = place.group(2) == null ? 0 : Integer.parseInt(place.group(2));
                int width = place.group(2) != null
                        ? Integer.parseInt(place.group(3)) - first + 1
                        : place.group().endsWith("-") ? 0 : -1;
                String name = text.substring(text.lastIndexOf(' ') + 1);
                members.add(new Member(name, Sizes.bits(offset) + first, width, depth == 1));
                deepest += name.isEmpty() ? 1 : 0;
            }
        }
        return Optional.empty();
    }

    static String withoutEmpty(String text) {
        return text.endsWith(" (empty)") ? text.substring(0, text.length() - " (empty)".length()) : text;
    }

    /** The dump writes template arguments as C would, and messages do not. */
    private static String spelling(String printed) {
        String name = withoutEmpty(printed);
        return name.indexOf('<') < 0
                ? name
                : CSyntax.withBool(INNER_KEYWORD.matcher(name).replaceAll("").replace(" >", ">"));
    }
}
