package dev.truesize.layout.swift;

import static java.util.stream.Collectors.toMap;

import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftDeclaration.Storage;
import dev.truesize.model.swift.SwiftDeclaration.Trait;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The declarations of the system's {@code @frozen} structs and enums, whose stored properties never change. */
final class FrozenTypes {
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
                    structOf(
                            "Swift.UnsafeContinuation", let("context", new SwiftType.Builtin("RawUnsafeContinuation"))),
                    structOf("Swift.UnownedJob", let("context", new SwiftType.Builtin("Job"))),
                    structOf("Swift.UnownedSerialExecutor", let("executor", new SwiftType.Builtin("Executor"))),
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
                    structOf(
                            "SwiftUI.FocusState",
                            let("value", A),
                            let("location", optional(OBJECT)),
                            let("resetValue", A)),
                    structOf(
                            "SwiftUI.FocusState.Binding",
                            let(
                                    "_binding",
                                    SwiftType.Nominal.of(SwiftName.of(SwiftName.Kind.STRUCT, "SwiftUI.Binding"), A))),
                    structOf("SwiftUI.Namespace", let("id", INT)),
                    structOf("SwiftUI.HorizontalAlignment", let("key", struct("Swift.UInt"))),
                    structOf("SwiftUI.VerticalAlignment", let("key", struct("Swift.UInt"))),
                    structOf(
                            "SwiftUI.Alignment",
                            let("horizontal", struct("SwiftUI.HorizontalAlignment")),
                            let("vertical", struct("SwiftUI.VerticalAlignment"))),
                    structOf(
                            "SwiftUI.Text",
                            let("storage", nominal(SwiftName.Kind.ENUM, "SwiftUI.Text.Storage")),
                            let(
                                    "modifiers",
                                    SwiftType.Nominal.of(
                                            SwiftName.of(SwiftName.Kind.STRUCT, "Swift.Array"),
                                            nominal(SwiftName.Kind.ENUM, "SwiftUI.Text.Modifier")))),
                    enumOf(
                            "SwiftUI.Text.Storage",
                            payload("verbatim", struct("Swift.String")),
                            payload("anyTextStorage", OBJECT)),
                    structOf("SwiftUI.EmptyView"))
            .collect(toMap(SwiftDeclaration::name, declaration -> declaration));

    private FrozenTypes() {}

    static Optional<SwiftDeclaration> named(SwiftName name) {
        return Optional.ofNullable(FROZEN.get(name));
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
