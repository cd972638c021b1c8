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
        this.primaries = new PrimaryBases(record, layouts);
        this.empties = new EmptyObjects(layouts);
        this.align = Math.max(1, record.attributes().aligned());
        CppClass.Base primary = primaries.primary();
        if (primary != null) {
            placeBase(primary, BaseLayout.Rule.PRIMARY);
        } else if (layouts.isDynamic(record)) {
            dataSize = layouts.target().pointerSize();
            size = dataSize;
            align = Math.max(align, staysPacked(record) ? 1 : underPack(dataSize));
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
            baseAlign = empty && layouts.abi().isGcc() ? baseAlign : underPack(baseAlign);
            offset = Sizes.alignUp(dataSize, baseAlign);
            rule = empty ? BaseLayout.Rule.ADDRESS_TAKEN : usual;
            while (empties.clashWith(primaries.piecesOf(base, offset))) {
                offset += layouts.abi().isGcc() ? layout.ofClass().baseAlign() : baseAlign;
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
        // GCC does not pack what is empty.
        Alignment alignment = empty && layouts.abi().isGcc()
                ? members.typeAlignment(field)
                : members.alignmentOf(field, isPacked(field));
        // GCC may put an empty member in the byte where the last bit-field ends.
        long nextFree = Sizes.alignUp(
                empty && layouts.abi().isGcc() ? members.usedBits() / Byte.SIZE : members.dataSize(),
                alignment.bytes());
        long offset = record.isUnion() || empty ? 0 : nextFree;
        Placement placement =
                record.isUnion() ? Placement.UNION_START : empty ? Placement.SHARED_ADDRESS : Placement.NEXT_ALIGNED;
        while (!record.isUnion() && empties.clashWith(List.of(new EmptyObjects.Piece(field.type(), offset, true)))) {
            // Here and for a base, GCC steps by the type's own alignment, whatever the packing.
            offset = offset == 0 && nextFree > 0
                    ? nextFree
                    : offset
                            + (layouts.abi().isGcc()
                                    ? layouts.shapeOf(field.type()).align()
                                    : alignment.bytes());
            placement = Placement.ADDRESS_TAKEN;
        }

        // GCC overlooks the virtual bases in the tail padding that a member lends.
        empties = empties.plus(
                List.of(new EmptyObjects.Piece(field.type(), offset, true)),
                layouts.abi().isGcc() && !empty ? offset + layouts.roomOf(field) : Long.MAX_VALUE);
        long end = Math.addExact(offset, layouts.shapeOf(field.type()).size());
        size = empty ? Math.max(size, end) : size;
        // GCC lets a class end inside the tail padding of its last member.
        paddedSize = layouts.abi().isGcc() ? 0 : Math.max(paddedSize, end);
        return members.take(new FieldLayout(
                field,
                Sizes.bits(offset),
                Sizes.bits(layouts.roomOf(field)),
                empty && !passesOnAlignment((RecordType) field.type().unaliased())
                        ? new Alignment(1, Alignment.Source.TYPE)
                        : alignment,
                placement));
    }

    /** To GCC an empty class aligns the one around it only by an attribute, and not by a zero-width bit-field. */
    private boolean passesOnAlignment(RecordType empty) {
        return !layouts.abi().isGcc() || layouts.traitsOf(empty).asksAlignment();
    }

    /** A class's {@code packed} leaves alone a member that is no POD, and not packed itself. */
    private boolean isPacked(Field field) {
        return field.packed() || (layouts.abi().asRead(record.attributes()).packed() && canPack(field));
    }

    /** GCC also leaves alone references, and arrays of what it would not pack. */
    private boolean canPack(Field field) {
        boolean gcc = layouts.abi().isGcc();
        CType type = gcc ? field.type().innermost() : field.type().unaliased();
        return type instanceof RecordType inner
                ? layouts.target().keepsOldPodRules() || layouts.traitsOf(inner).pod03() || staysPacked(inner)
                : !gcc || type != CType.Pointer.REFERENCE;
    }

    /** To GCC a class with one such member no longer counts as packed. */
    private boolean staysPacked(RecordType type) {
        return layouts.abi().asRead(type.attributes()).packed()
                && (!layouts.abi().isGcc() || type.fields().stream().allMatch(this::canPack));
    }

    private RecordLayout finish(List<FieldLayout> fields) {
        dataSize = Math.min(members.dataSize(), members.extent());
        size = Math.max(size, members.extent());
        align = Math.max(align, members.align());
        long baseSize = size;
        long baseAlign = align;
        long strayBits = members.bitsSkippedTwice();
        for (RecordType base : primaries.virtualBasesInOrder()) {
            if (!primaries.isPrimaryOfAny(base)) {
                if (!layouts.traitsOf(base).empty()) {
                    dataSize += Sizes.bytesFor(strayBits);
                    strayBits = 0;
                }
                placeBase(new CppClass.Base(base, true), BaseLayout.Rule.VIRTUAL);
            }
        }
        ClassTraits traits = layouts.traitsOf(record);
        long whole = Sizes.alignUp(Math.max(Math.max(size, paddedSize), traits.empty() ? 1 : 0), align);
        boolean keeps = traits.keepsTailPadding(layouts.abi());
        return new RecordLayout(
                record,
                whole,
                align,
                1,
                fields,
                new ClassLayout(
                        BaseLayout.inOrderOf(record, bases),
                        hidden,
                        keeps ? whole : dataSize,
                        keeps ? whole : baseSize,
                        baseAlign,
                        Set.of()));
    }

    private long underPack(long alignment) {
        long pack = layouts.abi().asRead(record.attributes()).pack();
        return pack == CType.NATURAL ? alignment : Math.min(alignment, pack);
    }
}
