package dev.truesize.layout.record;

import dev.truesize.model.HiddenMember;
import java.util.List;
import java.util.Set;

/**
 * What C++ adds to a record's layout. All figures are in bytes.
 *
 * @param bases in the order of {@link CppClass#placedBases}
 * @param dataSize its size without the tail padding that others may reuse
 * @param baseSize the room that it takes as a base, where its virtual bases lie elsewhere
 * @param baseAlign its alignment as a base
 */
public record ClassLayout(
        List<BaseLayout> bases,
        List<HiddenMember> hidden,
        long dataSize,
        long baseSize,
        long baseAlign,
        Set<Mark> marks) {
    public ClassLayout {
        bases = List.copyOf(bases);
        hidden = List.copyOf(hidden);
        marks = Set.copyOf(marks);
    }

    /** What Microsoft's rules need to know of a class when it is a base or a member. */
    public enum Mark {
        STARTS_WITH_EMPTY,
        ENDS_WITH_EMPTY,
        /** It starts with a vtable pointer, whose table a derived class can extend. */
        STARTS_WITH_VTABLE,
        /** The size was rounded up after the virtual bases. On a 32-bit target only an alignment attribute causes that. */
        ROUNDED
    }

    /** The hidden members of a {@code whole} object, or of a base, which lacks those that go with virtual bases. */
    public List<HiddenMember> hidden(boolean whole) {
        return whole || hidden.isEmpty()
                ? hidden
                : hidden.stream()
                        .filter(one -> one.kind() != HiddenMember.Kind.VTORDISP
                                && one.kind() != HiddenMember.Kind.VIRTUAL_BASES)
                        .toList();
    }
}
