package dev.truesize.evidence;

import java.util.Objects;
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

    /** Written out, as a large header makes a million calls before the generated methods are fast. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Figure figure
                && quantity == figure.quantity
                && type.equals(figure.type)
                && Objects.equals(member, figure.member);
    }

    @Override
    public int hashCode() {
        return (type.hashCode() * 8191 + Objects.hashCode(member)) * 31 + quantity.hashCode();
    }
}
