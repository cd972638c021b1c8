package dev.truesize.evidence;

import org.jspecify.annotations.Nullable;

/**
 * One question with a number for an answer: a quantity of a type, or of one of its members.
 *
 * @param member null when the figure is about the whole type
 */
public record Figure(String type, @Nullable String member, Quantity quantity) {
    public static Figure of(String type, Quantity quantity) {
        return new Figure(type, null, quantity);
    }
}
