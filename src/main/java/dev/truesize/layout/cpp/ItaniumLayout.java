package dev.truesize.layout.cpp;

import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.target.Abi;
import dev.truesize.target.Quirk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The Itanium C++ ABI, which every target but Microsoft's follows: a vtable pointer or the primary base, the other bases,
 * the members by C's rules, and last the virtual bases. CppLayoutTest proves each rule.
 */
final class ItaniumLayout implements Placer {
    private final RecordType record;
    private final CppLayouts layouts;
    private final Abi abi;
    private final PrimaryBases primaries;

    private List<BaseLayout> bases = List.of();
    private List<HiddenMember> hidden = List.of();
    private EmptyObjects empties;
    private SystemVLayout members;

    /** The end of the data in bases. What lies beyond it is padding or empty, and the next part may go there. */
    private long dataSize;

    /** The end of all parts, empty ones and reusable padding included. */
    private long size;

    /** The end of the members that lend their tail padding, which a virtual base may still use. */
    private long paddedSize;

    private long align;

    ItaniumLayout(RecordType record, CppLayouts layouts) {
        this.record = record;
        this.layouts = layouts;
        this.abi = layouts.abi();
        this.primaries = new PrimaryBases(record, layouts);
        this.empties = new EmptyObjects(layouts);
        this.align = Math.max(1, record.attributes().aligned());
        CppClass.Base primary = primaries.primary();
        if (primary != null) {
            placeBase(primary, BaseLayout.Rule.PRIMARY);
        } else if (layouts.isDynamic(record)) {
            dataSize = layouts.target().pointerSize();
            size = dataSize;
            align = Math.max(align, countsAsPacked(record) ? 1 : underPack(dataSize));
            hidden = List.of(new HiddenMember(HiddenMember.Kind.VTABLE_POINTER, 0, dataSize));
        }
        for (CppClass.Base base : record.asClass().bases()) {
            if (!base.virtual()
                    && (primary == null || primary.virtual() || !primary.type().isSameAs(base.type()))) {
                placeBase(base, BaseLayout.Rule.NEXT_ALIGNED);
            }
        }
        this.members = SystemVLayout.after(dataSize, record, layouts);
    }

    private ItaniumLayout(ItaniumLayout other) {
        record = other.record;
        layouts = other.layouts;
        abi = other.abi;
        primaries = other.primaries;
        bases = other.bases;
        hidden = other.hidden;
        empties = other.empties;
        members = other.members.copy();
        dataSize = other.dataSize;
        size = other.size;
        paddedSize = other.paddedSize;
        align = other.align;
    }

    static RecordLayout of(RecordType record, CppLayouts layouts) {
        ItaniumLayout layout = new ItaniumLayout(record, layouts);
        return layout.finish(record.fields().stream().map(layout::place).toList());
    }

    @Override
    public Placer then(Field field) {
        ItaniumLayout next = new ItaniumLayout(this);
        next.place(field);
        return next;
    }

    @Override
    public long usedBits() {
        return members.usedBits();
    }

    @Override
    public long size() {
        return new ItaniumLayout(this).finish(List.of()).size();
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof ItaniumLayout other
                && members.isNoWorseThan(other.members)
                && Math.max(size, paddedSize)
                        <= Math.max(Math.max(other.size, other.paddedSize), other.members.dataSize());
    }

    /** An empty base lies at 0 if it can. Any other follows the data so far, which may put it in a base's tail padding. */
    private void placeBase(CppClass.Base base, BaseLayout.Rule usual) {
        RecordLayout layout = layouts.of(base.type());
        boolean empty = layouts.traitsOf(base.type()).empty();
        long baseAlign = layout.ofClass().baseAlign();
        long offset = 0;
        BaseLayout.Rule rule = BaseLayout.Rule.EMPTY;
        if (!empty || empties.clashWith(primaries.piecesOf(base, 0))) {
            baseAlign = empty && abi.has(Quirk.NEVER_PACKS_EMPTY_CLASS) ? baseAlign : underPack(baseAlign);
            offset = Sizes.alignUp(dataSize, baseAlign);
            rule = empty ? BaseLayout.Rule.ADDRESS_TAKEN : usual;
            while (empties.clashWith(primaries.piecesOf(base, offset))) {
                offset += abi.has(Quirk.RETRIES_AT_UNPACKED_ALIGNMENT)
                        ? layout.ofClass().baseAlign()
                        : baseAlign;
                rule = BaseLayout.Rule.ADDRESS_TAKEN;
            }
        }
        long taken = empty ? 0 : layout.ofClass().baseSize();
        dataSize = empty ? dataSize : Math.addExact(offset, taken);
        size = Math.max(size, Math.addExact(offset, empty ? layout.size() : taken));
        align = empty && !passesOnAlignment(base.type()) ? align : Math.max(align, baseAlign);

        List<EmptyObjects.Piece> pieces = primaries.piecesOf(base, offset);
        // clang overlooks the virtual bases that a base's last member has in its tail padding.
        empties = empties.plus(pieces, empty ? Long.MAX_VALUE : dataSize);
        List<BaseLayout> all = new ArrayList<>(bases);
        all.add(new BaseLayout(base.type(), base.virtual(), offset, taken, rule));
        pieces.stream()
                .skip(1)
                .forEach(inside -> all.add(new BaseLayout(
                        (RecordType) inside.type(), true, inside.offset(), 0, BaseLayout.Rule.INSIDE_OTHER_BASE)));
        bases = all;
    }

    /** Under [[no_unique_address]] a member is placed as a base is: an empty one at 0, and any other without its tail padding. */
    private FieldLayout place(Field field) {
        if (field.isBitField()
                || !(field.type().innermost() instanceof RecordType
                        || field.type().unaliased() == CType.Pointer.REFERENCE)) {
            return members.place(field);
        }
        boolean empty = layouts.takesNoRoom(field);
        Alignment alignment = empty && abi.has(Quirk.NEVER_PACKS_EMPTY_CLASS)
                ? members.typeAlignment(field)
                : members.alignmentOf(field, isPacked(field));
        long nextFree = Sizes.alignUp(
                empty && abi.has(Quirk.EMPTY_MEMBER_KEEPS_BIT_FIELD_RUN)
                        ? members.usedBits() / Byte.SIZE
                        : members.dataSize(),
                alignment.bytes());
        long offset = record.isUnion() || empty ? 0 : nextFree;
        Placement placement =
                record.isUnion() ? Placement.UNION_START : empty ? Placement.SHARED_ADDRESS : Placement.NEXT_ALIGNED;
        while (!record.isUnion() && empties.clashWith(List.of(new EmptyObjects.Piece(field.type(), offset, true)))) {
            offset = offset == 0 && nextFree > 0
                    ? nextFree
                    : offset
                            + (abi.has(Quirk.RETRIES_AT_UNPACKED_ALIGNMENT)
                                    ? layouts.shapeOf(field.type()).align()
                                    : alignment.bytes());
            placement = Placement.ADDRESS_TAKEN;
        }

        empties = empties.plus(
                List.of(new EmptyObjects.Piece(field.type(), offset, true)),
                abi.has(Quirk.OVERLOOKS_VIRTUAL_BASES_IN_LENT_PADDING) && !empty
                        ? offset + layouts.roomOf(field)
                        : Long.MAX_VALUE);
        long end = Math.addExact(offset, layouts.shapeOf(field.type()).size());
        size = empty ? Math.max(size, end) : size;
        paddedSize = abi.has(Quirk.MAY_END_INSIDE_LENT_PADDING) ? 0 : Math.max(paddedSize, end);
        return members.take(new FieldLayout(
                field,
                Sizes.bits(offset),
                Sizes.bits(layouts.roomOf(field)),
                empty && !passesOnAlignment((RecordType) field.type().unaliased())
                        ? new Alignment(1, Alignment.Source.TYPE)
                        : alignment,
                placement));
    }

    private boolean passesOnAlignment(RecordType empty) {
        return !abi.has(Quirk.EMPTY_CLASS_ALIGNS_ONLY_BY_ATTRIBUTE)
                || layouts.traitsOf(empty).asksAlignment();
    }

    /** A class's {@code packed} leaves alone a member that is no POD, and not packed itself. */
    private boolean isPacked(Field field) {
        return field.packed() || (abi.effectiveAttributes(record.attributes()).packed() && canPack(field));
    }

    private boolean canPack(Field field) {
        boolean strict = abi.has(Quirk.NEVER_PACKS_REFERENCE_OR_NON_POD_ARRAY);
        CType type = strict ? field.type().innermost() : field.type().unaliased();
        return type instanceof RecordType inner
                ? layouts.target().keepsOldPodRules() || layouts.traitsOf(inner).pod03() || countsAsPacked(inner)
                : !strict || type != CType.Pointer.REFERENCE;
    }

    private boolean countsAsPacked(RecordType type) {
        return abi.effectiveAttributes(type.attributes()).packed()
                && (!abi.has(Quirk.UNPACKED_MEMBER_UNPACKS_CLASS)
                        || type.fields().stream().allMatch(this::canPack));
    }

    private RecordLayout finish(List<FieldLayout> fields) {
        dataSize = Math.min(members.dataSize(), members.extent());
        size = Math.max(size, members.extent());
        align = Math.max(align, members.align());
        long baseSize = size;
        long baseAlign = align;
        long paddingBits = members.paddingBeforeVirtualBases();
        for (RecordType base : primaries.virtualBasesInOrder()) {
            if (!primaries.isPrimaryOfAny(base)) {
                if (!layouts.traitsOf(base).empty()) {
                    dataSize += Sizes.bytesFor(paddingBits);
                    paddingBits = 0;
                }
                placeBase(new CppClass.Base(base, true), BaseLayout.Rule.VIRTUAL);
            }
        }
        ClassTraits traits = layouts.traitsOf(record);
        long whole = Sizes.alignUp(Math.max(Math.max(size, paddedSize), traits.empty() ? 1 : 0), align);
        boolean keepsTail = traits.keepsTailPadding(abi);
        return new RecordLayout(
                record,
                whole,
                align,
                1,
                fields,
                new ClassLayout(
                        BaseLayout.inOrderOf(record, bases),
                        hidden,
                        keepsTail ? whole : dataSize,
                        keepsTail ? whole : baseSize,
                        baseAlign,
                        Set.of()));
    }

    private long underPack(long alignment) {
        long pack = abi.effectiveAttributes(record.attributes()).pack();
        return pack == CType.NATURAL ? alignment : Math.min(alignment, pack);
    }
}
