package dev.truesize.read.binary.dwarf;

import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.Caveats;
import dev.truesize.model.CppNames;
import dev.truesize.model.Location;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.SourceLanguage;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a comparison needs of one object: the canonical form of each type, and the enums and typedefs on the way. */
final class CanonicalTypes {
    private static final int NORMAL_CALL = 0x01;
    private static final int PASS_BY_REFERENCE = 0x04;
    private static final int STDCALL = 0xb1;
    private static final int THISCALL = 0xb5;

    private final Dwarf dwarf;
    private final TypeNames names;
    private final Definitions definitions;
    private final Target target;
    private final Location object;
    private final Function<Entry, Described> records;
    private final Map<Long, CanonicalType> byAddress = new HashMap<>();

    /** Many units describe one enum, of which the first is read. */
    private final Map<List<Object>, TypeDetails.Enumeration> enums = new LinkedHashMap<>();

    private final Map<List<Object>, TypeDetails.Typedef> typedefs = new LinkedHashMap<>();
    private final Map<String, TypeDetails.Variable> variables = new LinkedHashMap<>();

    /** The addresses of the records with no name that are being read, any of which may point to itself. */
    private final Set<Long> reading = new HashSet<>();

    private int depth;

    CanonicalTypes(
            Dwarf dwarf,
            TypeNames names,
            Definitions definitions,
            Target target,
            Location object,
            Function<Entry, Described> records) {
        this.records = records;
        this.dwarf = dwarf;
        this.names = names;
        this.definitions = definitions;
        this.target = target;
        this.object = object;
    }

    /** The enums and typedefs that were met so far. {@code exports} is null unless the object is a library. */
    TypeDetails details(@Nullable List<TypeDetails.Export> exports) {
        return new TypeDetails(
                exports == null ? TypeDetails.Origin.BINARY : TypeDetails.Origin.LIBRARY,
                distinctEnums(),
                List.copyOf(typedefs.values()),
                List.of(),
                exports == null ? List.of() : exports,
                List.copyOf(variables.values()));
    }

    /** Keeps an exported variable if its type has a record with no name in it, which nothing else would describe. */
    void addVariable(String name, Entry variable) {
        CanonicalType type = withUnlistedRecord(variable.reference(Attribute.TYPE));
        if (type.parts().anyMatch(CanonicalType.Unlisted.class::isInstance)) {
            variables.putIfAbsent(name, new TypeDetails.Variable(name, type, locate(variable)));
        }
    }

    /** As {@link #of}, but a record with no name, or an array of one, comes with its members if those are exact. */
    private CanonicalType withUnlistedRecord(long address) {
        CanonicalType type = of(address);
        Entry entry = type.innermost().equals(CanonicalType.Named.UNNAMED) ? definitions.behind(address) : null;
        while (entry != null && entry.tag == Tag.ARRAY) {
            entry = definitions.behind(entry.reference(Attribute.TYPE));
        }
        if (entry == null || !Tag.isRecord(entry.tag) || !entry.hasConstantSize() || !reading.add(entry.address())) {
            return type;
        }
        Described described = records.apply(entry);
        reading.remove(entry.address());
        return described.caveats().isExact() ? type.withInnermost(new CanonicalType.Unlisted(described.type())) : type;
    }

    /** Whether a class's own members make calls pass it by address. clang says so, and GCC only lists the members. */
    boolean isNonTrivialForCalls(Entry record) {
        if (record.has(Attribute.CALLING_CONVENTION)) {
            return record.number(Attribute.CALLING_CONVENTION, 0) == PASS_BY_REFERENCE;
        }
        List<Entry> declared = record.children().stream()
                .filter(child -> child.tag == Tag.SUBPROGRAM && !child.is(Attribute.ARTIFICIAL))
                .toList();
        List<Entry> copiers =
                declared.stream().filter(one -> copiesOrMoves(one, record)).toList();
        return Stream.concat(
                                copiers.stream(),
                                declared.stream().filter(one -> one.name().startsWith("~")))
                        .anyMatch(one -> !RecordReader.isDefaultedOrDeleted(one))
                || (!copiers.isEmpty() && copiers.stream().allMatch(one -> one.is(Attribute.DELETED)));
    }

    private boolean copiesOrMoves(Entry function, Entry record) {
        String name = names.qualified(record);
        if (!function.name().equals(CppNames.simple(name))) {
            return false;
        }
        List<Entry> parameters = parametersOf(function).toList();
        Entry type = parameters.size() == 1
                ? definitions.behind(parameters.getFirst().reference(Attribute.TYPE))
                : null;
        return type != null
                && (type.tag == Tag.REFERENCE || type.tag == Tag.RVALUE_REFERENCE)
                && of(type.reference(Attribute.TYPE)).equals(new CanonicalType.Named(name));
    }

    private static Stream<Entry> parametersOf(Entry function) {
        return function.children().stream()
                .filter(child -> child.tag == Tag.FORMAL_PARAMETER && !child.is(Attribute.ARTIFICIAL));
    }

    /** An enum with no tag is met both by itself and through its typedef, whose name it then goes by. */
    private List<TypeDetails.Enumeration> distinctEnums() {
        Set<Map<String, BigInteger>> named = enums.values().stream()
                .filter(one -> !one.isUnnamed())
                .map(TypeDetails.Enumeration::enumerators)
                .collect(Collectors.toSet());
        return enums.values().stream()
                .filter(one -> !one.isUnnamed() || !named.contains(one.enumerators()))
                .toList();
    }

    CanonicalType of(long address) {
        if (address == Entry.NONE) {
            return new CanonicalType.Nothing();
        }
        CanonicalType type = byAddress.get(address);
        if (type == null) {
            UnitScan.requireShallow(depth++);
            type = convert(dwarf.entry(address));
            depth--;
            byAddress.put(address, type);
        }
        return type;
    }

    /** The type of a function or of a pointer's function, without {@code this}. */
    CanonicalType function(Entry function) {
        long convention = function.number(Attribute.CALLING_CONVENTION, NORMAL_CALL);
        boolean isUsual = convention == NORMAL_CALL || (convention == THISCALL && function.tag == Tag.SUBPROGRAM);
        if (!isUsual && convention != STDCALL) {
            return new CanonicalType.Unknown("the calling convention 0x" + Long.toHexString(convention));
        }
        return new CanonicalType.Function(
                        of(function.reference(Attribute.TYPE)),
                        parametersOf(function)
                                .map(child -> of(child.reference(Attribute.TYPE)))
                                .toList(),
                        function.children().stream().anyMatch(child -> child.tag == Tag.UNSPECIFIED_PARAMETERS),
                        convention == STDCALL)
                .bounded();
    }

    private CanonicalType convert(Entry entry) {
        long inner = entry.reference(Attribute.TYPE);
        return switch (entry.tag) {
            case Tag.STRUCTURE, Tag.CLASS, Tag.UNION -> new CanonicalType.Named(names.qualified(entry));
            case Tag.ENUMERATION -> enumeration(definitions.resolve(entry), null);
            case Tag.TYPEDEF, Tag.TEMPLATE_ALIAS -> typedef(definitions.resolve(entry));
            // Whether C++'s wchar_t has a sign is not known from source.
            case Tag.BASE -> entry.name().equals("wchar_t") ? new CanonicalType.Spelled(entry.name()) : number(entry);
            case Tag.POINTER, Tag.REFERENCE, Tag.RVALUE_REFERENCE ->
                new CanonicalType.Pointer(withUnlistedRecord(inner));
            case Tag.ARRAY -> array(entry, of(inner));
            // Go's func is a pointer to a closure, and so has a size.
            case Tag.SUBROUTINE ->
                entry.has(Attribute.BYTE_SIZE) ? new CanonicalType.Spelled(entry.name()) : function(entry);
            case Tag.POINTER_TO_MEMBER, Tag.UNSPECIFIED_TYPE ->
                new CanonicalType.Spelled(names.spellInFull(entry.address()));
            default ->
                Tag.isQualifier(entry.tag) || entry.tag == Tag.ATOMIC
                        ? of(inner)
                        : new CanonicalType.Unknown(names.spell(entry.address()));
        };
    }

    private CanonicalType number(Entry entry) {
        long bits = Sizes.bits(LeafTypes.size(entry));
        return switch (LeafTypes.number(entry, target)) {
            case Scalar scalar -> CanonicalType.of(scalar, bits);
            case CType.Complex complex ->
                CanonicalType.composite("complex", CanonicalType.of(complex.part(), bits / 2));
            // Rust's () is a number of no size.
            default -> bits == 0 ? new CanonicalType.Nothing() : new CanonicalType.Unknown(entry.name());
        };
    }

    private static CanonicalType array(Entry entry, CanonicalType element) {
        if (entry.is(Attribute.VECTOR)) {
            return CanonicalType.composite(LeafTypes.lengths(entry).getFirst() + "-lane vector", element);
        }
        CanonicalType type = element;
        for (long length : LeafTypes.lengths(entry).reversed()) {
            type = new CanonicalType.Array(type, Math.max(0, length));
        }
        return type;
    }

    private CanonicalType typedef(Entry typedef) {
        long inner = typedef.reference(Attribute.TYPE);
        String name = names.qualified(typedef);
        Entry named = inner == Entry.NONE ? null : definitions.resolve(dwarf.entry(inner));
        if (named != null && named.tag == Tag.ENUMERATION) {
            return enumeration(named, name);
        }
        CanonicalType type = of(inner);
        if (type instanceof CanonicalType.Named) {
            return type.equals(CanonicalType.Named.UNNAMED) ? new CanonicalType.Named(name) : type;
        }
        // Each template repeats typedefs such as value_type, which no one calls a type by.
        if (!name.contains("<")) {
            typedefs.computeIfAbsent(
                    List.of(name, type),
                    _ -> new TypeDetails.Typedef(
                            name,
                            type,
                            names.spell(inner),
                            typedef.number(Attribute.ALIGNMENT, 0),
                            false,
                            locate(typedef)));
        }
        return type;
    }

    private CanonicalType enumeration(Entry entry, @Nullable String typedef) {
        String tag = names.qualified(entry);
        String name = !tag.isEmpty()
                ? tag
                : typedef != null
                        ? typedef
                        : entry.children().stream()
                                .findFirst()
                                .map(first -> TypeDetails.Enumeration.nameOfUnnamed(names.besides(entry, first.name())))
                                .orElse("");
        if (!entry.isDeclaration() && !name.isEmpty()) {
            List<String> aliases = typedef == null || typedef.equals(name) ? List.of() : List.of(typedef);
            enums.computeIfAbsent(List.of(name, entry.line(), aliases), _ -> read(entry, name, aliases));
        }
        return new CanonicalType.Named(name);
    }

    private TypeDetails.Enumeration read(Entry entry, String name, List<String> aliases) {
        Map<String, BigInteger> values = new LinkedHashMap<>();
        List<String> guesses = new ArrayList<>();
        entry.forEachChild(child -> {
            if (child.tag == Tag.ENUMERATOR) {
                child.integer(Attribute.CONSTANT)
                        .ifPresentOrElse(
                                value -> values.put(child.name(), value),
                                () -> guesses.add("the value of " + child.name() + " has more than 64 bits"));
            }
        });
        long size = LeafTypes.size(entry);
        return new TypeDetails.Enumeration(
                name,
                aliases,
                size,
                values,
                locate(entry),
                true,
                (dwarf.languageOf(entry) == SourceLanguage.OTHER ? Caveats.OTHER_LANGUAGE : Caveats.NONE)
                        .withGuesses(guesses));
    }

    private Location locate(Entry entry) {
        String path = entry.path();
        return path.isEmpty() ? object : new Location(path, entry.line());
    }
}
