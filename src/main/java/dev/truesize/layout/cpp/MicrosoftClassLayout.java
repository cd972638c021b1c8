package dev.truesize.layout.cpp;

import dev.truesize.layout.c.MicrosoftLayout;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Microsoft's C++ ABI, as clang implements it: the bases that have a vtable pointer, the other bases, the members, and
 * last the virtual bases. Table pointers are pushed in afterwards. No tail padding is reused. CppLayoutTest proves each
 * rule.
 */
final class MicrosoftClassLayout implements Placer {
    private static final int VTORDISP_SIZE = 4;

    private final RecordType record;
    private final CppClass cpp;
    private final CppLayouts layouts;
    private final Set<ClassLayout.Mark> marks = EnumSet.noneOf(ClassLayout.Mark.class);
    private final List<BaseLayout> bases = new ArrayList<>();
    private final List<HiddenMember> hidden = new ArrayList<>();
    private MicrosoftLayout members;

    private long size;
    private long align = 1;

    /** The alignment that no packing lowers. It is 0 on a 32-bit target until something asks for one. */
    private long requiredAlign;

    /** The end of the last non-virtual base to be declared, which is where a vbtable pointer goes. */
    private long afterBases;

    private @Nullable RecordType previousBase;

    MicrosoftClassLayout(RecordType record, CppLayouts layouts) {
        this.record = record;
        this.cpp = record.asClass();
        this.layouts = layouts;
        this.members = new MicrosoftLayout(record, layouts);
        this.requiredAlign = layouts.target().pointerSize() == Long.BYTES ? 1 : 0;
        List<RecordType> declared = cpp.bases().stream()
                .filter(base -> !base.virtual())
                .map(CppClass.Base::type)
                .toList();
        declared.stream()
                .sorted(Comparator.comparing(base -> !has(base, ClassLayout.Mark.STARTS_WITH_VTABLE)))
                .forEach(this::placeBase);
        bases.stream()
                .filter(base -> base.type().isSameAs(declared.getLast()))
                .forEach(last -> afterBases = last.offset() + last.size());
        this.members = new MicrosoftLayout(record, layouts, size, align, requiredAlign);
    }

    static RecordLayout of(RecordType record, CppLayouts layouts) {
        MicrosoftClassLayout layout = new MicrosoftClassLayout(record, layouts);
        return layout.finish(record.fields().stream().map(layout.members::place).toList());
    }

    @Override
    public Placer then(Field field) {
        return withMembers(members.then(field));
    }

    @Override
    public long usedBits() {
        return members.usedBits()
                + Sizes.bits((long) layouts.target().pointerSize()
                        * ((needsVtablePointer() ? 1 : 0) + (needsVbtablePointer() ? 1 : 0)));
    }

    @Override
    public long size() {
        return withMembers(members).finish(List.of()).size();
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof MicrosoftClassLayout other && members.isNoWorseThan(other.members);
    }

    private MicrosoftClassLayout withMembers(MicrosoftLayout others) {
        MicrosoftClassLayout next = new MicrosoftClassLayout(record, layouts);
        next.members = others;
        return next;
    }

    /** A byte separates two empty objects that would touch, unless the class has empty_bases, which puts every empty base at 0. */
    private void placeBase(RecordType base) {
        boolean first = bases.isEmpty();
        boolean primary = first && has(base, ClassLayout.Mark.STARTS_WITH_VTABLE);
        mark(
                ClassLayout.Mark.STARTS_WITH_EMPTY,
                first
                        ? has(base, ClassLayout.Mark.STARTS_WITH_EMPTY)
                        : marks.contains(ClassLayout.Mark.STARTS_WITH_EMPTY));
        if (primary) {
            marks.add(ClassLayout.Mark.STARTS_WITH_VTABLE);
        }
        boolean separated = touchesEmpty(base);
        size += separated ? 1 : 0;
        long baseSize = layouts.of(base).ofClass().baseSize();
        long baseAlign = takeAlignmentOf(base);
        boolean atStart =
                cpp.has(CppClass.Feature.EMPTY_BASES) && layouts.traitsOf(base).empty() && baseSize == 0;
        size = atStart ? size : Sizes.alignUp(size, baseAlign);
        bases.add(new BaseLayout(
                base,
                false,
                atStart ? 0 : size,
                baseSize,
                primary
                        ? BaseLayout.Rule.PRIMARY
                        : separated
                                ? BaseLayout.Rule.AFTER_EMPTY
                                : baseSize == 0 ? BaseLayout.Rule.EMPTY : BaseLayout.Rule.NEXT_ALIGNED));
        size = Math.addExact(size, baseSize);
    }

    private boolean touchesEmpty(RecordType base) {
        return previousBase != null
                && has(previousBase, ClassLayout.Mark.ENDS_WITH_EMPTY)
                && has(base, ClassLayout.Mark.STARTS_WITH_EMPTY)
                && !cpp.has(CppClass.Feature.EMPTY_BASES);
    }

    /** Raises the class's alignments for a base, and returns the alignment of the base's offset. */
    private long takeAlignmentOf(RecordType base) {
        RecordLayout layout = layouts.of(base);
        align = Math.max(align, members.underPack(layout.align()));
        requiredAlign = Math.max(requiredAlign, requiredAlignOf(base));
        mark(ClassLayout.Mark.ENDS_WITH_EMPTY, has(base, ClassLayout.Mark.ENDS_WITH_EMPTY));
        previousBase = base;
        return Math.max(members.underPack(layout.align()), layout.requiredAlign());
    }

    private RecordLayout finish(List<FieldLayout> placed) {
        size = members.extent();
        align = members.memberAlign();
        for (Field field : record.fields()) {
            if (field.type().innermost() instanceof RecordType inner) {
                mark(ClassLayout.Mark.ENDS_WITH_EMPTY, has(inner, ClassLayout.Mark.ENDS_WITH_EMPTY));
            }
        }
        // The members' rules count from 1, where on a 32-bit target 0 stands for none.
        requiredAlign = members.requiredAlign() > 1 || record.fields().stream().anyMatch(this::asksForAlignment)
                ? members.requiredAlign()
                : requiredAlign;
        long shift =
                Sizes.bits((needsVbtablePointer() ? insertPointer(HiddenMember.Kind.VBTABLE_POINTER, afterBases) : 0)
                        + (needsVtablePointer() ? insertPointer(HiddenMember.Kind.VTABLE_POINTER, 0) : 0));
        if (needsVtablePointer()) {
            marks.add(ClassLayout.Mark.STARTS_WITH_VTABLE);
        }
        align = hidden.isEmpty()
                ? align
                : Math.max(align, members.underPack(layouts.target().pointerSize()));
        size = Sizes.alignUp(size, members.underPack(align));
        long baseSize = size;
        requiredAlign = Math.max(requiredAlign, record.attributes().aligned());
        placeVirtualBases();

        if (requiredAlign > 0) {
            align = Math.max(align, requiredAlign);
            size = Sizes.alignUp(size, Math.max(members.underPack(align), requiredAlign));
            marks.add(ClassLayout.Mark.ROUNDED);
        }
        if (size == 0) {
            if (!cpp.has(CppClass.Feature.EMPTY_BASES)
                    || !layouts.traitsOf(record).empty()) {
                marks.addAll(List.of(ClassLayout.Mark.STARTS_WITH_EMPTY, ClassLayout.Mark.ENDS_WITH_EMPTY));
            }
            size = requiredAlign > 0 ? align : 1;
        }
        return new RecordLayout(
                record,
                size,
                align,
                Math.max(1, requiredAlign),
                placed.stream().map(field -> field.movedBy(shift)).toList(),
                new ClassLayout(BaseLayout.inOrderOf(record, bases), hidden, size, baseSize, align, marks));
    }

    /** Makes room for a pointer at {@code site}. Returns how far later parts move: a multiple of the class's alignment. */
    private long insertPointer(HiddenMember.Kind kind, long site) {
        long pointer = layouts.target().pointerSize();
        long offset = Sizes.alignUp(site, members.underPack(pointer));
        long shift = Sizes.alignUp(offset + pointer - site, Math.max(align, requiredAlign));
        bases.replaceAll(base -> base.offset() >= site ? base.movedBy(shift) : base);
        hidden.replaceAll(other -> other.movedBy(shift));
        hidden.addFirst(new HiddenMember(kind, offset, pointer));
        size += shift;
        return shift;
    }

    private void placeVirtualBases() {
        cpp.virtualBases().forEach(base -> requiredAlign = Math.max(requiredAlign, requiredAlignOf(base)));
        long gapAlign = Math.max(members.underPack(VTORDISP_SIZE), requiredAlign);
        previousBase = null;
        for (RecordType base : cpp.virtualBases()) {
            boolean vtordisp = layouts.overriding().needsVtordisp(record, base);
            boolean separated = touchesEmpty(base);
            if (vtordisp || separated) {
                size = Sizes.alignUp(size, gapAlign) + VTORDISP_SIZE;
                align = Math.max(align, gapAlign);
            }
            size = Sizes.alignUp(size, takeAlignmentOf(base));
            if (vtordisp) {
                hidden.add(new HiddenMember(HiddenMember.Kind.VTORDISP, size - VTORDISP_SIZE, VTORDISP_SIZE));
            }
            long baseSize = layouts.of(base).ofClass().baseSize();
            bases.add(new BaseLayout(
                    base, true, size, baseSize, separated ? BaseLayout.Rule.AFTER_EMPTY : BaseLayout.Rule.VIRTUAL));
            size = Math.addExact(size, baseSize);
        }
    }

    /** A class needs a vtable of its own for a function that overrides none, unless it can extend a base's. */
    private boolean needsVtablePointer() {
        return bases.stream().noneMatch(base -> base.rule() == BaseLayout.Rule.PRIMARY)
                && layouts.overriding().addsFunction(record);
    }

    private boolean needsVbtablePointer() {
        return !cpp.virtualBases().isEmpty()
                && cpp.bases().stream()
                        .allMatch(base -> base.virtual()
                                || base.type().asClass().virtualBases().isEmpty());
    }

    private boolean asksForAlignment(Field field) {
        return !field.isBitField()
                && (field.aligned() != CType.NATURAL
                        || MicrosoftLayout.asksForAlignment(field.type())
                        || (field.type().innermost() instanceof RecordType inner && requiredAlignOf(inner) > 0));
    }

    /** The alignment that a class requires, or 0. */
    private long requiredAlignOf(RecordType type) {
        long required = layouts.of(type).requiredAlign();
        return required > 1
                        || has(type, ClassLayout.Mark.ROUNDED)
                        || type.attributes().aligned() != CType.NATURAL
                ? required
                : 0;
    }

    private boolean has(RecordType type, ClassLayout.Mark mark) {
        return layouts.of(type).ofClass().marks().contains(mark);
    }

    private void mark(ClassLayout.Mark mark, boolean holds) {
        if (holds) {
            marks.add(mark);
        } else {
            marks.remove(mark);
        }
    }
}
