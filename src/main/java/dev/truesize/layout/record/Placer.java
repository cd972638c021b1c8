package dev.truesize.layout.record;

import dev.truesize.model.Field;

/** A struct laid out up to some member. A search branches from it, with the very rules that lay out whole records. */
public interface Placer {
    /** The same with one more member. This one does not change. */
    Placer then(Field field);

    /** The first bit that another member could take. */
    long usedBits();

    /** The {@code sizeof} if the struct ended here. */
    long size();

    /** Whether this ends up at most as large as {@code other}, whatever members follow. Both hold the same members so far. */
    boolean isNoWorseThan(Placer other);
}
