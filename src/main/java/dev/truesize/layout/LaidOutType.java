package dev.truesize.layout;

import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A named type laid out for one target. Every job takes its types in this form, and switches only on what differs. */
public sealed interface LaidOutType permits LaidOutRecord, LaidOutObjCClass, LaidOutSwiftType {
    Prediction prediction();

    /** Every name that a user might call the type by, its own first. */
    List<String> names();

    Location location();

    Caveats caveats();

    Basis basis();

    /** The type's own members: a record's as declared, and a class's in memory order. */
    List<FieldLayout> members();

    /** The members, bases and hidden members, with no inherited ivars. */
    List<Part> parts();

    /** {@code sizeof} or {@code class_getInstanceSize}. Under a superclass of unknown size, that of the own ivars. */
    long size();

    /** False if only the running program knows the size. */
    boolean isSized();

    /** The bytes that hold members, inherited ones included. */
    long memberBytes();

    /** What the allocator would be asked for if the type had this size. */
    long requestFor(long size);

    /** The largest size that the type can have, given its alignment, inside a block of this many bytes. */
    long largestSizeIn(long block);

    /** The type before its first member, from which a search tries other orders. */
    Placer placer();

    /** The same type, laid out again by the model with these members in place of its own. */
    LaidOutType withMembers(List<Field> fields);

    default String name() {
        return names().getFirst();
    }

    default Layouts layouts() {
        return prediction().layouts();
    }

    default Target target() {
        return prediction().target();
    }

    default List<String> typedefs() {
        return List.of();
    }

    default boolean isUnion() {
        return false;
    }

    /** Whether offsets count from the first own member, as the size of an ancestor is unknown. */
    default boolean hasRelativeOffsets() {
        return !isSized();
    }

    /** False for a type whose values are only ever held in place, and so have no block of their own. */
    default boolean isAllocated() {
        return true;
    }

    /** Whether the model lacks the rules that laid the type out, and so can predict no other order. */
    default boolean isBeyondTheModel() {
        return false;
    }

    /** The parts, for a walk that goes this far. */
    default List<Part> walk(Part.Reach reach) {
        requireWalkable(reach);
        return parts();
    }

    /** Refuses a walk that would meet more than {@link Part#MAX_COUNT} parts, before the walk starts. */
    default void requireWalkable(Part.Reach reach) {
        requireWalkable(parts(), reach);
    }

    /** The same, for parts that the type inherits. */
    default void requireWalkable(List<Part> parts, Part.Reach reach) {
        if (layouts().countParts(parts, reach) > Part.MAX_COUNT) {
            throw new InputException(
                    location(),
                    name() + " has more than 200,000 members, nested ones included, which is the limit"
                            + (reach == Part.Reach.EVERY_RECORD ? "; leave out --expand" : ""));
        }
    }

    /** Refuses a type whose offsets rest on a guess. */
    default void requireExact() {
        if (!caveats().isExact()) {
            throw new InputException("the offsets of " + name() + " are not certain: "
                    + caveats().inexactBecause());
        }
    }

    /** What the allocator is asked for; null if the size is unknown, or the type has no block. */
    default @Nullable Long request() {
        return isSized() && isAllocated() ? requestFor(size()) : null;
    }

    /** The block behind one instance; null if the size or the allocator is unknown. */
    default @Nullable Range block() {
        return isSized() && isAllocated() ? prediction().block(requestFor(size())) : null;
    }

    /** The same type with its members in this order, each given by its present position. */
    default LaidOutType reordered(List<Integer> order) {
        List<FieldLayout> members = members();
        return withMembers(
                order.stream().map(index -> members.get(index).field()).toList());
    }

    /** Whether data goes on past the type's end: it ends in {@code T[]}, {@code T[0]}, or a record that does. */
    default boolean isOpenEnded() {
        return endsOpen(members(), isUnion(), Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private boolean endsOpen(List<FieldLayout> members, boolean union, Set<RecordType> seen) {
        return members.reversed().stream().limit(union ? Long.MAX_VALUE : 1).anyMatch(last -> switch (last.field()
                .type()
                .unaliased()) {
            case CType.ArrayOf array -> array.length() == 0;
            case RecordType inner ->
                seen.add(inner) && endsOpen(layouts().of(inner).fields(), inner.isUnion(), seen);
            default -> false;
        });
    }
}
