package dev.truesize.read.binary.dwarf;

import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Location;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.TypeDetails;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a comparison needs of one object: the canonical form of each type, and the enums and typedefs on the way. */
final class CanonicalTypes {
    private static final int NORMAL_CALL = 0x01;
    private static final int STDCALL = 0xb1;
    private static final int THISCALL = 0xb5;

    private final Dwarf dwarf;
    private final TypeNames names;
    private final Definitions definitions;
    private final Target target;
    private final Location object;
    private final Map<Long, CanonicalType> byAddress = new HashMap<>();

    /** Many units describe one enum, of which the first is read. */
    private final Map<List<Object>, TypeDetails.Enumeration> enums = new LinkedHashMap<>();

    private final Map<List<Object>, TypeDetails.Typedef> typedefs = new LinkedHashMap<>();
    private int depth;

    CanonicalTypes(Dwarf dwarf, TypeNames names, Definitions definitions, Target target, Location object) {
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
                exports == null ? List.of() : exports);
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
        List<Entry> children = function.children();
        return new CanonicalType.Function(
                        of(function.reference(Attribute.TYPE)),
                        children.stream()
                                .filter(child -> child.tag == Tag.FORMAL_PARAMETER && !child.is(Attribute.ARTIFICIAL))
                                .map(child -> of(child.reference(Attribute.TYPE)))
                                .toList(),
                        children.stream().anyMatch(child -> child.tag == Tag.UNSPECIFIED_PARAMETERS),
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
            case Tag.POINTER, Tag.REFERENCE, Tag.RVALUE_REFERENCE -> new CanonicalType.Pointer(of(inner));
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
