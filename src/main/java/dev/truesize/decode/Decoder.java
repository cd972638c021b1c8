package dev.truesize.decode;

import static dev.truesize.model.Sizes.bits;
import static java.util.stream.Collectors.joining;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.swift.SwiftFields;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads each member of a record or an object out of a dump. */
public final class Decoder {
    private static final int MAX_VALUES = 200_000;

    private final Layouts layouts;
    private final SwiftFields swiftFields;
    private final Dump dump;
    private final List<Decoded.Value> values = new ArrayList<>();

    private Decoder(Layouts layouts, SwiftFields swiftFields, Dump dump) {
        this.swiftFields = swiftFields;
        this.layouts = layouts;
        this.dump = dump;
    }

    /** Decodes a dump as the one type of the one target that is predicted. */
    public static Decoded decode(List<Prediction> predictions, Dump dump) {
        if (predictions.size() > 1) {
            throw new InputException("a dump comes from one machine; name its --target: "
                    + predictions.stream().map(one -> one.target().name()).collect(joining(" or ")));
        }
        List<LaidOutType> types = predictions.getFirst().types();
        if (types.size() != 1) {
            throw new InputException(
                    types.isEmpty()
                            ? "no struct, union or class is defined here; --type also reaches included headers"
                            : "choose one type with --type: "
                                    + Words.some(
                                            types.stream()
                                                    .map(LaidOutType::name)
                                                    .toList(),
                                            12));
        }
        LaidOutType type = types.getFirst();
        type.requireExact();
        Decoder decoder = new Decoder(
                type.layouts(), type instanceof LaidOutSwiftType swift ? swift.fields() : new SwiftFields(), dump);
        long size =
                switch (type) {
                    case LaidOutRecord _ -> {
                        decoder.parts("", type.walk(Part.Reach.TAGLESS), 0);
                        yield type.size();
                    }
                    case LaidOutObjCClass objc -> {
                        decoder.object(objc);
                        yield objc.layout().size();
                    }
                    case LaidOutSwiftType swift -> {
                        decoder.swiftType(swift);
                        yield swift.usedSize();
                    }
                };
        return new Decoded(type.name(), type.target(), dump, size, decoder.values);
    }

    private void object(LaidOutObjCClass type) {
        if (!type.isSized()) {
            throw type.layout().unsized();
        }
        long word = isa();
        type.lineage().stream()
                .flatMap(owner -> owner.members().stream())
                .filter(ivar -> ivar.bitOffset() >= word && !ivar.field().isFiller())
                .forEach(ivar -> member("", ivar));
    }

    /** Returns the bits that it takes. */
    private long isa() {
        long word = bits(layouts.target().pointerSize());
        add(
                "isa",
                "Class",
                0,
                word,
                false,
                () -> IsaWord.describe(dump.read(0, word).longValue(), layouts.target()));
        return word;
    }

    private void swiftType(LaidOutSwiftType type) {
        switch (type.layout().form()) {
            case SwiftLayout.Instance instance
            when instance.unsizedAncestor() != null ->
                throw ObjCClassLayout.unsized(type.location(), type.name(), instance.unsizedAncestor());
            case SwiftLayout.Instance _ -> swiftObject(type);
            case SwiftLayout.Aggregate _ when !type.members().isEmpty() -> parts("", type.walk(Part.Reach.TAGLESS), 0);
            default -> {
                long size = bits(type.usedSize());
                add(
                        "self",
                        SwiftSyntax.spell(type.layout().type()),
                        0,
                        size,
                        false,
                        () -> swiftValue(type.layout(), 0, size));
            }
        }
    }

    private void swiftObject(LaidOutSwiftType type) {
        long word = isa();
        if (type.foreignAncestor().isEmpty()) {
            value("(reference counts)", CType.Pointer.PLAIN, "", word);
        }
        for (SwiftLayout owner : type.lineage()) {
            long slide = ((SwiftLayout.Instance) owner.form()).slide();
            owner.properties().forEach(property -> member("", swiftFields.place(property, slide)));
        }
    }

    private String swiftValue(SwiftLayout layout, long at, long size) {
        return new SwiftValues(layouts.target()).of(layout, dump.read(at, size));
    }

    private void parts(String prefix, List<Part> parts, long at) {
        for (Part part : parts) {
            switch (part) {
                case Part.Member member
                when member.field().name() != null ->
                    member(prefix + member.prefix(), member.placed().movedBy(at));
                case Part.Member _, Part.Base _ -> parts(prefix, part.parts(Part.Reach.EVERY_RECORD), at);
                case Part.Hidden hidden -> {
                    long size = hidden.placed().size();
                    value(
                            prefix + "(" + hidden.placed().kind().label() + ")",
                            hidden.placed().kind().isPointer() ? CType.Pointer.PLAIN : new CType.Opaque("", size, 1),
                            "",
                            at + part.bitOffset());
                }
            }
        }
    }

    private void member(String prefix, FieldLayout placed) {
        Field field = placed.field();
        if (field.isBitField()) {
            add(
                    prefix + field.label(),
                    field.typeName(),
                    placed.bitOffset(),
                    placed.bitSize(),
                    true,
                    () -> leaf(field.type(), placed.bitOffset(), placed.bitSize()));
        } else {
            value(prefix + field.label(), field.type(), field.typeName(), placed.bitOffset());
        }
    }

    private void value(String path, CType type, String typeName, long at) {
        long size = bits(layouts.shapeOf(type).size());
        switch (type.unaliased()) {
            case CType _ when size == 0 -> {}
            case RecordType record when layouts.of(record).usedBitEnd() == 0 -> {}
            case CType _ when !dump.covers(at, Byte.SIZE) -> add(path, typeName, at, size, false, () -> "");
            case RecordType record -> parts(path + ".", Part.of(layouts.of(record), layouts), at);
            case CType.Atomic atomic -> value(path, atomic.value(), typeName, at);
            case CType.ArrayOf array
            when size == bits(array.length())
                    && array.element().unaliased() instanceof Scalar
                    && dump.covers(at, size) ->
                add(path, typeName, at, size, false, () -> Values.ofBytes(dump.slice(at / Byte.SIZE, array.length())));
            case CType.ArrayOf array -> elements(path, array.element(), array.length(), at);
            case CType.Complex complex -> elements(path, complex.part(), 2, at);
            case CType.Vector vector
            when vector.element() != Scalar.BOOL -> elements(path, vector.element(), vector.lanes(), at);
            default -> add(path, typeName, at, size, false, () -> leaf(type, at, size));
        }
    }

    /** Elements past the end of the dump share one line. */
    private void elements(String path, CType element, long count, long start) {
        long stride = bits(layouts.shapeOf(element).size());
        for (long i = 0; i < count; i++) {
            long at = start + i * stride;
            if (!dump.covers(at, Byte.SIZE)) {
                add(
                        path + "[" + i + (i == count - 1 ? "]" : "...]"),
                        CSyntax.spell(element),
                        at,
                        (count - i) * stride,
                        false,
                        () -> "");
                return;
            }
            value(path + "[" + i + "]", element, CSyntax.spell(element), at);
        }
    }

    private String leaf(CType type, long at, long size) {
        Optional<SwiftLayout> ofSwift = swiftFields.behind(type);
        if (ofSwift.isPresent()) {
            return swiftValue(ofSwift.get(), at, size);
        }
        return type.unaliased() instanceof CType.Opaque
                ? Values.ofBytes(dump.slice(at / Byte.SIZE, size / Byte.SIZE))
                : Values.of(type, dump.read(at, size), Math.toIntExact(size), layouts.target());
    }

    private void add(String path, String typeName, long at, long size, boolean bitField, Supplier<String> text) {
        if (values.size() == MAX_VALUES) {
            throw new InputException("the dump holds more than " + MAX_VALUES + " values, which is the limit");
        }
        values.add(new Decoded.Value(path, typeName, at, size, bitField, dump.covers(at, size) ? text.get() : null));
    }
}
