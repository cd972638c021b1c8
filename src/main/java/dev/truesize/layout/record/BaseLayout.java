package dev.truesize.layout.record;

import dev.truesize.model.RecordType;
import java.util.List;
import java.util.Objects;

/**
 * Where a base class lies, and why. The figures are in bytes.
 *
 * @param size the room that it takes; 0 if it is empty, or lies inside another base
 */
public record BaseLayout(RecordType type, boolean virtual, long offset, long size, Rule rule) {
    /** The rule that gave a base its offset. */
    public enum Rule {
        /** First, so that the class can share its vtable pointer. */
        PRIMARY,
        NEXT_ALIGNED,
        /** It has no data, and lies over other parts. */
        EMPTY,
        /** Moved up, as two objects of one class may not have one address. */
        ADDRESS_TAKEN,
        /** After all that is not virtual. */
        VIRTUAL,
        /** A virtual base that holds only a vtable pointer, which another base shares. */
        INSIDE_OTHER_BASE,
        /** Under Microsoft's rules, after padding that separates the base from an empty object. */
        AFTER_EMPTY,
        STORED
    }

    /** As C++ spells it, with no keyword. */
    public String name() {
        return Objects.requireNonNullElse(type.tag(), "(unnamed)");
    }

    public BaseLayout movedBy(long bytes) {
        return new BaseLayout(type, virtual, offset + bytes, size, rule);
    }

    /** Sorts the bases of a class as {@link CppClass#placedBases} has them. */
    public static List<BaseLayout> inOrderOf(RecordType record, List<BaseLayout> placed) {
        return record.asClass().placedBases().stream()
                .flatMap(base -> placed.stream()
                        .filter(one -> one.virtual == base.virtual() && one.type.isSameAs(base.type()))
                        .limit(1))
                .toList();
    }
}
