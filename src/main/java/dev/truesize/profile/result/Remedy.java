package dev.truesize.profile.result;

import static java.util.Objects.requireNonNull;

import java.util.Locale;

/**
 * A change that would shrink the heap. Two remedies for one subject are alternatives, and their savings do not add up.
 *
 * @param subject a type's name, or a site
 * @param savedBytes of blocks, by the model of the allocator that ran
 */
public record Remedy(Kind kind, String subject, long savedBytes, String change) {
    public Remedy {
        requireNonNull(kind);
        requireNonNull(subject);
        requireNonNull(change);
    }

    /** What a remedy rests on. */
    public enum Kind {
        /** The layout alone. */
        REORDER,
        /** The values that members had in this one run. */
        NARROW,
        /** Nothing but the size: the type is a few bytes over a size class. */
        TRIM,
        /** A request is a few bytes over a size class. */
        REQUEST;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
