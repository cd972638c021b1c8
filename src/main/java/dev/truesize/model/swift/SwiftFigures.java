package dev.truesize.model.swift;

import java.util.List;

/**
 * What Swift's compiler stored of a type's layout, in bytes.
 *
 * @param size without tail padding; of a class, that of an instance
 * @param extraInhabitants 0 for a class
 * @param offsets one for each stored property, or none if the file has none. That of an empty property means nothing
 * @param sizes one for each stored property of a class; none for any other type
 * @param countedBySwift whether a class has no Objective-C ancestor, so that the runtime never moves its properties
 */
public record SwiftFigures(
        long size, long align, long extraInhabitants, List<Long> offsets, List<Long> sizes, boolean countedBySwift) {
    public SwiftFigures {
        offsets = List.copyOf(offsets);
        sizes = List.copyOf(sizes);
    }

    /** Of a struct or an enum. */
    public static SwiftFigures ofValue(long size, long align, long extraInhabitants) {
        return new SwiftFigures(size, align, extraInhabitants, List.of(), List.of(), false);
    }

    public SwiftFigures withOffsets(List<Long> others) {
        return new SwiftFigures(size, align, extraInhabitants, others, sizes, countedBySwift);
    }
}
