package dev.truesize.check;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing to say about a Java layout on one target.
 *
 * @param member null when it is about the whole layout
 */
public record Finding(@Nullable String member, Grade grade, String message) {
    /** What kind of thing, most serious first. */
    public enum Grade {
        INVALID,
        MISPLACED,
        WRONG_WIDTH,
        WRONG_KIND,
        WRONG_ORDER,
        TOO_SMALL,
        TOO_LARGE,
        ALIGNMENT,
        UNKNOWN_MEMBER,
        UNUSED_IGNORE,
        NOT_CHECKED;

        public boolean isError() {
            return compareTo(TOO_LARGE) <= 0;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        public String severity() {
            return isError() ? "error" : "warning";
        }
    }
}
