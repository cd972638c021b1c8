package dev.truesize.read.binary.dwarf;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CSyntax;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.SourceLanguage;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitIndex;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the types of one object as source would. */
final class TypeNames {
    /** Parameters that are functions can double a spelling at each level. */
    private static final int MAX_SPELLING = 4096;

    private static final Pattern GCC_INTEGER = Pattern.compile("(long long|long|short) (unsigned )?int");

    private final Dwarf dwarf;
    private final Map<Long, String> qualified;
    private final Map<Long, String> spellings = new HashMap<>();

    /** Whether this spells types as a template's arguments are spelled: in full, and without typedefs. */
    private final boolean canonical;

    private @Nullable TypeNames ofArguments;

    TypeNames(Dwarf dwarf) {
        this(dwarf, new HashMap<>(), false);
    }

    private TypeNames(Dwarf dwarf, Map<Long, String> qualified, boolean canonical) {
        this.dwarf = dwarf;
        this.qualified = qualified;
        this.canonical = canonical;
    }

    static Function<Entry, String> namer(Dwarf dwarf) {
        return new TypeNames(dwarf)::qualified;
    }

    /** With the namespaces and classes around it. Empty for a type with no name. */
    String qualified(Entry entry) {
        return qualified(entry, 0);
    }

    private String qualified(Entry entry, int depth) {
        String name = qualified.get(entry.address());
        if (name == null) {
            UnitScan.requireShallow(depth);
            long other =
                    entry.reference(entry.has(Attribute.SIGNATURE) ? Attribute.SIGNATURE : Attribute.SPECIFICATION);
            name = other != Entry.NONE ? qualified(dwarf.entry(other), depth + 1) : scoped(entry, depth);
            dwarf.allowance.spend(name.length());
            qualified.put(entry.address(), name);
        }
        return name;
    }

    private String scoped(Entry entry, int depth) {
        String own = entry.name().replace(" >", ">").replace("::__1::", "::").replace("::__cxx11::", "::");
        own = own.isEmpty() && entry.tag == Tag.NAMESPACE ? "(anonymous namespace)" : own;
        if (Tag.isRecord(entry.tag) && entry.index.hasSimpleTemplateNames && entry.hasSimpleName()) {
            TypeNames spelled = canonical ? this : argumentNames();
            own += new TemplateArguments(address -> spelled.spell(address, depth + 1)).of(entry);
        }
        Entry parent = own.isEmpty() || dwarf.languageOf(entry) == SourceLanguage.C ? null : parent(entry);
        String scope = parent == null ? "" : qualified(parent, depth + 1);
        // Source never names the namespace in which a library keeps its ABI's version.
        return own.equals("__1") || own.equals("__cxx11") || own.equals("__ndk1")
                ? scope
                : scope.isEmpty() ? own : scope + "::" + own;
    }

    /** A name that is declared in the same scope as the entry, with that scope. */
    String besides(Entry entry, String name) {
        Entry parent = dwarf.languageOf(entry) == SourceLanguage.C ? null : parent(entry);
        return parent == null || qualified(parent).isEmpty() ? name : qualified(parent) + "::" + name;
    }

    private TypeNames argumentNames() {
        if (ofArguments == null) {
            ofArguments = new TypeNames(dwarf, qualified, true);
        }
        return ofArguments;
    }

    private @Nullable Entry parent(Entry entry) {
        int parent = entry.index.parentOf(entry);
        return parent < 0 ? null : Entry.at(entry.index, parent);
    }

    boolean isLocal(Entry entry) {
        return outermostScope(entry) == UnitIndex.IN_FUNCTION;
    }

    boolean isInModule(Entry entry) {
        return outermostScope(entry) == UnitIndex.IN_MODULE;
    }

    private int outermostScope(Entry entry) {
        Entry outermost = entry;
        for (Entry next = entry; next != null; next = parent(next)) {
            outermost = next;
        }
        return outermost.index.parentOf(outermost);
    }

    static String keyword(Entry entry) {
        return switch (entry.tag) {
            case Tag.UNION -> "union";
            case Tag.CLASS -> "class";
            case Tag.ENUMERATION -> "enum";
            default -> "struct";
        };
    }

    /** The type at an address, as in a cast. */
    String spell(long address) {
        return spell(address, 0);
    }

    /** The same without typedefs. */
    String spellInFull(long address) {
        return argumentNames().spell(address);
    }

    private String spell(long address, int depth) {
        if (address == Entry.NONE) {
            return "void";
        }
        String spelling = spellings.get(address);
        if (spelling == null) {
            UnitScan.requireShallow(depth);
            spelling = spell(dwarf.entry(address), depth + 1);
            spelling = !canonical && spelling.length() > MAX_SPELLING
                    ? spelling.substring(0, MAX_SPELLING) + "..."
                    : spelling;
            dwarf.allowance.spend(spelling.length());
            spellings.put(address, spelling);
        }
        return spelling;
    }

    private String spell(Entry entry, int depth) {
        long inner = entry.reference(Attribute.TYPE);
        if (canonical && (entry.tag == Tag.TYPEDEF || entry.tag == Tag.TEMPLATE_ALIAS)) {
            return spell(inner, depth);
        }
        if (canonical && entry.tag == Tag.UNSPECIFIED_TYPE) {
            return "std::nullptr_t";
        }
        return switch (entry.tag) {
            case Tag.STRUCTURE, Tag.CLASS, Tag.UNION, Tag.ENUMERATION -> {
                String name = qualified(entry);
                yield name.isEmpty()
                        ? keyword(entry) + " {...}"
                        : dwarf.languageOf(entry) == SourceLanguage.C ? keyword(entry) + " " + name : name;
            }
            case Tag.TYPEDEF -> {
                Entry parent = parent(entry);
                yield parent != null && parent.tag != Tag.NAMESPACE ? entry.name() : qualified(entry);
            }
            case Tag.BASE -> {
                Matcher integer = GCC_INTEGER.matcher(entry.name());
                yield integer.matches()
                        ? Objects.toString(integer.group(2), "") + integer.group(1)
                        : CSyntax.withBool(entry.name());
            }
            case Tag.POINTER -> entry.has(Attribute.NAME) ? entry.name() : pointer(inner, "*", depth);
            case Tag.REFERENCE -> pointer(inner, "&", depth);
            case Tag.RVALUE_REFERENCE -> pointer(inner, "&&", depth);
            case Tag.POINTER_TO_MEMBER ->
                pointer(inner, spell(entry.reference(Attribute.CONTAINING_TYPE), depth) + "::*", depth);
            case Tag.CONST -> qualify(spell(inner, depth), "const");
            case Tag.VOLATILE -> qualify(spell(inner, depth), "volatile");
            case Tag.ATOMIC -> "_Atomic(" + spell(inner, depth) + ")";
            case Tag.ARRAY ->
                CSyntax.declare(
                        spell(inner, depth),
                        LeafTypes.lengths(entry).stream()
                                .map(length -> length < 0 ? "[]" : "[" + length + "]")
                                .collect(joining()));
            case Tag.SUBROUTINE -> entry.has(Attribute.NAME) ? entry.name() : function(entry, depth);
            default -> entry.has(Attribute.NAME) ? entry.name() : spell(inner, depth);
        };
    }

    private String pointer(long pointee, String sign, int depth) {
        Entry target = pointee == Entry.NONE ? null : dwarf.entry(pointee);
        if (target != null && target.tag == Tag.SUBROUTINE) {
            String result = spell(target.reference(Attribute.TYPE), depth);
            return CSyntax.declare(
                    result, "(" + sign + ")(" + parameters(target, depth) + ")" + functionQualifiers(target));
        }
        return CSyntax.declare(
                spell(pointee, depth), target != null && target.tag == Tag.ARRAY ? "(" + sign + ")" : sign);
    }

    private String function(Entry type, int depth) {
        String result = spell(type.reference(Attribute.TYPE), depth);
        return result + (canonical && (result.endsWith("*") || result.endsWith("&")) ? "(" : " (")
                + parameters(type, depth) + ")" + functionQualifiers(type);
    }

    /** What follows the parameters of a member function, such as {@code const}. */
    String qualifiersOf(Entry function) {
        return argumentNames().functionQualifiers(function);
    }

    /** What follows the parameters of a member function's type. Only the type of {@code this} tells whether it is const. */
    private String functionQualifiers(Entry function) {
        if (!canonical) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        // GCC gives a destructor a second artificial parameter, which is a number.
        for (Entry parameter : function.children().stream().limit(1).toList()) {
            if (parameter.is(Attribute.ARTIFICIAL)) {
                Entry type = dwarf.entry(
                        dwarf.entry(parameter.reference(Attribute.TYPE)).reference(Attribute.TYPE));
                for (;
                        type.tag == Tag.CONST || type.tag == Tag.VOLATILE;
                        type = dwarf.entry(type.reference(Attribute.TYPE))) {
                    text.append(type.tag == Tag.CONST ? " const" : " volatile");
                }
            }
        }
        return text + (function.is(Attribute.LVALUE_ONLY) ? " &" : function.is(Attribute.RVALUE_ONLY) ? " &&" : "");
    }

    private static String qualify(String type, String qualifier) {
        return type.startsWith(qualifier + " ") && !type.contains("*")
                ? type
                : type.endsWith("*") || type.contains("(*") ? CSyntax.declare(type, qualifier) : qualifier + " " + type;
    }

    /** The types of a function's parameters, without {@code this}. */
    String parameters(Entry function, int depth) {
        StringJoiner list = new StringJoiner(", ");
        function.forEachChild(child -> {
            if (child.tag == Tag.FORMAL_PARAMETER && !child.is(Attribute.ARTIFICIAL) && list.length() < MAX_SPELLING) {
                list.add(spell(child.reference(Attribute.TYPE), depth));
            } else if (child.tag == Tag.UNSPECIFIED_PARAMETERS) {
                list.add("...");
            }
        });
        return list.length() == 0 && dwarf.languageOf(function) == SourceLanguage.C ? "void" : list.toString();
    }
}
