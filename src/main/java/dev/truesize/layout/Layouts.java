package dev.truesize.layout;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.c.GccI386;
import dev.truesize.layout.c.MicrosoftLayout;
import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.cpp.CppLayouts;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.target.Abi;
import dev.truesize.target.Arch;
import dev.truesize.target.Quirk;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out types for one ABI, each record once. Not thread-safe. */
public final class Layouts implements TypeLayouts {
    private final Abi abi;
    private final Target target;
    private final IdentityHashMap<RecordType, RecordLayout> known = new IdentityHashMap<>();

    private final @Nullable GccI386 gccI386;
    private final CppLayouts cpp = new CppLayouts(this);
    private final Padding padding = new Padding(this);
    private final IdentityHashMap<RecordType, Basis> knownBasis = new IdentityHashMap<>();
    private final Map<Part.Reach, IdentityHashMap<RecordType, Long>> knownParts = new EnumMap<>(Part.Reach.class);

    public Layouts(Abi abi) {
        this.abi = abi;
        this.target = abi.target();
        this.gccI386 =
                abi.has(Quirk.CAPS_MEMBERS_BY_MACHINE_MODE) && target.arch() == Arch.I386 ? new GccI386(this) : null;
    }

    @Override
    public Abi abi() {
        return abi;
    }

    /** Lays out a declared record, naming its file and line if it is too large. */
    public RecordLayout of(NamedRecord declared) {
        try {
            return of(declared.record());
        } catch (InputException tooLarge) {
            throw new InputException(declared.location() + ": " + tooLarge.getMessage(), tooLarge);
        }
    }

    @Override
    public RecordLayout of(RecordType record) {
        RecordLayout layout = known.get(record);
        if (layout == null) {
            layout = ofCandidate(record);
            known.put(record, layout);
        }
        return layout;
    }

    /** Lays out a record without remembering it, for a search that tries many. */
    public RecordLayout ofCandidate(RecordType record) {
        try {
            RecordLayout layout = layOut(record);
            if (layout.size() > target.maxObjectSize()) {
                throw new ArithmeticException();
            }
            return layout;
        } catch (ArithmeticException overflow) {
            throw new InputException(
                    "%s is too large: the limit on %s is %s bytes"
                            .formatted(CSyntax.spell(record), target, target.maxObjectSize()),
                    overflow);
        }
    }

    private RecordLayout layOut(RecordType record) {
        if (record.stored() != null) {
            return StoredLayout.of(record, record.stored(), this);
        }
        if (record.cpp() != null) {
            return cpp.layOut(record);
        }
        return target.usesMicrosoftLayout()
                ? new MicrosoftLayout(record, this).layOut()
                : SystemVLayout.after(0, record, this).layOut();
    }

    /** A struct with the attributes and bases of {@code record}, and no member yet. */
    Placer placerFor(RecordType record) {
        if (record.cpp() != null) {
            return cpp.placerFor(record);
        }
        return target.usesMicrosoftLayout() ? new MicrosoftLayout(record, this) : SystemVLayout.after(0, record, this);
    }

    public CppLayouts cpp() {
        return cpp;
    }

    @Override
    public Shape shapeOf(CType type) {
        return switch (type) {
            case Scalar scalar -> abi.shapeOf(scalar);
            case CType.Pointer pointer -> Shape.natural(pointer == CType.Pointer.NARROW ? 4 : target.pointerSize());
            case CType.MemberPointer pointer -> memberPointerShape(pointer);
            case CType.Alias alias ->
                realigned(shapeOf(alias.target()), abi.askedAlignment(alias.aligned(), alias.lastAligned()));

            case CType.EnumType enumeration ->
                realigned(
                        shapeOf(enumeration.underlying().unaliased()),
                        abi.has(Quirk.IGNORES_ALIGNED_ON_ENUM) ? CType.NATURAL : enumeration.aligned());
            case RecordType record -> {
                RecordLayout layout = of(record);
                yield asMember(record, new Shape(layout.size(), layout.align()));
            }
            case CType.ArrayOf array -> {
                Shape element = shapeOf(array.element());

                long align =
                        abi.has(Quirk.ALIGNS_ATOMIC_ARRAY_AS_PLAIN) && array.innermost() instanceof CType.Atomic atomic
                                ? preferredAlign(atomic.value())
                                : element.align();
                yield new Shape(alignUp(Math.multiplyExact(element.size(), array.length()), align), align);
            }
            case CType.Complex complex -> {
                Shape part = abi.shapeOf(complex.part());
                yield new Shape(2 * part.size(), part.align());
            }
            case CType.BitInt integer -> {
                long bytes = bytesFor(integer.width());
                long align = Math.min(Sizes.powerOfTwoAtLeast(bytes), abi.maxBitIntAlign());
                yield new Shape(alignUp(bytes, align), align);
            }
            case CType.Vector vector -> asMember(vector, vectorShape(vector));
            case CType.Atomic atomic -> atomicShape(atomic.value());
            case CType.Opaque opaque -> new Shape(opaque.size(), opaque.align());
        };
    }

    @Override
    public long preferredAlign(CType type) {
        return switch (type) {
            case CType.Alias alias when alias.aligned() == CType.NATURAL -> preferredAlign(alias.target());
            case CType.ArrayOf array
            when !(array.innermost() instanceof CType.Atomic) -> preferredAlign(array.element());
            case CType.EnumType enumeration ->
                preferredAlign(enumeration.underlying().unaliased());
            case CType.Complex complex -> preferredAlign(complex.part());
            case CType.Vector vector -> vectorShape(vector).align();
            case RecordType record -> of(record).align();
            case Scalar scalar when abi.shapeOf(scalar).size() == Long.BYTES -> Long.BYTES;
            default -> shapeOf(type).align();
        };
    }

    private Shape asMember(CType type, Shape own) {
        return gccI386 == null ? own : gccI386.asMember(type, own);
    }

    /** Whether the model alone gives a type's figures, at every depth. */
    public Basis basisOf(CType type) {
        if (!(type.innermost() instanceof RecordType record)) {
            return type.innermost() instanceof CType.Opaque ? Basis.COMPILER : Basis.MODEL;
        }
        Basis basis = knownBasis.get(record);
        if (basis == null) {
            basis = record.stored() == null ? Basis.MODEL : Basis.COMPILER;
            for (Field field : record.fields()) {
                basis = basis == Basis.MODEL ? basisOf(field.type()) : basis;
            }
            for (CppClass.Base base : record.asClass().bases()) {
                basis = basis == Basis.MODEL ? basisOf(base.type()) : basis;
            }
            knownBasis.put(record, basis);
        }
        return basis;
    }

    /** The members that C can name, those of anonymous members included, at offsets from the start of the record. */
    public List<FieldLayout> namedMembers(RecordLayout layout) {
        List<FieldLayout> members = new ArrayList<>();
        addNamed(Part.of(layout, this), members);
        return members;
    }

    private static void addNamed(List<Part> parts, List<FieldLayout> members) {
        for (Part part : parts) {
            if (part instanceof Part.Member member && member.field().name() != null) {
                members.add(member.placed());
            } else {
                addNamed(part.parts(Part.Reach.TAGLESS), members);
            }
        }
    }

    /** How many parts a walk from these would meet, without making the walk. Counting stops past {@link Part#MAX_COUNT}. */
    long countParts(List<Part> parts, Part.Reach reach) {
        long count = 0;
        for (Part part : parts) {
            count += switch (part) {
                case Part.Member member -> 1 + countInside(Part.Member.recordInside(member.field(), reach), reach);
                case Part.Base base ->
                    1
                            + countInside(
                                    reach == Part.Reach.TAGLESS
                                            ? null
                                            : base.placed().type(),
                                    reach);
                case Part.Hidden _ -> 0;
            };
        }
        return Math.min(count, Part.MAX_COUNT + 1L);
    }

    private long countInside(@Nullable RecordType record, Part.Reach reach) {
        if (record == null) {
            return 0;
        }
        IdentityHashMap<RecordType, Long> counts = knownParts.computeIfAbsent(reach, _ -> new IdentityHashMap<>());
        Long count = counts.get(record);
        if (count == null) {
            count = countParts(Part.of(of(record), this), reach);
            counts.put(record, count);
        }
        return count;
    }

    /** The bits of a type that hold no data, at any depth. A union counts its fullest member. */
    public long paddingBits(CType type) {
        return padding.bitsIn(type);
    }

    /** Itanium's member pointer is an offset, or a function and an adjustment. Microsoft's grows by an int with each kind of inheritance. */
    private Shape memberPointerShape(CType.MemberPointer pointer) {
        long word = target.pointerSize();
        if (!target.usesMicrosoftLayout()) {
            return new Shape(pointer.toFunction() ? 2 * word : word, word);
        }
        long ints =
                switch (pointer.ofClass()) {
                    case SINGLE -> pointer.toFunction() ? 0 : 1;
                    case MULTIPLE -> 1;
                    case VIRTUAL -> 2;
                    case UNKNOWN -> 3;
                };
        long size = (pointer.toFunction() ? word : 0) + ints * Integer.BYTES;
        if (word == Integer.BYTES) {
            return new Shape(size, size > word ? Long.BYTES : word);
        }
        return pointer.toFunction() ? new Shape(alignUp(size, word), word) : new Shape(size, Integer.BYTES);
    }

    private static Shape realigned(Shape shape, long aligned) {
        return aligned == CType.NATURAL ? shape : new Shape(shape.size(), aligned);
    }

    /** A vector is padded to a power of two, and a vector of {@code _Bool} takes one bit per lane. */
    private Shape vectorShape(CType.Vector vector) {
        long bytes = vector.element() == Scalar.BOOL
                ? bytesFor(vector.lanes())
                : Math.multiplyExact(abi.shapeOf(vector.element()).size(), vector.lanes());
        long size = Sizes.powerOfTwoAtLeast(bytes);
        return new Shape(size, Math.min(size, abi.maxVectorAlign()));
    }

    /** A value small enough to be lock-free is padded to a power of two, and aligned to that size. */
    private Shape atomicShape(CType type) {
        Shape value = shapeOf(type);
        if (abi.has(Quirk.NEVER_PADS_ATOMIC)) {
            boolean lockFree = value.size() <= 16 && Long.bitCount(value.size()) == 1;
            return new Shape(
                    value.size(),
                    Math.max(
                            preferredAlign(type),
                            lockFree ? Math.min(value.size(), target.arch().biggestAlign()) : 1));
        }
        if (value.size() == 0) {
            return new Shape(1, value.align());
        }
        return value.size() <= abi.maxAtomicSize() ? Shape.natural(Sizes.powerOfTwoAtLeast(value.size())) : value;
    }
}
