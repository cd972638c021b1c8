package dev.truesize.layout.swift;

import static dev.truesize.layout.swift.Primitives.WORD;
import static dev.truesize.layout.swift.SwiftShape.MAX_EXTRA_INHABITANTS;
import static java.util.stream.Collectors.toMap;

import dev.truesize.layout.swift.SwiftLayout.LeafKind;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.target.Target;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of the system's libraries, which an app uses and does not describe. {@link FrozenTypes} has those whose inside is shown. */
final class SystemTypes {
    private static final SwiftType A = new SwiftType.Parameter(0, 0);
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
            "Swift.SchedulingExecutor",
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
                            "Swift.ManagedBufferPointer",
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
}
