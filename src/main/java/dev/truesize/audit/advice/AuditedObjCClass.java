package dev.truesize.audit.advice;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.Ivar;
import dev.truesize.model.Location;
import dev.truesize.model.ObjCClass;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** An Objective-C class on one target. */
public record AuditedObjCClass(Prediction prediction, ObjCClassLayout layout) implements AuditedType {
    @Override
    public List<String> names() {
        return layout.declaration().names();
    }

    @Override
    public Caveats caveats() {
        return layout.caveats();
    }

    @Override
    public Location location() {
        return layout.declaration().location();
    }

    @Override
    public List<FieldLayout> members() {
        return layout.ivars().stream().map(layout::atRunTime).toList();
    }

    @Override
    public long size() {
        return layout.isSized()
                ? prediction.classes().instanceSize(layout)
                : alignUp(layout.compiledSize(), word()) - (layout.compiledBase() & -word());
    }

    @Override
    public OptionalLong request() {
        return layout.isSized() ? OptionalLong.of(prediction.classes().request(layout)) : OptionalLong.empty();
    }

    @Override
    public long memberBytes() {
        ObjCClassLayout parent = layout.superclass();
        long inherited = layout.isExternal() ? layout.size() : parent == null ? 0 : parent.size();
        return inherited
                + bytesFor(members().stream().mapToLong(FieldLayout::bitSize).sum());
    }

    @Override
    public long largestSizeIn(long block) {
        long step = prediction.classes().hasAppleRuntime() ? word() : layout.align();
        long size = (block - prediction.classes().assumptions().extraBytes()) & -step;
        while (size > 0 && requestFor(size) > block) {
            size -= step;
        }
        return size;
    }

    @Override
    public long requestFor(long size) {
        return prediction.classes().request(size);
    }

    @Override
    public AuditedObjCClass reordered(List<Integer> order) {
        return new AuditedObjCClass(
                prediction,
                prediction
                        .classes()
                        .withIvars(
                                layout,
                                order.stream()
                                        .map(index ->
                                                layout.ivars().get(index).ivar().field())
                                        .toList()));
    }

    @Override
    public boolean isOpenEnded() {
        return !members().isEmpty()
                && AuditedRecord.isOpenEnded(members().getLast().field().type());
    }

    /** The unrounded end counts, as a subclass starts there. */
    OrderProblem problem() {
        return OrderProblem.ofMembers(
                Placer.of(layout, prediction.layouts()), members(), 1, placer -> bytesFor(placer.usedBits()));
    }

    AuditedObjCClass withIvars(UnaryOperator<Field> change) {
        return new AuditedObjCClass(
                prediction,
                prediction
                        .classes()
                        .withIvars(
                                layout,
                                layout.ivars().stream()
                                        .map(placed ->
                                                change.apply(placed.ivar().field()))
                                        .toList()));
    }

    boolean hasSynthesizedIvars() {
        return layout.ivars().stream().anyMatch(placed -> placed.ivar().origin() == Ivar.Origin.SYNTHESIZED);
    }

    boolean isSwift() {
        return layout.declaration().storage() instanceof ObjCClass.Compiled stored && stored.swift();
    }

    private long word() {
        return target().pointerSize();
    }
}
