package dev.truesize.model.use;

import java.util.List;

/** A point where a pointer and the type of its object meet or part. Whether that is harmless depends on the {@link Step}s around it. */
public sealed interface Handover extends Fact {
    Slot slot();

    /**
     * A call that takes a {@code void *} leaves another in the slot. Like {@code realloc}, it may have kept the contents.
     *
     * @param pointee what the argument pointed to before it became a {@code void *}
     * @param otherwise holds unless the result becomes a pointer to that again
     */
    record Reallocation(Slot slot, String pointee, boolean isRaw, Use otherwise) implements Handover {}

    /** A pointer to a type becomes a {@code void *} or a {@code char *}. {@code otherwise} holds unless it is only freed. */
    record Erasure(Slot slot, Use otherwise) implements Handover {}

    /**
     * A {@code void *} or a {@code char *} becomes a pointer to a type.
     *
     * @param otherwise holds unless the memory is new
     * @param ifNew holds if it is, and names no type if the block is shown to be long enough
     */
    record Adoption(Slot slot, String pointee, Use otherwise, Use ifNew) implements Handover {}

    /** The address of a member is taken, from which code could step to its neighbours in any of {@code owners}. */
    record MemberAddress(Slot slot, List<String> owners, String member, long size, long alignment, boolean isArray)
            implements Handover {}
}
