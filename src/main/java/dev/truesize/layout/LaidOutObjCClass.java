package dev.truesize.layout;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.objc.ObjCClass;
import java.util.List;

/** An Objective-C class on one target. */
public record LaidOutObjCClass(Prediction prediction, ObjCClassLayout layout) implements LaidOutType {
    public ObjCClass declaration() {
        return layout.declaration();
    }

    /** The class's ancestors and the class itself, root first. */
    public List<LaidOutObjCClass> lineage() {
        return layout.lineage().stream()
                .map(owner -> new LaidOutObjCClass(prediction, owner))
                .toList();
    }

    public long paddingBitsInsideIvars() {
        return members().stream()
                .mapToLong(ivar -> layouts().paddingBits(ivar.field().type()))
                .sum();
    }

    @Override
    public List<String> names() {
        return declaration().names();
    }

    @Override
    public Location location() {
        return declaration().location();
    }

    @Override
    public Caveats caveats() {
        return layout.caveats();
    }

    @Override
    public Basis basis() {
        boolean fromCompiler = lineage().stream()
                .anyMatch(owner -> owner.declaration().storage() instanceof ObjCClass.Compiled
                        || owner.members().stream()
                                .anyMatch(ivar -> layouts().basisOf(ivar.field().type()) == Basis.COMPILER));
        return fromCompiler ? Basis.COMPILER : Basis.MODEL;
    }

    @Override
    public List<FieldLayout> members() {
        return layout.ivars().stream().map(layout::atRunTime).toList();
    }

    @Override
    public List<Part> parts() {
        List<FieldLayout> ivars = members();
        return List.copyOf(Part.Member.inOrder(
                ivars, ivars.isEmpty() ? 0 : ivars.getFirst().bitOffset(), layouts()));
    }

    @Override
    public long size() {
        long word = target().pointerSize();
        return isSized()
                ? prediction.classes().instanceSize(layout)
                : alignUp(layout.compiledSize(), word) - (layout.compiledBase() & -word);
    }

    @Override
    public boolean isSized() {
        return layout.isSized();
    }

    @Override
    public long memberBytes() {
        ObjCClassLayout parent = layout.superclass();
        long inherited = layout.isExternal() ? layout.size() : parent == null ? 0 : parent.size();
        return inherited
                + bytesFor(members().stream().mapToLong(FieldLayout::bitSize).sum());
    }

    @Override
    public long requestFor(long size) {
        return prediction.classes().request(size);
    }

    @Override
    public long largestSizeIn(long block) {
        long step = prediction.classes().hasAppleRuntime() ? target().pointerSize() : layout.align();
        long size = (block - prediction.classes().assumptions().extraBytes()) & -step;
        while (size > 0 && requestFor(size) > block) {
            size -= step;
        }
        return size;
    }

    @Override
    public Placer placer() {
        return prediction.classes().placerFor(layout);
    }

    @Override
    public LaidOutObjCClass withMembers(List<Field> fields) {
        return new LaidOutObjCClass(prediction, prediction.classes().withIvars(layout, fields));
    }
}
