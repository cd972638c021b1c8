package dev.truesize.layout.swift;

import static dev.truesize.layout.swift.Primitives.WORD;
import static dev.truesize.layout.swift.SwiftShape.MAX_EXTRA_INHABITANTS;
import static java.util.stream.Collectors.toMap;

import dev.truesize.layout.swift.SwiftLayout.LeafKind;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftDeclaration.Storage;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of the system's libraries, which an app uses and does not describe. Those that are {@code @frozen} never change. */
final class SystemTypes {
    private static final SwiftType A = new SwiftType.Parameter(0, 0);
    private static final SwiftType B = new SwiftType.Parameter(0, 1);
    private static final SwiftType INT = struct("Swift.Int");
    private static final SwiftType RAW_POINTER = struct("Swift.UnsafeRawPointer");
    private static final SwiftType FLOAT = struct("CoreGraphics.CGFloat");
    private static final SwiftType CLOSURE = new SwiftType.Function(
            SwiftType.Convention.SWIFT, List.of(), SwiftType.Tuple.VOID, List.of(), SwiftType.Tuple.VOID);
    private static final SwiftType OBJECT = new SwiftType.Builtin("NativeObject");

    private static final Map<SwiftName, SwiftDeclaration> FROZEN = Stream.of(
                    enumOf(
                            "Swift.Optional",
                            payload("some", A),
                            new Member("none", SwiftType.Tuple.VOID, Storage.NO_PAYLOAD)),
                    enumOf("Swift.Result", payload("success", A), payload("failure", B)),
                    enumOf("Swift.Never"),
                    structOf("Swift.Range", let("lowerBound", A), let("upperBound", A)),
                    structOf("Swift.ClosedRange", let("lowerBound", A), let("upperBound", A)),
                    structOf("Swift.PartialRangeFrom", let("lowerBound", A)),
                    structOf("Swift.PartialRangeUpTo", let("upperBound", A)),
                    structOf("Swift.PartialRangeThrough", let("upperBound", A)),
                    structOf("Swift.EmptyCollection"),
                    structOf("Swift.CollectionOfOne", let("_element", A)),
                    structOf("Swift.Repeated", let("count", INT), let("repeatedValue", A)),
                    structOf(
                            "Swift.Slice",
                            let("_startIndex", indexOf(A)),
                            let("_endIndex", indexOf(A)),
                            let("_base", A)),
                    structOf("Swift.IndexingIterator", let("_elements", A), let("_position", indexOf(A))),
                    structOf("Swift.ReversedCollection", let("_base", A)),
                    structOf("Swift.EnumeratedSequence", let("_base", A)),
                    structOf(
                            "Swift.Duration", let("_low", struct("Swift.UInt64")), let("_high", struct("Swift.Int64"))),
                    structOf(
                            "Swift.StaticString",
                            let("_start", INT),
                            let("_count", INT),
                            let("_flags", struct("Swift.UInt8"))),
                    structOf(
                            "Swift.Unmanaged",
                            let("_value", new SwiftType.Unretained(SwiftType.Ownership.UNOWNED_UNSAFE, A))),
                    structOf("Swift.AnyHashable", let("_box", any("Swift._AnyHashableBox"))),
                    typedBuffer("Swift.UnsafeBufferPointer"),
                    typedBuffer("Swift.UnsafeMutableBufferPointer"),
                    rawBuffer("Swift.UnsafeRawBufferPointer"),
                    rawBuffer("Swift.UnsafeMutableRawBufferPointer"),
                    structOf(
                            "Swift.ArraySlice",
                            let("owner", SwiftType.Existential.ANY_OBJECT),
                            let("subscriptBaseAddress", RAW_POINTER),
                            let("startIndex", INT),
                            let("endIndexAndFlags", struct("Swift.UInt"))),
                    structOf(
                            "Foundation.Data",
                            let("_representation", nominal(SwiftName.Kind.ENUM, "Foundation.Data._Representation"))),
                    dataRepresentation(),
                    structOf("SwiftUI.State", let("_value", A), let("_location", optional(OBJECT))),
                    structOf(
                            "SwiftUI.Binding",
                            let("transaction", optional(OBJECT)),
                            let("location", OBJECT),
                            let("_value", A)),
                    structOf(
                            "SwiftUI.ObservedObject",
                            let("_seed", INT),
                            let("wrappedValue", SwiftType.Existential.ANY_OBJECT)),
                    structOf(
                            "SwiftUI.EnvironmentObject",
                            let("_store", optional(SwiftType.Existential.ANY_OBJECT)),
                            let("_seed", INT)),
                    structOf(
                            "SwiftUI.StateObject",
                            let("storage", nominal(SwiftName.Kind.ENUM, "SwiftUI.StateObject.Storage"))),
                    enumOf(
                            "SwiftUI.StateObject.Storage",
                            payload("initially", CLOSURE),
                            payload("object", struct("SwiftUI.ObservedObject"))),
                    structOf(
                            "SwiftUI.Environment",
                            let(
                                    "content",
                                    SwiftType.Nominal.of(
                                            SwiftName.of(SwiftName.Kind.ENUM, "SwiftUI.Environment.Content"), A))),
                    enumOf("SwiftUI.Environment.Content", payload("keyPath", OBJECT), payload("value", A)),
                    structOf(
                            "SwiftUI.EdgeInsets",
                            let("top", FLOAT),
                            let("leading", FLOAT),
                            let("bottom", FLOAT),
                            let("trailing", FLOAT)),
                    structOf("SwiftUI.UnitPoint", let("x", FLOAT), let("y", FLOAT)),
                    structOf("SwiftUI.EmptyView"))
            .collect(toMap(SwiftDeclaration::name, declaration -> declaration));

    /** Sizes as Swift 5.0 had them, from {@code stdlib/toolchain/legacy_layouts} in Swift's repository. */
    private static final Map<String, SwiftShape> RESILIENT = Stream.of(
                    sized(8, 8, 0, """
                        Foundation.Date Foundation.String.Encoding Foundation.CocoaError.Code Foundation.URLError.Code
                        Foundation.JSONEncoder.OutputFormatting Dispatch.DispatchTime Dispatch.DispatchWallTime
                        Dispatch.DispatchWorkItemFlags Dispatch.OS_dispatch_queue.Attributes os.OSSignpostID"""),
                    sized(8, 8, MAX_EXTRA_INHABITANTS, """
                        Foundation.URL Foundation.URLRequest Foundation.URLComponents Foundation.URLQueryItem
                        Foundation.CharacterSet Foundation.DateComponents Foundation.IndexSet Foundation.CocoaError
                        Foundation.POSIXError Foundation.URLError Foundation.PersonNameComponents Dispatch.DispatchData"""),
                    sized(9, 8, MAX_EXTRA_INHABITANTS, "Foundation.Locale Foundation.TimeZone"),
                    sized(
                            16,
                            8,
                            MAX_EXTRA_INHABITANTS,
                            "Foundation.Calendar Foundation.Measurement Foundation.URLResourceValues"),
                    sized(48, 8, MAX_EXTRA_INHABITANTS, "Foundation.Notification"),
                    sized(16, 1, 0, "Foundation.UUID"),
                    sized(16, 8, 0, "Foundation.DateInterval"),
                    sized(17, 8, 252, "Foundation.IndexPath"),
                    sized(9, 8, 251, "Dispatch.DispatchTimeInterval"),
                    sized(16, 8, 250, "Dispatch.DispatchQoS"))
            .flatMap(entries -> entries)
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Set<String> CLASS_BOUND = Set.of(
            "Swift.Actor",
            "Swift.AnyActor",
            "Swift.Executor",
            "Swift.SerialExecutor",
            "Swift.TaskExecutor",
            "Distributed.DistributedActor",
            "Combine.ObservableObject");

    /** Protocols that exist only for the compiler, and have no witness table. */
    private static final Set<String> MARKERS = Set.of(
            "Swift.Sendable", "Swift.SendableMetatype", "Swift.Copyable", "Swift.Escapable", "Swift.BitwiseCopyable");

    private static final Set<String> FOR_ANY_TYPE = Set.of(
            "Combine.Cancellable",
            "Combine.Publisher",
            "Combine.Subscription",
            "Foundation.LocalizedError",
            "Foundation.CustomNSError",
            "SwiftUI.View");

    private static final Pattern SIMD = Pattern.compile("Swift\\.SIMD(2|3|4|8|16|32|64)");

    private final Primitives primitives;
    private final Target target;

    SystemTypes(Primitives primitives, Target target) {
        this.primitives = primitives;
        this.target = target;
    }

    static Optional<SwiftDeclaration> frozen(SwiftName name) {
        return Optional.ofNullable(FROZEN.get(name));
    }

    /** Empty for a protocol that is not known here. */
    static Optional<Set<Trait>> traitsOfProtocol(SwiftName name) {
        if (name.isImported()) {
            return Optional.of(Set.of(Trait.OBJC_PROTOCOL));
        }
        if (CLASS_BOUND.contains(name.qualified())) {
            return Optional.of(Set.of(Trait.CLASS_BOUND));
        }
        return name.module().equals(SwiftName.STANDARD_LIBRARY) || FOR_ANY_TYPE.contains(name.qualified())
                ? Optional.of(Set.of())
                : Optional.empty();
    }

    static boolean isMarker(SwiftName protocol) {
        return MARKERS.contains(protocol.qualified());
    }

    static Optional<SwiftType> associatedType(SwiftType.Nominal base, String name) {
        return Optional.ofNullable(
                switch (base.name().qualified() + "." + name) {
                    case "Swift.Array.Index", "Swift.ArraySlice.Index", "Swift.ContiguousArray.Index" -> INT;
                    case "Swift.String.Index", "Swift.Substring.Index" -> struct("Swift.String.Index");
                    case "Swift.Array.Element", "Swift.ArraySlice.Element", "Swift.Set.Element" -> A.in(base);
                    default -> null;
                });
    }

    /** A struct whose inside is not shown. {@code layouts} gives those of its generic arguments. */
    Optional<SwiftLayout> leaf(SwiftType.Nominal type, Function<SwiftType, SwiftLayout> layouts) {
        String name = type.name().qualified();
        return Optional.ofNullable(
                switch (name) {
                    case "Swift.Bool" -> Primitives.bool(type);
                    // A BOOL is a signed char on an Intel Mac, and a bool in its simulators.
                    case "ObjectiveC.ObjCBool" -> target.arch().isIntel() ? null : Primitives.bool(type);
                    case "Swift.Int8" -> Primitives.number(type, LeafKind.SIGNED, 1);
                    case "Swift.Int16" -> Primitives.number(type, LeafKind.SIGNED, 2);
                    case "Swift.Int32" -> Primitives.number(type, LeafKind.SIGNED, 4);
                    case "Swift.Int", "Swift.Int64" -> Primitives.number(type, LeafKind.SIGNED, 8);
                    case "Swift.Int128" -> Primitives.number(type, LeafKind.SIGNED, 16);
                    case "Swift.UInt8", "Darwin.DarwinBoolean" -> Primitives.number(type, LeafKind.UNSIGNED, 1);
                    case "Swift.UInt16" -> Primitives.number(type, LeafKind.UNSIGNED, 2);
                    case "Swift.UInt32", "Swift.Unicode.Scalar" -> Primitives.number(type, LeafKind.UNSIGNED, 4);
                    case "Swift.UInt", "Swift.UInt64", "Swift.String.Index" ->
                        Primitives.number(type, LeafKind.UNSIGNED, 8);
                    case "Swift.UInt128" -> Primitives.number(type, LeafKind.UNSIGNED, 16);
                    case "Swift.Float16" -> Primitives.number(type, LeafKind.FLOATING, 2);
                    case "Swift.Float" -> Primitives.number(type, LeafKind.FLOATING, 4);
                    case "Swift.Double", "CoreGraphics.CGFloat", "CoreFoundation.CGFloat" ->
                        Primitives.number(type, LeafKind.FLOATING, 8);
                    case "Swift.String",
                            "Swift.Character",
                            "Swift.String.UTF8View",
                            "Swift.String.UTF16View",
                            "Swift.String.UnicodeScalarView" -> Primitives.words(type, LeafKind.STRING, 2, WORD);
                    case "Swift.Substring",
                            "Swift.Substring.UTF8View",
                            "Swift.Substring.UTF16View",
                            "Swift.Substring.UnicodeScalarView" -> Primitives.words(type, LeafKind.OTHER, 4, 3 * WORD);
                    case "Swift.String.Iterator" -> Primitives.words(type, LeafKind.OTHER, 4, WORD);
                    case "Swift.Array",
                            "Swift.Dictionary",
                            "Swift.Set",
                            "Swift.KeyValuePairs",
                            "Swift.Dictionary.Keys",
                            "Swift.Dictionary.Values" -> Primitives.words(type, LeafKind.COLLECTION, 1, 0);
                    case "Swift.ContiguousArray",
                            "Swift.AnySequence",
                            "Swift.AnyIterator",
                            "Swift.AnyCollection",
                            "Swift.AnyBidirectionalCollection",
                            "Swift.AnyRandomAccessCollection",
                            "Swift.Task",
                            "os.OSAllocatedUnfairLock",
                            "SwiftUI.Color",
                            "SwiftUI.Font",
                            "SwiftUI.Image",
                            "SwiftUI.AnyView" -> primitives.reference(type);
                    case "Swift.UnsafePointer",
                            "Swift.UnsafeMutablePointer",
                            "Swift.UnsafeRawPointer",
                            "Swift.UnsafeMutableRawPointer",
                            "Swift.AutoreleasingUnsafeMutablePointer",
                            "Swift.OpaquePointer",
                            "Swift.ObjectIdentifier",
                            "ObjectiveC.Selector" -> Primitives.pointer(type);
                    default -> SIMD.matcher(name).matches() ? vector(type, layouts.apply(A.in(type))) : resilient(type);
                });
    }

    /** A vector of three has the room of four. */
    private static SwiftLayout vector(SwiftType.Nominal type, SwiftLayout scalar) {
        long lanes = Long.parseLong(type.name().inModule().substring("SIMD".length()));
        return scalar.isSized() && Long.bitCount(scalar.shape().size()) == 1
                ? Primitives.number(
                        type,
                        LeafKind.OTHER,
                        Sizes.powerOfTwoAtLeast(lanes) * scalar.shape().size())
                : SwiftLayout.unknown(type, Doubt.Kind.GENERIC, SwiftSyntax.spell(scalar.type()));
    }

    private static @Nullable SwiftLayout resilient(SwiftType.Nominal type) {
        SwiftShape shape = RESILIENT.get(type.name().qualified());
        return shape == null
                ? null
                : SwiftLayout.leaf(type, LeafKind.OTHER, shape, 0)
                        .doubting(new Doubt(Doubt.Kind.RESILIENT, type.name().qualified()));
    }

    private static Stream<Map.Entry<String, SwiftShape>> sized(long size, long align, long inhabitants, String names) {
        SwiftShape shape =
                SwiftShape.plain(size, align).withExtraInhabitants(inhabitants).asAddressOnly();
        return Stream.of(names.split("\\s+")).map(name -> Map.entry(name, shape));
    }

    /** Up to 14 bytes and their count, a short range of a buffer, or a long one. */
    private static SwiftDeclaration dataRepresentation() {
        SwiftType int32 = struct("Swift.Int32");
        return SwiftDeclaration.of(
                SwiftName.of(SwiftName.Kind.ENUM, "Foundation.Data._Representation"),
                "",
                Set.of(),
                List.of(
                        payload("inline", tuple(Collections.nCopies(15, struct("Swift.UInt8")))),
                        payload("slice", tuple(List.of(int32, int32, OBJECT))),
                        payload("large", tuple(List.of(OBJECT, OBJECT))),
                        new Member("empty", SwiftType.Tuple.VOID, Storage.NO_PAYLOAD)));
    }

    private static SwiftDeclaration typedBuffer(String name) {
        return structOf(name, let("_position", optional(RAW_POINTER)), let("count", INT));
    }

    private static SwiftDeclaration rawBuffer(String name) {
        SwiftType pointer = optional(RAW_POINTER);
        return structOf(name, let("_position", pointer), let("_end", pointer));
    }

    private static SwiftDeclaration structOf(String name, Member... properties) {
        return SwiftDeclaration.of(SwiftName.of(SwiftName.Kind.STRUCT, name), "", Set.of(), List.of(properties));
    }

    private static SwiftDeclaration enumOf(String name, Member... cases) {
        return SwiftDeclaration.of(
                SwiftName.of(SwiftName.Kind.ENUM, name), "", Set.of(Trait.OPEN_PAYLOADS), List.of(cases));
    }

    private static Member let(String name, SwiftType type) {
        return new Member(name, type, Storage.CONSTANT);
    }

    private static Member payload(String name, SwiftType type) {
        return new Member(name, type, Storage.PAYLOAD);
    }

    private static SwiftType tuple(List<SwiftType> types) {
        return new SwiftType.Tuple(
                types.stream().map(type -> new SwiftType.Element(null, type)).toList());
    }

    private static SwiftType optional(SwiftType wrapped) {
        return SwiftType.Nominal.of(SwiftType.OPTIONAL, wrapped);
    }

    private static SwiftType indexOf(SwiftType collection) {
        return new SwiftType.Associated(collection, "Index");
    }

    private static SwiftType any(String protocol) {
        return new SwiftType.Existential(
                List.of(SwiftName.of(SwiftName.Kind.PROTOCOL, protocol)), null, false, List.of());
    }

    private static SwiftType struct(String name) {
        return nominal(SwiftName.Kind.STRUCT, name);
    }

    private static SwiftType nominal(SwiftName.Kind kind, String name) {
        return SwiftType.Nominal.of(SwiftName.of(kind, name));
    }
}
