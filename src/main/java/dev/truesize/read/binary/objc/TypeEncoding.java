package dev.truesize.read.binary.objc;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decodes the strings that {@code @encode} gives, with the member and class names that an ivar's has. */
final class TypeEncoding {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_LENGTH = 16 * 1024;
    private static final String QUALIFIERS = "rnNoORV";

    /** {@code l} stands for a {@code long} of 32 bits, and a longer one is written {@code q}. */
    private static final Map<Character, Scalar> SCALARS = Map.ofEntries(
            Map.entry('B', Scalar.BOOL),
            Map.entry('c', Scalar.SIGNED_CHAR),
            Map.entry('C', Scalar.UNSIGNED_CHAR),
            Map.entry('s', Scalar.SHORT),
            Map.entry('S', Scalar.UNSIGNED_SHORT),
            Map.entry('i', Scalar.INT),
            Map.entry('I', Scalar.UNSIGNED_INT),
            Map.entry('l', Scalar.INT),
            Map.entry('L', Scalar.UNSIGNED_INT),
            Map.entry('q', Scalar.LONG_LONG),
            Map.entry('Q', Scalar.UNSIGNED_LONG_LONG),
            Map.entry('t', Scalar.INT128),
            Map.entry('T', Scalar.UNSIGNED_INT128),
            Map.entry(' ', Scalar.HALF),
            Map.entry('f', Scalar.FLOAT),
            Map.entry('d', Scalar.DOUBLE),
            Map.entry('D', Scalar.LONG_DOUBLE));

    private final String text;
    private int at;

    private record Spelled(CType type, String spelling) {
        static Spelled of(CType type) {
            return new Spelled(type, CSyntax.spell(type));
        }

        static Spelled pointer(String spelling) {
            return new Spelled(CType.Pointer.PLAIN, spelling);
        }

        /** A type of which only the name is known. Its size matches no ivar's, so the stored one is taken. */
        static Spelled unsized(String spelling) {
            return new Spelled(new CType.Opaque(spelling, 0, 1), spelling);
        }

        Field named(@Nullable String name) {
            return Field.of(name, type, spelling);
        }
    }

    /** The text is no encoding, or a part of it is missing, as for a vector. */
    private static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private TypeEncoding(String text) {
        this.text = text;
    }

    /** A member of this type; empty if not even its name can be read. */
    static Optional<Field> decode(String name, String encoding) {
        TypeEncoding reader = new TypeEncoding(encoding);
        try {
            return Optional.of(reader.type(0, false).named(name));
        } catch (Unreadable _) {
            return Optional.empty();
        }
    }

    private Spelled type(int depth, boolean amongNames) {
        while (QUALIFIERS.indexOf(peek()) >= 0) {
            at++;
        }
        if (depth > MAX_DEPTH || at >= text.length()) {
            throw new Unreadable();
        }
        char code = text.charAt(at++);
        Scalar scalar = SCALARS.get(code);
        if (scalar != null) {
            return new Spelled(
                    scalar, scalar == Scalar.BOOL ? "BOOL" : scalar == Scalar.SIGNED_CHAR ? "char" : scalar.spelling());
        }
        return switch (code) {
            case '*' -> Spelled.pointer("char *");
            case '#' -> Spelled.pointer("Class");
            case ':' -> Spelled.pointer("SEL");
            case 'v' -> Spelled.unsized("void");
            case '@' -> object(amongNames);
            case '^' -> pointer(depth, amongNames);
            case '[' -> array(depth);
            case '{' -> record(RecordType.Kind.STRUCT, '}', depth);
            case '(' -> record(RecordType.Kind.UNION, ')', depth);
            case 'A' -> Spelled.of(new CType.Atomic(type(depth + 1, amongNames).type()));
            case 'j' ->
                Spelled.of(new CType.Complex(
                        Optional.ofNullable(SCALARS.get(next())).orElseThrow(Unreadable::new)));
            default -> throw new Unreadable();
        };
    }

    /** Inside a record, a quoted name after {@code @} is the next member's, unless another name or the end follows it. */
    private Spelled object(boolean amongNames) {
        if (take('?')) {
            return Spelled.pointer("id /* block */");
        }
        int before = at;
        String name = peek() == '"' ? ObjCClassNames.readableIn(quoted()) : "";
        if (amongNames && "\"})".indexOf(peek()) < 0) {
            at = before;
            name = "";
        }
        return new Spelled(
                CType.Pointer.OBJECT,
                name.isEmpty() || name.startsWith("<")
                        ? "id" + name.replace("><", ", ")
                        : name.replace("><", ", ") + " *");
    }

    private Spelled pointer(int depth, boolean amongNames) {
        if (take('?')) {
            return Spelled.pointer("void (*)()");
        }
        Spelled to = type(depth + 1, amongNames);
        return Spelled.pointer(CSyntax.declare(to.spelling(), to.type() instanceof CType.ArrayOf ? "(*)" : "*"));
    }

    private Spelled array(int depth) {
        long length = number();
        Spelled element = type(depth + 1, false);
        if (!take(']')) {
            throw new Unreadable();
        }
        return new Spelled(
                CType.ArrayOf.sized(element.type(), length), CSyntax.declare(element.spelling(), "[" + length + "]"));
    }

    private Spelled record(RecordType.Kind kind, char closer, int depth) {
        int start = at;
        for (int angles = 0; angles > 0 || (peek() != '=' && peek() != closer); ) {
            char c = next();
            angles += c == '<' ? 1 : c == '>' ? -1 : 0;
        }
        String tag = text.substring(start, at);
        boolean template = tag.contains("<");
        String spelling = template ? tag : kind.keyword() + " " + (tag.equals("?") ? "{...}" : tag);
        take('=');
        int body = at;
        try {
            List<Field> fields = template || text.length() > MAX_LENGTH ? List.of() : members(closer, depth);
            if (!fields.isEmpty()) {
                return new Spelled(
                        new RecordType(kind, tag.equals("?") ? null : tag, fields, RecordType.Attributes.NONE),
                        spelling);
            }
        } catch (Unreadable _) {
            // Its name is still worth having.
        }
        at = body;
        for (int open = 1; open > 0; ) {
            char c = next();
            open += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
        }
        return Spelled.unsized(spelling);
    }

    private List<Field> members(char closer, int depth) {
        List<Field> fields = new ArrayList<>();
        boolean named = peek() == '"';
        while (!take(closer)) {
            String name = named ? quoted() : "field" + fields.size();
            Field field = take('b')
                    ? Field.of(name.isEmpty() ? null : name, Scalar.UNSIGNED_INT)
                            .withBitWidth((int) Math.min(number(), Long.SIZE))
                    : type(depth + 1, named).named(name.isEmpty() ? null : name);
            if (field.type().innermost() instanceof CType.Opaque
                    || (field.isAnonymousMember() && !(field.type() instanceof RecordType))) {
                throw new Unreadable();
            }
            fields.add(field);
        }
        return fields;
    }

    private String quoted() {
        int end = take('"') ? text.indexOf('"', at) : -1;
        if (end < 0) {
            throw new Unreadable();
        }
        String name = text.substring(at, end);
        at = end + 1;
        return name;
    }

    private long number() {
        long value = 0;
        while (peek() >= '0' && peek() <= '9' && value < Integer.MAX_VALUE) {
            value = value * 10 + next() - '0';
        }
        return value;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\0';
    }

    private char next() {
        if (at >= text.length()) {
            throw new Unreadable();
        }
        return text.charAt(at++);
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }
}
