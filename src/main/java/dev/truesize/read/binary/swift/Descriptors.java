package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftDeclaration.Storage;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftFigures;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointee;
import dev.truesize.read.binary.macho.Pointers;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads the declarations of one image. The offsets are those of the type descriptors in Swift's {@code ABI/Metadata.h},
 * and of the field and associated type records in {@code RemoteInspection/Records.h}.
 */
final class Descriptors {
    /** {@code __swift5_types2} holds the types that older runtimes must not see, such as those that cannot be copied. */
    static final List<String> TYPE_SECTIONS = List.of("__swift5_types", "__swift5_types2");

    static final String PROTOCOL_SECTION = "__swift5_protos";

    private static final int GENERIC = 0x80;
    private static final int INITIALIZATION_SHIFT = 16;
    private static final int INITIALIZED_AT_RUN_TIME = 1;
    private static final int CLASS_IS_ACTOR = 1 << 23;
    private static final int PROTOCOL_FOR_ANY_TYPE = 1 << 16;

    private static final int FIELDS = 16;
    private static final int STRUCT_PROPERTIES = 20;
    private static final int STRUCT_VECTOR = 24;
    private static final int ENUM_PAYLOAD_CASES = 20;
    private static final int ENUM_EMPTY_CASES = 24;
    private static final int CLASS_SUPERCLASS = 20;
    private static final int CLASS_PROPERTIES = 36;
    private static final int CLASS_VECTOR = 40;

    /** Above the count of payload cases is where the runtime keeps their size, if it has to work that out. */
    private static final int PAYLOAD_CASES_MASK = 0xffffff;

    private static final int FIELD_KIND = 8;
    private static final int OBJC_PROTOCOL = 6;
    private static final int FIELD_RECORD_SIZE = 10;
    private static final int FIELD_COUNT = 12;
    private static final int FIRST_RECORD = 16;
    private static final int IS_INDIRECT = 1;
    private static final int IS_VARIABLE = 2;

    private static final SwiftType STRIPPED = new SwiftType.Unnamed("not recorded");

    private final MachO image;
    private final Pointers pointers;
    private final ImageNames names;
    private final String file;
    private final Map<Long, SwiftName> described = new LinkedHashMap<>();
    private final Map<SwiftName, Map<String, SwiftType>> associatedTypes = new HashMap<>();
    private final StoredFigures stored;

    private Descriptors(MachO image, AccessorNames accessors, Map<String, Integer> namesakes, String file) {
        this.image = image;
        this.pointers = new Pointers(image);
        this.names = new ImageNames(pointers, accessors, namesakes);
        this.file = file;
        // All are named before anything refers to them, so that namesakes are numbered in the order of the lists.
        Stream.concat(TYPE_SECTIONS.stream(), Stream.of(PROTOCOL_SECTION))
                .flatMapToLong(section -> pointers.records(section, Integer.BYTES))
                .forEach(this::name);
        this.stored = new StoredFigures(pointers, names);
        sectionsNamed("__swift5_assocty").forEach(this::readAssociatedTypes);
    }

    /** The image's types, which are listed, its protocols, and the C types of which it has only the figures. */
    static List<SwiftDeclaration> read(
            MachO image, AccessorNames accessors, Map<String, Integer> namesakes, String file) {
        return new Descriptors(image, accessors, namesakes, file).readAll();
    }

    private List<SwiftDeclaration> readAll() {
        Map<SwiftName, SwiftDeclaration> found = new LinkedHashMap<>();
        described.forEach((descriptor, name) -> found.putIfAbsent(name, declaration(descriptor, name)));
        stored.builtins().forEach((name, figures) -> {
            SwiftDeclaration known = found.get(name);
            if (known == null ? name.isImported() : known.figures() == null) {
                found.put(
                        name,
                        (known == null ? SwiftDeclaration.of(name, file, Set.of(), List.of()) : known)
                                .withFigures(figures));
            }
        });
        Stream.concat(ownObjCProtocols().stream(), names.objcProtocols().stream())
                .forEach(name -> found.putIfAbsent(
                        name, SwiftDeclaration.of(name, file, Set.of(Trait.OBJC_PROTOCOL), List.of())));
        return List.copyOf(found.values());
    }

    /** An {@code @objc} protocol has no descriptor, and only its field descriptor shows what it is. */
    private List<SwiftName> ownObjCProtocols() {
        List<SwiftName> protocols = new ArrayList<>();
        for (MachO.Section section : sectionsNamed("__swift5_fieldmd")) {
            long at = section.address();
            while (at + FIRST_RECORD <= section.address() + section.size()) {
                if ((image.u32(at + FIELD_KIND) & 0xffff) == OBJC_PROTOCOL) {
                    names.typeAt(at).flatMap(ImageNames::protocolIn).ifPresent(protocols::add);
                }
                at += FIRST_RECORD + image.u32(at + FIELD_COUNT) * (image.u32(at + FIELD_RECORD_SIZE) & 0xffff);
            }
        }
        return protocols;
    }

    private List<MachO.Section> sectionsNamed(String name) {
        return image.sections().stream()
                .filter(section -> section.name().equals(name))
                .toList();
    }

    /** A record of zero is padding, and one that leads out of the image is of a type that another image lists. An opaque result type has no layout of its own. */
    private void name(long record) {
        if (pointers.relativeOrIndirect(record) instanceof Pointee.Address(long descriptor)
                && !names.isOpaqueType(descriptor)) {
            described.put(
                    descriptor,
                    names.of(descriptor)
                            .orElseThrow(() -> new DamageException("a Swift type's record leads to no type")));
        }
    }

    private SwiftDeclaration declaration(long descriptor, SwiftName name) {
        long flags = image.u32(descriptor);
        if (name.kind() == SwiftName.Kind.PROTOCOL) {
            return SwiftDeclaration.of(
                    name, file, (flags & PROTOCOL_FOR_ANY_TYPE) == 0 ? Set.of(Trait.CLASS_BOUND) : Set.of(), List.of());
        }
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if ((flags & GENERIC) != 0) {
            traits.add(Trait.GENERIC);
        }
        if ((flags >>> INITIALIZATION_SHIFT & 3) == INITIALIZED_AT_RUN_TIME) {
            traits.add(Trait.LAID_OUT_AT_RUN_TIME);
        }
        // The metadata of any other type is a pattern or a stand-in, which the runtime fills in.
        boolean isFinal = traits.isEmpty();
        boolean isClass = name.kind() == SwiftName.Kind.CLASS;
        List<Member> members = members(descriptor, name);
        // The first compilers that had actors did not set the flag.
        if (isClass && ((flags & CLASS_IS_ACTOR) != 0 || members.stream().anyMatch(Member::isActorStorage))) {
            traits.add(Trait.ACTOR);
        }
        if (name.kind() == SwiftName.Kind.ENUM && image.u32(descriptor + ENUM_PAYLOAD_CASES) > PAYLOAD_CASES_MASK) {
            traits.add(Trait.OPEN_PAYLOADS);
        }
        return new SwiftDeclaration(
                name,
                file,
                traits,
                superclass(descriptor, name).orElse(null),
                members,
                associatedTypes.getOrDefault(name, Map.of()),
                isFinal ? figures(descriptor, name, members.size()).orElse(null) : null,
                null,
                isClass ? stored.classListName(descriptor).orElse(null) : null,
                true);
    }

    private Optional<SwiftFigures> figures(long descriptor, SwiftName name, int members) {
        return switch (name.kind()) {
            case CLASS -> stored.ofClass(descriptor, image.u32(descriptor + CLASS_VECTOR), members);
            case STRUCT -> stored.ofValue(descriptor, image.u32(descriptor + STRUCT_VECTOR), members);
            default -> stored.ofValue(descriptor, 0, 0);
        };
    }

    /** A superclass that only code names is given a name that no class has. */
    private Optional<SwiftType.Nominal> superclass(long descriptor, SwiftName name) {
        return name.kind() != SwiftName.Kind.CLASS
                ? Optional.empty()
                : names.typeAt(descriptor + CLASS_SUPERCLASS)
                        .map(type -> type instanceof SwiftType.Nominal nominal
                                ? nominal
                                : SwiftType.Nominal.of(SwiftName.UNNAMED_CLASS));
    }

    private List<Member> members(long descriptor, SwiftName name) {
        boolean isEnum = name.kind() == SwiftName.Kind.ENUM;
        long payloads = image.u32(descriptor + ENUM_PAYLOAD_CASES) & PAYLOAD_CASES_MASK;
        int count = image.entries(
                switch (name.kind()) {
                    case ENUM -> payloads + image.u32(descriptor + ENUM_EMPTY_CASES);
                    case CLASS -> image.u32(descriptor + CLASS_PROPERTIES);
                    default -> image.u32(descriptor + STRUCT_PROPERTIES);
                });
        long[] records = fieldRecords(descriptor);
        if (records.length != count && name.isImported()) {
            return List.of();
        }
        if (records.length != count && records.length > 0) {
            throw new DamageException("the fields of " + name.qualified() + " are not as many as it says");
        }
        Set<String> labels = new HashSet<>();
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            // A module that is built without reflection has no records, and one built without its names has no names.
            boolean recorded = records.length > 0;
            long flags = recorded ? image.u32(records[i]) : 0;
            String label = recorded ? names.stringAt(records[i] + 8) : "";
            Storage storage = isEnum ? caseStorage(i < payloads, flags) : propertyStorage(flags);
            members.add(new Member(
                    !label.isEmpty() && labels.add(label) ? label : label + "#" + (i + 1),
                    (recorded ? names.typeAt(records[i] + 4) : Optional.<SwiftType>empty())
                            .orElse(storage == Storage.NO_PAYLOAD ? SwiftType.Tuple.VOID : STRIPPED),
                    storage));
        }
        return members;
    }

    private static Storage propertyStorage(long flags) {
        return (flags & IS_VARIABLE) != 0 ? Storage.VARIABLE : Storage.CONSTANT;
    }

    private static Storage caseStorage(boolean hasPayload, long flags) {
        return !hasPayload ? Storage.NO_PAYLOAD : (flags & IS_INDIRECT) != 0 ? Storage.BOXED_PAYLOAD : Storage.PAYLOAD;
    }

    private long[] fieldRecords(long descriptor) {
        return pointers.followRelative(descriptor + FIELDS).stream()
                .flatMap(fields -> pointers.spaced(
                        fields + FIRST_RECORD,
                        image.u32(fields + FIELD_COUNT),
                        image.u32(fields + FIELD_RECORD_SIZE) & 0xffff))
                .toArray();
    }

    /** Each conformance has its type, its protocol, a count and a record size, and then pairs of a name and a type. */
    private void readAssociatedTypes(MachO.Section section) {
        long at = section.address();
        while (at + FIRST_RECORD <= section.address() + section.size()) {
            long count = image.u32(at + 8);
            long recordSize = image.u32(at + 12);
            long[] records =
                    pointers.spaced(at + FIRST_RECORD, count, recordSize).toArray();
            if (names.typeAt(at).orElse(null) instanceof SwiftType.Nominal conforming) {
                Map<String, SwiftType> types = associatedTypes.computeIfAbsent(conforming.name(), _ -> new HashMap<>());
                for (long record : records) {
                    // Two protocols may give one name different types, and a mangled name may not say which is meant.
                    names.typeAt(record + 4)
                            .ifPresent(type -> types.merge(
                                    names.stringAt(record), type, (one, other) -> one.equals(other) ? one : STRIPPED));
                }
            }
            at += FIRST_RECORD + count * recordSize;
        }
    }
}
