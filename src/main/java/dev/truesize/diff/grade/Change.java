package dev.truesize.diff.grade;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One change to a type.
 *
 * @param member the member, enumerator or virtual function, by its old name if it had one; null for the type as a whole
 */
public record Change(Kind kind, @Nullable String member, String message) {

    /** Whether code that was built against the old type still works with the new one. */
    public enum Grade {
        BREAKING,
        COMPATIBLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Every change that there is a rule for, with its grade. */
    public enum Kind {
        TYPE_REMOVED(Grade.BREAKING),
        TYPE_CHANGED(Grade.BREAKING),
        SIZE(Grade.BREAKING),
        ALIGNMENT(Grade.BREAKING),
        PASSING(Grade.BREAKING),
        BASES(Grade.BREAKING),
        MEMBER_REMOVED(Grade.BREAKING),
        MEMBER_ADDED(Grade.BREAKING),
        MEMBER_MOVED(Grade.BREAKING),
        MEMBER_RESIZED(Grade.BREAKING),
        MEMBER_RETYPED(Grade.BREAKING),
        SIGNATURE(Grade.BREAKING),
        VIRTUAL_ADDED(Grade.BREAKING),
        VIRTUAL_REMOVED(Grade.BREAKING),
        VIRTUAL_MOVED(Grade.BREAKING),
        ENUMERATOR_VALUE(Grade.BREAKING),
        ENUMERATOR_REMOVED(Grade.BREAKING),
        TYPE_ADDED(Grade.COMPATIBLE),
        ENUMERATOR_ADDED(Grade.COMPATIBLE),
        ALTERNATIVE_ADDED(Grade.COMPATIBLE),
        RESERVED_USED(Grade.COMPATIBLE),
        RENAMED(Grade.COMPATIBLE),
        RESPELLED(Grade.COMPATIBLE);

        private final Grade grade;

        Kind(Grade grade) {
            this.grade = grade;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Grade grade() {
        return kind.grade;
    }

    public boolean breaks() {
        return grade() == Grade.BREAKING;
    }
}
