package dev.truesize.check.finding;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing to say about a Java layout, constant or call on one target.
 *
 * @param member null when it is about the whole
 */
public record Finding(@Nullable String member, Grade grade, String message) {
    /** The kinds of finding, most serious first. */
    public enum Grade {
        INVALID,
        MISPLACED,
        WRONG_WIDTH,
        WRONG_KIND,
        WRONG_ORDER,
        WRONG_VALUE,
        WRONG_COUNT,
        WRONG_CONVENTION,
        WRONG_SYMBOL,
        TOO_SMALL,
        TOO_LARGE,
        /** It differs from C, but in a way that works on this target. */
        DIFFERS,
        SWAPPED,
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

    public boolean isError() {
        return grade.isError();
    }

    public Finding withGrade(Grade other) {
        return new Finding(member, other, message);
    }

    public Finding adding(String more) {
        return new Finding(member, grade, message + more);
    }
}
