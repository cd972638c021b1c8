package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointee;
import dev.truesize.read.binary.macho.Pointers;
import dev.truesize.read.binary.swift.Operands.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names in one image: those of its context descriptors, and the mangled names that refer to descriptors. The offsets
 * are those of {@code TargetContextDescriptor} and its subclasses in Swift's {@code ABI/Metadata.h}.
 */
final class ImageNames {
    private static final int PARENT = 4;
    private static final int NAME = 8;
    private static final int KIND_MASK = 0x1f;
    private static final int MODULE = 0;
    private static final int EXTENSION = 1;
    private static final int ANONYMOUS = 2;
    private static final int OPAQUE_TYPE = 4;
    private static final int HAS_IMPORT_INFO = 1 << 18;
    private static final Map<Integer, SwiftName.Kind> KINDS = Map.of(
            3, SwiftName.Kind.PROTOCOL, 16, SwiftName.Kind.CLASS, 17, SwiftName.Kind.STRUCT, 18, SwiftName.Kind.ENUM);

    private static final int DIRECT_REFERENCE = 1;
    private static final int INDIRECT_REFERENCE = 2;
    private static final int ACCESSOR_REFERENCE = 9;
    private static final int UNIQUE_SHAPE_REFERENCE = 10;
    private static final int SHAPE_REFERENCE = 11;
    private static final int OBJC_PROTOCOL_REFERENCE = 12;
    private static final int LAST_RELATIVE_REFERENCE = 0x17;
    private static final int PADDING = 0xff;
    private static final int MAX_LENGTH = 1 << 16;
    private static final int MAX_NESTING = 64;

    private final MachO image;
    private final Pointers pointers;
    private final AccessorNames accessors;
    private final Map<Long, Scope> scopes = new HashMap<>();
    private final Map<Long, SwiftType> types = new HashMap<>();
    private final Map<String, SwiftType> symbols = new HashMap<>();
    private final Map<String, Integer> namesakes;
    private final Set<SwiftName> objcProtocols = new LinkedHashSet<>();
    private int nesting;

    /**
     * What a descriptor gives to the names inside it.
     *
     * @param name null unless it describes a type or a protocol
     * @param isPrivate whether it is, or is inside, a function or a private declaration
     */
    private record Scope(
            String module, List<String> path, @Nullable SwiftName name, boolean isPrivate) {}

    /** {@code namesakes} counts the private types of each name so far, and is added to. */
    ImageNames(Pointers pointers, AccessorNames accessors, Map<String, Integer> namesakes) {
        this.namesakes = namesakes;
        this.accessors = accessors;
        this.image = pointers.image();
        this.pointers = pointers;
    }

    /** Empty if the descriptor is of no type or protocol. */
    Optional<SwiftName> of(long descriptor) {
        return Optional.ofNullable(scope(descriptor).name());
    }

    boolean isOpaqueType(long descriptor) {
        return (image.u32(descriptor) & KIND_MASK) == OPAQUE_TYPE;
    }

    /** The protocols that mangled names have so far shown to be Objective-C's. */
    Set<SwiftName> objcProtocols() {
        return objcProtocols;
    }

    /** The type whose mangled name the relative pointer at this address leads to; empty if the pointer is null. */
    Optional<SwiftType> typeAt(long pointer) {
        OptionalLong name = pointers.followRelative(pointer);
        return name.isEmpty() ? Optional.empty() : Optional.of(once(types, name.getAsLong(), this::demangle));
    }

    /** The string that the relative pointer at this address leads to; empty if the pointer is null. */
    String stringAt(long pointer) {
        OptionalLong place = pointers.followRelative(pointer);
        return place.isEmpty() ? "" : image.string(image.offsetOf(place.getAsLong()));
    }

    private Scope scope(long descriptor) {
        return once(scopes, descriptor, this::readScope);
    }

    /** Descriptors and names refer to one another, so in a damaged file reading one may never end. */
    private <T> T once(Map<Long, T> known, long address, LongFunction<T> read) {
        T value = known.get(address);
        if (value == null) {
            if (++nesting > MAX_NESTING) {
                throw new DamageException(
                        "a Swift type is declared inside itself, or more than " + MAX_NESTING + " levels deep");
            }
            value = read.apply(address);
            nesting--;
            known.put(address, value);
        }
        return value;
    }

    private Scope readScope(long descriptor) {
        long flags = image.u32(descriptor);
        int kind = (int) flags & KIND_MASK;
        if (kind == MODULE) {
            String module = requireName(stringAt(descriptor + NAME));
            return new Scope(module.equals("__C_Synthesized") ? SwiftName.IMPORTED : module, List.of(), null, false);
        }
        Scope parent = parentOf(descriptor);
        SwiftName.Kind declared = KINDS.get(kind);
        if (declared == null) {
            List<String> path =
                    kind == EXTENSION && typeAt(descriptor + NAME).orElse(null) instanceof SwiftType.Nominal extended
                            ? extended.name().path()
                            : parent.path();
            return new Scope(parent.module(), path, null, parent.isPrivate() || kind == ANONYMOUS);
        }
        boolean imported = declared != SwiftName.Kind.PROTOCOL && (flags & HAS_IMPORT_INFO) != 0;
        String own = requireName(imported ? importedName(descriptor) : stringAt(descriptor + NAME));
        List<String> path =
                Stream.concat(parent.path().stream(), Stream.of(own)).toList();
        image.entries(path.size());
        // Numbering namesakes in the order of the file gives a type one name in every slice and every copy of a module.
        int namesake = parent.isPrivate() ? namesakes.merge(parent.module() + path, 1, Integer::sum) : 0;
        return new Scope(
                parent.module(), path, new SwiftName(declared, parent.module(), path, namesake), parent.isPrivate());
    }

    private Scope parentOf(long descriptor) {
        return switch (pointers.relativeOrIndirect(descriptor + PARENT)) {
            case Pointee.Address(long parent) -> scope(parent);
            case Pointee.Import(String symbol, var _)
            when describedBy(symbol) instanceof SwiftType.Nominal(SwiftName name, var _) ->
                new Scope(name.module(), name.path(), name, false);
            default -> throw new DamageException("a Swift type is in no module");
        };
    }

    /** More strings follow the name of an imported type. One that starts with N is its name in C, which mangled names use. */
    private String importedName(long descriptor) {
        ByteReader in = image.bytes().from(image.offsetOf(pointers.requireRelative(descriptor + NAME, "a name")));
        String name = in.string();
        String next = in.string();
        image.entries((name.length() + next.length()) / Long.BYTES);
        return next.startsWith("N") ? next.substring(1) : name;
    }

    private static String requireName(String name) {
        if (name.isEmpty()) {
            throw new DamageException("a Swift type or module has no name");
        }
        return name;
    }

    /** A control character starts a symbolic reference, whose four bytes may hold a zero. */
    private SwiftType demangle(long start) {
        ByteReader in = image.bytes().from(image.offsetOf(start));
        long addressOfFile = start - in.at;
        StringBuilder text = new StringBuilder();
        List<Operand> references = new ArrayList<>();
        for (int next = in.u8(); next != 0; next = in.u8()) {
            if (next <= LAST_RELATIVE_REFERENCE) {
                references.add(
                        next == ACCESSOR_REFERENCE
                                ? new Operands.Type(accessors.typeAt(start))
                                : reference(next, addressOfFile + in.at));
                text.append(Demangler.REFERENCE);
                in.skip(Integer.BYTES);
            } else if (next != PADDING) {
                text.append((char) next);
            }
            if (addressOfFile + in.at - start > MAX_LENGTH) {
                throw new DamageException("a Swift type's name is longer than 65,536 bytes, which is the limit");
            }
        }
        image.entries((addressOfFile + in.at - start) / Long.BYTES);
        // The name of an @objc protocol keeps the prefix of a symbol.
        return Demangler.type(
                text.indexOf("$s") == 0 ? text.substring(2) : text.toString(), references, this::noteProtocolInText);
    }

    /** The compiler refers to a protocol by its descriptor. Outside the standard library, only an {@code @objc} one has none. */
    private void noteProtocolInText(SwiftName protocol) {
        if (!protocol.module().equals(SwiftName.STANDARD_LIBRARY) && !protocol.isImported()) {
            objcProtocols.add(protocol);
        }
    }

    private Operand reference(int kind, long pointer) {
        return switch (kind) {
            case DIRECT_REFERENCE -> new Operands.Type(described(pointers.relative(pointer)));
            case INDIRECT_REFERENCE -> new Operands.Type(described(pointers.indirect(pointer)));
            case UNIQUE_SHAPE_REFERENCE -> new Operands.Shape(typeInside(pointer, 4));
            case SHAPE_REFERENCE -> new Operands.Shape(typeInside(pointer, 8));
            case OBJC_PROTOCOL_REFERENCE -> new Operands.Type(objcProtocol(typeInside(pointer, 4)));
            default -> new Operands.Type(Demangler.NOT_UNDERSTOOD);
        };
    }

    /** The type that is named at an offset in the record that a reference leads to. */
    private SwiftType typeInside(long pointer, int offset) {
        return typeAt(pointers.requireRelative(pointer, "the target of a reference") + offset)
                .orElse(Demangler.NOT_UNDERSTOOD);
    }

    private SwiftType objcProtocol(SwiftType named) {
        Optional<SwiftName> protocol = protocolIn(named);
        protocol.ifPresent(objcProtocols::add);
        return protocol.<SwiftType>map(SwiftType.Nominal::of).orElse(Demangler.NOT_UNDERSTOOD);
    }

    /** A protocol is named by itself, or as the existential of it. */
    static Optional<SwiftName> protocolIn(SwiftType named) {
        return switch (named) {
            case SwiftType.Existential any
            when any.protocols().size() == 1 -> Optional.of(any.protocols().getFirst());
            case SwiftType.Nominal nominal
            when nominal.name().kind() == SwiftName.Kind.PROTOCOL -> Optional.of(nominal.name());
            default -> Optional.empty();
        };
    }

    private SwiftType described(Pointee descriptor) {
        return switch (descriptor) {
            case Pointee.Address(long address)
            when isOpaqueType(address) -> new SwiftType.Unnamed("an opaque result type");
            case Pointee.Address(long address) ->
                of(address).<SwiftType>map(SwiftType.Nominal::of).orElse(Demangler.NOT_UNDERSTOOD);
            case Pointee.Import(String symbol, var _) -> describedBy(symbol);
            case Pointee.Null _ -> Demangler.NOT_UNDERSTOOD;
        };
    }

    private SwiftType describedBy(String symbol) {
        return symbols.computeIfAbsent(symbol, Demangler::describedBy);
    }
}
