package dev.truesize.layout.cpp;

import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Abi;
import dev.truesize.target.Quirk;
import dev.truesize.target.Shape;
import java.util.IdentityHashMap;
import java.util.stream.LongStream;

/** Lays out C++ classes by the target's ABI, and answers what only C++ asks about a record. */
public final class CppLayouts implements TypeLayouts {
    private final TypeLayouts types;
    private final IdentityHashMap<RecordType, ClassTraits> knownTraits = new IdentityHashMap<>();
    private final Overriding overriding = new Overriding();

    public CppLayouts(TypeLayouts types) {
        this.types = types;
    }

    public RecordLayout layOut(RecordType record) {
        return target().usesMicrosoftLayout() ? MicrosoftClassLayout.of(record, this) : ItaniumLayout.of(record, this);
    }

    /** The class with its bases placed, and no member yet. */
    public Placer placerFor(RecordType record) {
        return target().usesMicrosoftLayout()
                ? new MicrosoftClassLayout(record, this)
                : new ItaniumLayout(record, this);
    }

    @Override
    public Abi abi() {
        return types.abi();
    }

    @Override
    public RecordLayout of(RecordType record) {
        return types.of(record);
    }

    @Override
    public Shape shapeOf(CType type) {
        return types.shapeOf(type);
    }

    @Override
    public long preferredAlign(CType type) {
        return types.preferredAlign(type);
    }

    ClassTraits traitsOf(RecordType record) {
        ClassTraits traits = knownTraits.get(record);
        if (traits == null) {
            traits = ClassTraits.of(record, this);
            knownTraits.put(record, traits);
        }
        return traits;
    }

    Overriding overriding() {
        return overriding;
    }

    /** Whether a class has virtual functions or virtual bases, and so a table pointer. */
    public boolean isDynamic(RecordType record) {
        return traitsOf(record).polymorphic()
                || !record.asClass().virtualBases().isEmpty();
    }

    /** Whether the ABI counts a class as plain old data, whose tail padding nothing else may use. */
    public boolean isPod(RecordType record) {
        return traitsOf(record).keepsTailPadding(abi());
    }

    boolean takesNoRoom(Field field) {
        return field.sharesAddress()
                && field.type().unaliased() instanceof RecordType record
                && traitsOf(record).empty();
    }

    /** The bytes that a member keeps others out of. */
    public long roomOf(Field field) {
        if (field.sharesAddress() && field.type().unaliased() instanceof RecordType record) {
            ClassLayout layout = of(record).ofClass();
            return takesNoRoom(field)
                    ? 0
                    : abi().has(Quirk.OVERLAPPING_MEMBER_KEEPS_EMPTY_PARTS) && !isPod(record)
                            ? roomWithEmptyParts(of(record))
                            : Math.max(layout.dataSize(), layout.baseSize());
        }
        return shapeOf(field.type()).size();
    }

    /** Up to the last bit of data, or the end of the last empty member or base. */
    private long roomWithEmptyParts(RecordLayout layout) {
        LongStream ofBases = layout.ofClass().bases().stream()
                .filter(base -> traitsOf(base.type()).empty())
                .mapToLong(base -> base.offset() + roomOfEmpty(base));
        LongStream ofMembers = layout.fields().stream()
                .filter(FieldLayout::takesNoRoom)
                .mapToLong(placed ->
                        placed.byteOffset() + shapeOf(placed.field().type()).size());
        return LongStream.concat(ofBases, ofMembers).reduce(bytesFor(layout.usedBitEnd()), Math::max);
    }

    /** An empty virtual base counts only as far as its own parts reach. */
    private long roomOfEmpty(BaseLayout base) {
        RecordLayout layout = of(base.type());
        return !base.virtual()
                ? layout.size()
                : isPod(base.type()) ? 0 : layout.ofClass().baseSize();
    }
}
