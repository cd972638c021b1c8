package dev.truesize.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes types and members as C. */
public final class CSyntax {
    /** Where the name goes in a type's spelling: inside the first {@code (*)}, or before the first bound. */
    private static final Pattern NAME_POSITION = Pattern.compile("\\([*^][^()\\[]*(?=[)\\[])|(?=\\[)");

    private CSyntax() {}

    /** A type as it would be written in a cast. */
    public static String spell(CType type) {
        return switch (type) {
            case Scalar scalar -> scalar.spelling();
            case CType.BitInt integer -> (integer.signed() ? "" : "unsigned ") + "_BitInt(" + integer.width() + ")";
            case CType.Pointer pointer ->
                switch (pointer) {
                    case PLAIN, REFERENCE -> "void *";
                    case OBJECT -> "id";
                    case NARROW -> "void * __ptr32";
                };
            case CType.ArrayOf array ->
                declare(spell(array.element()), array.flexible() ? "[]" : "[" + array.length() + "]");
            case CType.Vector vector ->
                "__typeof__(%s __attribute__((vector_size(%s * sizeof(%1$s)))))"
                        .formatted(vector.element().spelling(), vector.lanes());
            case CType.Complex complex -> "_Complex " + complex.part().spelling();
            case CType.Atomic atomic -> "_Atomic(" + spell(atomic.value()) + ")";
            case CType.EnumType enumeration -> enumeration.name();
            case CType.Alias alias -> alias.name();
            case CType.MemberPointer pointer -> pointer.name();
            case CType.Opaque opaque -> opaque.name();
            case RecordType record -> record.keyword() + " " + (record.tag() == null ? "{...}" : record.tag());
        };
    }

    /** Puts a declarator into a type's spelling: {@code int (*)[4]} and {@code p} give {@code int (*p)[4]}. */
    public static String declare(String typeName, String declarator) {
        // The arguments of a template may hold brackets of their own.
        Matcher position = NAME_POSITION.matcher(typeName).region(endOfTemplateName(typeName), typeName.length());
        int at = position.find() ? position.end() : typeName.length();
        String before = typeName.substring(0, at).stripTrailing();
        boolean tight =
                declarator.isEmpty() || declarator.startsWith("[") || before.endsWith("*") || before.endsWith("^");
        return before + (tight ? "" : " ") + declarator + typeName.substring(at);
    }

    /** A record's definition, without the closing semicolon or any pragma. Tagless member types are written in place. */
    public static String define(RecordType record) {
        RecordType.Attributes attributes = record.attributes();
        return record.kind().keyword()
                + (attributes.gccStruct()
                        ? " __attribute__((gcc_struct))"
                        : attributes.msStruct() ? " __attribute__((ms_struct))" : "")
                + attributes(attributes.packed(), attributes.aligned())
                + (record.tag() == null ? "" : " " + record.tag())
                + " {\n"
                + record.fields().stream().map(field -> member(field).indent(4)).collect(joining())
                + "}";
    }

    /** One member's declaration, with its semicolon. */
    public static String member(Field field) {
        String declaration = declare(field.typeName(), field.name() == null ? "" : field.name());
        CType written = field.type();
        while (written instanceof CType.ArrayOf array) {
            written = array.element();
        }
        if (written instanceof RecordType record && record.tag() == null) {
            declaration = declaration.replace(spell(record), define(record));
        }
        return (field.sharesAddress() ? "[[no_unique_address]] " : "") + declaration
                + (field.isBitField() ? " : " + field.bitWidth().getAsInt() : "")
                + attributes(field.packed(), field.aligned()) + ";";
    }

    /** The attributes, each after a space; empty when there are none. */
    public static String attributes(boolean packed, long aligned) {
        return (packed ? " __attribute__((packed))" : "")
                + (aligned == CType.NATURAL ? "" : " __attribute__((aligned(" + aligned + ")))");
    }

    /** Puts a declaration under a {@code #pragma pack}, if it has one. */
    public static String underPack(long pack, String declaration) {
        return pack == CType.NATURAL
                ? declaration
                : "#pragma pack(push, " + pack + ")\n" + declaration + "\n#pragma pack(pop)";
    }

    /** A C string literal that holds exactly this text. */
    public static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte unit : text.getBytes(UTF_8)) {
            boolean plain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\' && unit != '?';
            if (plain) {
                literal.append((char) unit);
            } else {
                literal.append('\\').append(unit >> 6 & 3).append(unit >> 3 & 7).append(unit & 7);
            }
        }
        return literal.append('"').toString();
    }

    private static int endOfTemplateName(String typeName) {
        int depth = 0;
        int end = 0;
        for (int i = 0; i < typeName.length() && (depth > 0 || typeName.charAt(i) != '('); i++) {
            depth += typeName.charAt(i) == '<' ? 1 : typeName.charAt(i) == '>' ? -1 : 0;
            end = typeName.charAt(i) == '>' ? i + 1 : end;
        }
        return end;
    }

    /** Compilers print C's {@code bool} as {@code _Bool}, which few people write. */
    public static String withBool(String type) {
        return type.contains("_Bool") ? type.replaceAll("\\b_Bool\\b", "bool") : type;
    }
}
