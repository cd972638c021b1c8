package dev.truesize.read.binary.dwarf;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.Caveats;
import dev.truesize.model.CppClass;
import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.SourceLanguage;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the children of one record's entry: its members, bases and member functions. */
final class RecordReader {
    private static final int PUBLIC = 1;
    private static final int PRIVATE = 3;
    private static final int PURE_VIRTUAL = 2;
    private static final int DEFAULTED_IN_CLASS = 1;

    private final Entry entry;
    private final TypeBuilder types;
    private final TypeNames names;
    private final SourceLanguage language;
    private final long size;

    private final List<Field> fields = new ArrayList<>();
    private final List<Long> bitOffsets = new ArrayList<>();
    private final List<CppClass.Base> bases = new ArrayList<>();
    private final List<Long> baseOffsets = new ArrayList<>();
    private final List<HiddenMember> hidden = new ArrayList<>();
    private final List<CppClass.VirtualMethod> virtualMethods = new ArrayList<>();
    private final Set<CppClass.Feature> features = EnumSet.noneOf(CppClass.Feature.class);
    private final Set<Long> accesses = new HashSet<>();
    private final List<String> guesses = new ArrayList<>();
    private final List<Entry> parts = new ArrayList<>();

    RecordReader(Entry entry, TypeBuilder types, TypeNames names, SourceLanguage language) {
        this.entry = entry;
        this.types = types;
        this.names = names;
        this.language = language;
        this.size = LeafTypes.size(entry);
    }

    Described read() {
        String tag = names.qualified(entry);
        String ownName = language == SourceLanguage.CPP ? CppNames.simple(tag) : "";
        entry.forEachChild(child -> {
            if (child.tag == Tag.INHERITANCE || (child.tag == Tag.MEMBER && !child.is(Attribute.DECLARATION))) {
                parts.add(child);
            } else if (child.tag == Tag.SUBPROGRAM && language == SourceLanguage.CPP) {
                readFunction(child, ownName);
            } else if (child.tag == Tag.VARIANT_PART) {
                hidden.add(new HiddenMember(HiddenMember.Kind.VARIANTS, 0, size));
            } else if (!Tag.isKnown(child.tag)) {
                guesses.add("its debug information holds an entry with the unknown tag 0x"
                        + Integer.toHexString(child.tag));
            }
        });
        if (language == SourceLanguage.OTHER) {
            parts.sort(Comparator.comparingLong(part -> part.number(Attribute.MEMBER_LOCATION, 0)));
        }
        for (Entry part : parts) {
            if (part.has(Attribute.MEMBER_LOCATION)
                    && part.number(Attribute.MEMBER_LOCATION, -1) == -1
                    && !part.is(Attribute.VIRTUALITY)) {
                guesses.add("its debug information gives no constant offset for " + part.name());
            }
            if (part.tag == Tag.INHERITANCE) {
                readBase(part);
            } else {
                readMember(part);
            }
        }
        if (features.contains(CppClass.Feature.CONSTRUCTOR_OR_DESTRUCTOR) && types.isNonTrivialForCalls(entry)) {
            features.add(CppClass.Feature.NON_TRIVIAL_FOR_CALLS);
        }
        if (accesses.size() > 1) {
            features.add(CppClass.Feature.MIXED_ACCESS);
        }
        if (accesses.stream().anyMatch(access -> access != PUBLIC)) {
            features.add(CppClass.Feature.NON_PUBLIC_DATA);
        }
        markSharedAddresses();
        RecordType type = new RecordType(
                entry.tag == Tag.UNION ? RecordType.Kind.UNION : RecordType.Kind.STRUCT,
                tag.isEmpty() ? null : tag,
                fields,
                new RecordType.Attributes(
                        false,
                        LeafTypes.alignment(entry),
                        CType.NATURAL,
                        types.target().defaultsToMsStruct()),
                language == SourceLanguage.CPP || !bases.isEmpty()
                        ? CppClass.of(entry.tag == Tag.CLASS, bases, virtualMethods, features)
                                .unlessSameInC(fields)
                        : null,
                null);
        CompilerFigures.OfRecord figures = new CompilerFigures.OfRecord(
                new Shape(size, CompilerFigures.OfRecord.UNKNOWN_ALIGN),
                Optional.of(bitOffsets),
                baseOffsets,
                hidden,
                language != SourceLanguage.OTHER && types.target().isKnown() && guesses.isEmpty());
        return new Described(
                type,
                figures,
                entry.path(),
                entry.line(),
                names.isLocal(entry),
                (language == SourceLanguage.OTHER ? Caveats.OTHER_LANGUAGE : Caveats.NONE).withGuesses(guesses));
    }

    private void readBase(Entry base) {
        boolean virtual = base.is(Attribute.VIRTUALITY);
        long offset = virtual ? size : offsetOf(base);
        CType type = types.of(base.reference(Attribute.TYPE));
        bases.add(new CppClass.Base(
                type != null && type.unaliased() instanceof RecordType record ? record : undescribed(base, offset),
                virtual));
        if (!virtual) {
            baseOffsets.add(offset);
        }
    }

    private void readMember(Entry member) {
        String name = member.name();
        long offset = offsetOf(member);
        if (member.is(Attribute.ARTIFICIAL) && name.startsWith("_vptr")) {
            hidden.add(new HiddenMember(
                    HiddenMember.Kind.VTABLE_POINTER, offset, types.target().pointerSize()));
            return;
        }
        long address = member.reference(Attribute.TYPE);
        CType known = types.of(address);
        CType type = known != null ? known : undescribed(member, offset);
        String spelling = language == SourceLanguage.CPP && type instanceof RecordType record && record.tag() != null
                ? record.tag()
                : names.spell(address);
        Field field = Field.of(name.isEmpty() ? null : name, type, spelling)
                .withAttributes(false, LeafTypes.alignment(member))
                .withVolatile(types.isVolatile(address))
                .withCanonical(types.canonicalOf(member));
        long width = member.number(Attribute.BIT_SIZE, 0);
        long bitOffset = member.number(Attribute.DATA_BIT_OFFSET, Sizes.bits(offset));
        if (member.has(Attribute.BIT_OFFSET)) {
            long fromTop = member.number(Attribute.BIT_OFFSET, 0);
            bitOffset += types.target().isBigEndian() ? fromTop : Sizes.bits(LeafTypes.size(member)) - fromTop - width;
        }
        if (width < 0 || width > Integer.MAX_VALUE) {
            throw new DamageException("a bit-field has an impossible width");
        }
        fields.add(width > 0 ? field.withBitWidth((int) width) : field);
        bitOffsets.add(LeafTypes.requirePossible(bitOffset));
        if (language == SourceLanguage.CPP) {
            accesses.add(member.number(
                    Attribute.ACCESSIBILITY,
                    entry.tag == Tag.CLASS && entry.index.unit.widths.version() > 2 ? PRIVATE : PUBLIC));
        }
    }

    /** Debug information does not record [[no_unique_address]], but a member that lies over others must have it. */
    private void markSharedAddresses() {
        for (int i = 0; language == SourceLanguage.CPP && entry.tag != Tag.UNION && i < fields.size(); i++) {
            if (fields.get(i).type().unaliased() instanceof RecordType record) {
                long start = bitOffsets.get(i);
                long next = i + 1 < fields.size() ? bitOffsets.get(i + 1) : Sizes.bits(size);
                long own = Sizes.bits(types.sizeOf(record));
                boolean overEarlier = start == 0
                        && own == Byte.SIZE
                        && size > 1
                        && (i > 0 || !hidden.isEmpty() || fields.size() == 1);
                if (overEarlier || (next >= start && next < start + own)) {
                    fields.set(i, fields.get(i).withSharedAddress(true));
                }
            }
        }
    }

    /** Debug information cannot tell every kind of constructor apart. Where there is source, the source has the last word. */
    private void readFunction(Entry function, String ownName) {
        String name = function.name();
        boolean destructor = name.startsWith("~");
        if (function.is(Attribute.VIRTUALITY)) {
            CanonicalType type = types.canonicalOf(function);
            // A comparison has to tell apart overloads that differ only in const.
            String qualifiers = type == null ? "" : names.qualifiersOf(function);
            virtualMethods.add(new CppClass.VirtualMethod(
                    destructor
                            ? CppClass.VirtualMethod.DESTRUCTOR
                            : name + "(" + names.parameters(function, 0) + ")" + qualifiers,
                    function.number(Attribute.VIRTUALITY, 0) == PURE_VIRTUAL,
                    destructor ? -1 : function.number(Attribute.VTABLE_SLOT, -1),
                    type));
        }
        boolean constructs =
                destructor || (!ownName.isEmpty() && (name.equals(ownName) || name.startsWith(ownName + "<")));
        if (!function.is(Attribute.ARTIFICIAL) && (constructs || name.equals("operator="))) {
            features.add(
                    isDefaultedOrDeleted(function)
                            ? CppClass.Feature.DEFAULTED_MEMBER
                            : CppClass.Feature.OWN_SPECIAL_MEMBER);
            if (constructs) {
                features.add(CppClass.Feature.CONSTRUCTOR_OR_DESTRUCTOR);
            }
        }
    }

    static boolean isDefaultedOrDeleted(Entry function) {
        return function.is(Attribute.DELETED) || function.number(Attribute.DEFAULTED, 0) == DEFAULTED_IN_CLASS;
    }

    /** A class that is described only in another library is taken to reach the next part. */
    private RecordType undescribed(Entry part, long offset) {
        String name = names.spell(part.reference(Attribute.TYPE));
        entry.index.dwarf.allowance.spend(parts.size());
        long end = parts.stream()
                .mapToLong(RecordReader::offsetOf)
                .filter(other -> other > offset)
                .min()
                .orElse(size);
        long room = Math.max(0, end - offset);
        guesses.add("the debug information does not describe " + name + ", which is taken to reach the next member; "
                + types.whyUndescribed(part.reference(Attribute.TYPE)));
        return new RecordType(
                RecordType.Kind.STRUCT,
                name,
                List.of(),
                RecordType.Attributes.NONE,
                CppClass.PLAIN,
                new RecordType.Stored(
                        room,
                        Long.lowestOneBit(room | offset | types.target().pointerSize()),
                        List.of(),
                        List.of(),
                        List.of(new HiddenMember(HiddenMember.Kind.UNDESCRIBED, 0, room))));
    }

    private static long offsetOf(Entry part) {
        return LeafTypes.requirePossible(
                part.number(Attribute.MEMBER_LOCATION, part.number(Attribute.DATA_BIT_OFFSET, 0) / Byte.SIZE));
    }
}
