package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rebuilds the arguments that {@code -gsimple-template-names} leaves out of a name, as clang would have spelled them. */
record TemplateArguments(LongFunction<String> spellType) {
    private static final Map<String, String> SUFFIXES = Map.of(
            "int",
            "",
            "unsigned int",
            "U",
            "long",
            "L",
            "unsigned long",
            "UL",
            "long long",
            "LL",
            "unsigned long long",
            "ULL");
    private static final Map<String, String> CHARACTER_PREFIXES = Map.of(
            "char",
            "",
            "signed char",
            "(signed char)",
            "unsigned char",
            "(unsigned char)",
            "wchar_t",
            "L",
            "char8_t",
            "u8",
            "char16_t",
            "u",
            "char32_t",
            "U");
    private static final String ESCAPED = "\\'\007\b\f\n\r\t\013";
    private static final String ESCAPES = "\\'abfnrtv";

    /** Such as {@code <int, 3>}; empty for a record that is no template's instantiation. */
    String of(Entry record) {
        List<Entry> arguments = record.children().stream()
                .filter(child -> Tag.isTemplateArgument(child.tag))
                .toList();
        return arguments.isEmpty()
                ? ""
                : arguments.stream()
                        .flatMap(argument ->
                                argument.tag == Tag.TEMPLATE_PACK ? argument.children().stream() : Stream.of(argument))
                        .map(this::spell)
                        .collect(Collectors.joining(", ", "<", ">"));
    }

    private String spell(Entry argument) {
        if (argument.tag == Tag.TEMPLATE_TEMPLATE) {
            return argument.string(Attribute.TEMPLATE_NAME);
        }
        String type = spellType.apply(argument.reference(Attribute.TYPE));
        return argument.tag == Tag.TEMPLATE_TYPE ? type : value(type, argument.number(Attribute.CONSTANT, 0));
    }

    /** clang keeps the full name where a value is anything but an integer of up to 64 bits. */
    private static String value(String type, long value) {
        if (type.equals("bool")) {
            return String.valueOf(value != 0);
        }
        String prefix = CHARACTER_PREFIXES.get(type);
        if (prefix != null) {
            return prefix + "'" + character(value < 0 && value >= Byte.MIN_VALUE ? value & 0xff : value) + "'";
        }
        String digits = type.startsWith("unsigned") ? Long.toUnsignedString(value) : Long.toString(value);
        return SUFFIXES.containsKey(type) ? digits + SUFFIXES.get(type) : "(" + type + ")" + digits;
    }

    private static String character(long code) {
        int escape = ESCAPED.indexOf((int) code);
        if (escape >= 0) {
            return "\\" + ESCAPES.charAt(escape);
        }
        return code >= ' ' && code <= '~'
                ? String.valueOf((char) code)
                : code <= 0xff
                        ? "\\x%02x".formatted(code)
                        : code <= 0xffff ? "\\u%04x".formatted(code) : "\\U%08x".formatted(code);
    }
}
