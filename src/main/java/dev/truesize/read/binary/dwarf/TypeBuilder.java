package dev.truesize.read.binary.dwarf;

import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The second pass: turns the entries of one object into the model's types, each once. */
final class TypeBuilder {
    private final Dwarf dwarf;
    private final Target target;
    private final RecordPool pool;
    private final TypeNames names;
    private final Definitions definitions;
    private final Map<Long, Optional<CType>> byAddress = new HashMap<>();
    private final Map<Long, Described> byHash = new HashMap<>();

    private final @Nullable CanonicalTypes canonical;
    private int depth;

    TypeBuilder(
            Dwarf dwarf,
            TypeNames names,
            Definitions definitions,
            Target target,
            RecordPool pool,
            @Nullable CanonicalTypes canonical) {
        this.canonical = canonical;
        this.dwarf = dwarf;
        this.target = target;
        this.pool = pool;
        this.names = names;
        this.definitions = definitions;
    }

    Target target() {
        return target;
    }

    /** The canonical type of a member or of a member function; null unless the object is read to be compared. */
    @Nullable
    CanonicalType canonicalOf(Entry member) {
        if (canonical == null) {
            return null;
        }
        return member.tag == Tag.SUBPROGRAM
                ? canonical.function(member)
                : canonical.of(member.reference(Attribute.TYPE));
    }

    /** False unless the object is read to be compared. */
    boolean isNonTrivialForCalls(Entry record) {
        return canonical != null && canonical.isNonTrivialForCalls(record);
    }

    long sizeOf(RecordType record) {
        return pool.sizeOf(record);
    }

    /** Null for a type with no size: {@code void}, a function, or a record that is nowhere described. */
    @Nullable
    CType of(long address) {
        if (address == Entry.NONE) {
            return null;
        }
        Optional<CType> type = byAddress.get(address);
        if (type == null) {
            UnitScan.requireShallow(depth++);
            type = Optional.ofNullable(convert(definitions.resolve(dwarf.entry(address))));
            depth--;
            byAddress.put(address, type);
        }
        return type.orElse(null);
    }

    /** Whether a type, or that of its elements, is {@code volatile}. */
    boolean isVolatile(long address) {
        long next = address;
        for (int steps = 0; next != Entry.NONE; steps++) {
            UnitScan.requireShallow(steps);
            Entry entry = dwarf.entry(next);
            if (entry.tag == Tag.VOLATILE
                    || !(Tag.isQualifier(entry.tag) || entry.tag == Tag.TYPEDEF || entry.tag == Tag.ARRAY)) {
                return entry.tag == Tag.VOLATILE;
            }
            next = entry.reference(Attribute.TYPE);
        }
        return false;
    }

    Described record(Entry definition) {
        long hash = definition.index.hashOf(definition);
        Described described = byHash.get(hash);
        if (described == null) {
            described = pool.intern(new RecordReader(definition, this, names, dwarf.languageOf(definition)).read());
            byHash.put(hash, described);
        }
        return described;
    }

    /** Why a member of this type has no known layout, and what to do. */
    String whyUndescribed(long address) {
        Entry entry = definitions.behind(address);
        if (entry == null || !Tag.isRecord(entry.tag) || !entry.isDeclaration()) {
            return "it gives no constant size";
        }
        return definitions.isAmbiguous(entry)
                ? "classes of that name differ in size"
                : "build with -fstandalone-debug (clang) or -femit-class-debug-always (gcc)";
    }

    private @Nullable CType convert(Entry entry) {
        long inner = entry.reference(Attribute.TYPE);

        return switch (entry.tag) {
            case Tag.STRUCTURE, Tag.CLASS, Tag.UNION ->
                entry.isDeclaration() || !entry.hasConstantSize()
                        ? null
                        : record(entry).type();
            case Tag.BASE -> LeafTypes.number(entry, target);
            case Tag.POINTER, Tag.UNSPECIFIED_TYPE ->
                entry.number(Attribute.BYTE_SIZE, Long.BYTES) < target.pointerSize()
                        ? CType.Pointer.NARROW
                        : CType.Pointer.PLAIN;
            case Tag.REFERENCE, Tag.RVALUE_REFERENCE -> CType.Pointer.REFERENCE;
            case Tag.POINTER_TO_MEMBER ->
                new CType.MemberPointer(
                        names.spell(entry.address()),
                        isFunction(inner),
                        target.usesMicrosoftLayout()
                                ? inheritance(definitions.recordBehind(entry.reference(Attribute.CONTAINING_TYPE)), 0)
                                : CType.MemberPointer.Inheritance.SINGLE);
            case Tag.TYPEDEF, Tag.TEMPLATE_ALIAS ->
                around(inner, type -> new CType.Alias(entry.name(), type, LeafTypes.alignment(entry)));
            case Tag.ATOMIC -> around(inner, CType.Atomic::new);
            case Tag.ARRAY -> around(inner, element -> array(entry, element));
            case Tag.ENUMERATION -> {
                CType storage = entry.has(Attribute.BYTE_SIZE) && (entry.has(Attribute.ENCODING) || inner == Entry.NONE)
                        ? LeafTypes.number(entry, target)
                        : of(inner);
                yield Optional.ofNullable(storage)
                        .map(number ->
                                new CType.EnumType(names.spell(entry.address()), number, LeafTypes.alignment(entry)))
                        .orElse(null);
            }
            default ->
                entry.hasConstantSize()
                        ? LeafTypes.bytes(entry.name(), LeafTypes.size(entry), target)
                        : Tag.isQualifier(entry.tag) ? of(inner) : null;
        };
    }

    private @Nullable CType around(long inner, UnaryOperator<CType> wrap) {
        CType type = of(inner);
        return type == null ? null : wrap.apply(type);
    }

    private static CType array(Entry entry, CType element) {
        List<Long> lengths = LeafTypes.lengths(entry);
        if (entry.is(Attribute.VECTOR) && element.unaliased() instanceof Scalar scalar) {
            return new CType.Vector(scalar, Math.max(0, lengths.getFirst()));
        }
        CType type = element;
        for (long length : lengths.reversed()) {
            type = length < 0 ? CType.ArrayOf.flexible(type) : CType.ArrayOf.sized(type, length);
        }
        return type;
    }

    private boolean isFunction(long address) {
        Entry entry = address == Entry.NONE ? null : dwarf.entry(address);
        return entry != null && (entry.tag == Tag.SUBROUTINE || (entry.tag == Tag.TYPEDEF && of(address) == null));
    }

    /** Read from the entries, as the class may be the one that is being built. */
    private CType.MemberPointer.Inheritance inheritance(@Nullable Entry record, int level) {
        if (record == null) {
            return CType.MemberPointer.Inheritance.UNKNOWN;
        }
        UnitScan.requireShallow(level);
        List<CType.MemberPointer.Inheritance> ofBases = new ArrayList<>();
        List<Entry> children = record.children();
        for (Entry child : children) {
            if (child.tag == Tag.INHERITANCE) {
                ofBases.add(
                        child.is(Attribute.VIRTUALITY)
                                ? CType.MemberPointer.Inheritance.VIRTUAL
                                : inheritance(definitions.recordBehind(child.reference(Attribute.TYPE)), level + 1));
            }
        }
        // A vtable pointer in front of the only base moves that base, as a second base would.
        boolean addsVtable = children.stream()
                .anyMatch(child -> child.tag == Tag.MEMBER && child.name().startsWith("_vptr"));
        ofBases.add(
                ofBases.size() > (addsVtable ? 0 : 1)
                        ? CType.MemberPointer.Inheritance.MULTIPLE
                        : CType.MemberPointer.Inheritance.SINGLE);
        return Collections.max(ofBases);
    }
}
