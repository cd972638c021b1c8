package dev.truesize.layout;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.swift.Doubt;
import dev.truesize.layout.swift.SwiftFields;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Instance;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftLayouts;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.Location;
import dev.truesize.model.RecordType;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Swift struct, enum or class on one target. The members of an enum are its payloads, which share its bytes as in a union. */
public final class LaidOutSwiftType implements LaidOutType {
    private final Prediction prediction;
    private final SwiftLayouts among;
    private final SwiftDeclaration declaration;
    private final SwiftLayout layout;
    private final SwiftFields fields;
    private @Nullable List<FieldLayout> members;

    LaidOutSwiftType(Prediction prediction, SwiftLayouts among, SwiftDeclaration declaration, SwiftFields fields) {
        this.prediction = prediction;
        this.among = among;
        this.declaration = declaration;
        this.layout = among.of(declaration);
        this.fields = fields;
    }

    public SwiftDeclaration declaration() {
        return declaration;
    }

    public SwiftLayout layout() {
        return layout;
    }

    /** What the fields of this type, at any depth, stand for. */
    public SwiftFields fields() {
        return fields;
    }

    public SwiftName.Kind kind() {
        return declaration.name().kind();
    }

    public boolean isActor() {
        return declaration.has(SwiftDeclaration.Trait.ACTOR);
    }

    /** Empty for a struct or an enum, and for a class of which nothing is known. */
    public Optional<Instance> instance() {
        return layout.form() instanceof Instance instance ? Optional.of(instance) : Optional.empty();
    }

    /** The layouts of a class's Swift ancestors that are in the input, root first, and then its own. */
    public List<SwiftLayout> lineage() {
        return Stream.iterate(
                        layout, Objects::nonNull, next -> next.form() instanceof Instance one ? one.superclass() : null)
                .toList()
                .reversed();
    }

    /** The first ancestor that is no Swift class of the input; empty if the root class is one, and for an actor, whose header is Swift's. */
    public Optional<SwiftName> foreignAncestor() {
        return !isActor() && lineage().getFirst().type() instanceof SwiftType.Nominal root
                ? among.declarationOf(root.name())
                        .map(SwiftDeclaration::superclass)
                        .map(SwiftType.Nominal::name)
                : Optional.empty();
    }

    /** Whether a class is allocated by Objective-C's runtime, and not by Swift's. */
    public boolean hasObjCAncestor() {
        return foreignAncestor().filter(SwiftName::isImported).isPresent();
    }

    /** The size without tail padding: where the next property, or a subclass, could start. */
    public long usedSize() {
        return layout.shape().size() + instance().map(Instance::slide).orElse(0L);
    }

    /** The size with its tail padding. */
    public long stride() {
        return Math.max(1, alignUp(usedSize(), layout.shape().align()));
    }

    /** The holes between the properties, inherited ones included, and inside them. Tail padding is no part of a Swift size. */
    public long paddingBits() {
        if (isUnion() || !layout.isSized()) {
            return 0;
        }
        long padding = 0;
        long end = -1;
        for (SwiftLayout owner : hasRelativeOffsets() ? List.of(layout) : lineage()) {
            long slide = 0;
            if (owner.form() instanceof Instance instance) {
                slide = instance.slide();
                end = end < 0 && !hasRelativeOffsets() ? instance.start() + slide : end;
            }
            for (Property property : owner.properties()) {
                long offset = property.offset() + slide;
                padding += bits(end < 0 ? 0 : Math.max(0, offset - end))
                        + layouts().paddingBits(fields.typeOf(property));
                end = offset + property.size();
            }
        }
        return padding;
    }

    /** The class as Objective-C's runtime has it; empty for any other type. */
    public Optional<ObjCClass> runtimeClass() {
        return among.runtimeClassOf(declaration).map(ObjCClassLayout::declaration);
    }

    /** The declared types that it holds by value at any depth, or inherits from. */
    public List<SwiftName> heldTypes() {
        return layout.held().stream()
                .filter(held -> !held.equals(declaration.name()))
                .toList();
    }

    /** This type, if one that it holds or inherits from were as {@code changed} is. */
    public LaidOutSwiftType after(LaidOutSwiftType changed) {
        return new LaidOutSwiftType(prediction, changed.among, declaration, fields);
    }

    /** The same enum, with the payload of one case moved to the heap. */
    public LaidOutSwiftType withIndirect(String caseName) {
        return redeclared(declaration.members().stream()
                .map(one -> one.name().equals(caseName) ? one.withStorage(SwiftDeclaration.Storage.BOXED_PAYLOAD) : one)
                .toList());
    }

    @Override
    public Prediction prediction() {
        return prediction;
    }

    @Override
    public List<String> names() {
        return declaration.names();
    }

    /** A baseline may know a class by the name that Objective-C has for it. */
    @Override
    public List<String> typedefs() {
        return Stream.ofNullable(declaration.classListName())
                .filter(other -> !other.equals(name()))
                .toList();
    }

    @Override
    public Location location() {
        return new Location(declaration.file(), 0);
    }

    @Override
    public Caveats caveats() {
        return Caveats.NONE.withGuesses(Doubt.describeAll(layout.doubts()));
    }

    @Override
    public Basis basis() {
        return layout.standing() == SwiftLayout.Standing.COMPILER ? Basis.COMPILER : Basis.MODEL;
    }

    public boolean isImported() {
        return declaration.name().isImported();
    }

    @Override
    public boolean isUnion() {
        return kind() == SwiftName.Kind.ENUM;
    }

    /** With one property, or as an enum, a type has no other order, and needs no rules. */
    @Override
    public boolean isBeyondTheModel() {
        return (basis() == Basis.COMPILER || !layout.isSized())
                && !isUnion()
                && !isImported()
                && layout.properties().size() > 1;
    }

    @Override
    public boolean isAllocated() {
        return kind() == SwiftName.Kind.CLASS;
    }

    /** Under an ancestor of unknown size, offsets count from the first own property. */
    @Override
    public List<FieldLayout> members() {
        if (members == null) {
            long shift = instance()
                    .map(one -> one.unsizedAncestor() == null ? one.slide() : -firstOffset(one))
                    .orElse(0L);
            members = layout.properties().stream()
                    .map(property -> fields.place(property, Math.max(shift, -property.offset())))
                    .toList();
        }
        return members;
    }

    @Override
    public List<Part> parts() {
        List<FieldLayout> own = members();
        List<Part> parts = new ArrayList<>(
                Part.Member.inOrder(own, own.isEmpty() ? 0 : own.getFirst().bitOffset(), layouts()));
        if (layout.form() instanceof SwiftLayout.Cases cases && cases.tagBytes() > 0 && layout.isSized()) {
            parts.add(new Part.Hidden(
                    new HiddenMember(HiddenMember.Kind.ENUM_TAG, cases.payloadSize(), cases.tagBytes()),
                    bits(cases.payloadSize())));
        }
        return parts;
    }

    /** The stride of a struct or an enum, which is what {@code sizeof} is in C. */
    @Override
    public long size() {
        if (!isAllocated()) {
            return stride();
        }
        long word = target().pointerSize();
        long hidden = instance()
                .filter(one -> one.unsizedAncestor() != null)
                .map(one -> firstOffset(one) & -word)
                .orElse(0L);
        return alignUp(usedSize(), word) - hidden;
    }

    @Override
    public boolean isSized() {
        return layout.isSized() && !hasRelativeOffsets();
    }

    @Override
    public boolean hasRelativeOffsets() {
        return instance().map(Instance::unsizedAncestor).isPresent();
    }

    @Override
    public long memberBytes() {
        return isUnion()
                ? usedSize()
                : instance().map(one -> one.start() + one.slide()).orElse(0L)
                        + layout.properties().stream().mapToLong(Property::size).sum();
    }

    /** Swift asks for the very bytes that an instance uses. */
    @Override
    public @Nullable Long request() {
        return isSized() && isAllocated() ? requestFor(hasObjCAncestor() ? size() : usedSize()) : null;
    }

    @Override
    public long requestFor(long size) {
        return hasObjCAncestor() ? prediction.classes().request(size) : size;
    }

    @Override
    public long largestSizeIn(long block) {
        long step = target().pointerSize();
        long size = block & -step;
        while (size > 0 && requestFor(size) > block) {
            size -= step;
        }
        return size < SwiftLayouts.HEADER ? 0 : size;
    }

    /** Swift places a property as C does a member. The difference is in the sizes, which the fields carry. */
    @Override
    public Placer placer() {
        return SystemVLayout.after(
                instance().map(Instance::start).orElse(0L),
                new RecordType(RecordType.Kind.STRUCT, null, List.of(), RecordType.Attributes.NONE),
                layouts());
    }

    /** The fields must be this type's own, in any order. */
    @Override
    public LaidOutSwiftType withMembers(List<Field> order) {
        Map<String, SwiftDeclaration.Member> byName = new HashMap<>();
        declaration.members().forEach(member -> byName.put(member.name(), member));
        return redeclared(order.stream()
                .map(field -> Objects.requireNonNull(byName.get(field.label())))
                .toList());
    }

    private LaidOutSwiftType redeclared(List<SwiftDeclaration.Member> others) {
        SwiftDeclaration changed = declaration.withMembers(others);
        return new LaidOutSwiftType(prediction, among.with(changed), changed, fields);
    }

    private long firstOffset(Instance instance) {
        return instance.firstOffset(layout.shape().size());
    }
}
