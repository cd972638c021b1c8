package dev.truesize.check.finding;

import dev.truesize.model.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing to say about a Java layout, constant or call on one target.
 *
 * @param member null when it is about the whole
 * @param cause the fault without the names of its place, so that findings of one cause can be shown together
 * @param values what the two sides have, free of any wording. A baseline accepts the finding while these stay the same
 */
public record Finding(
        @Nullable String member, Grade grade, String message, String cause, Severity severity, List<String> values) {
    public Finding {
        values = List.copyOf(values);
    }

    public Finding(@Nullable String member, Grade grade, String message) {
        this(member, grade, message, message, grade.usual, List.of());
    }

    /** Only an error fails a run. */
    public enum Severity {
        ERROR,
        WARNING,
        /** The configuration asks not to be told. */
        OFF;

        public static Severity named(String label) {
            return find(values(), "severity", label);
        }

        public String label() {
            return labelOf(this);
        }
    }

    /** The kinds of finding, most harmful first: those that corrupt memory, then values, then those that fail loudly. */
    public enum Grade {
        TOO_SMALL(Severity.ERROR),
        WRONG_CONVENTION(Severity.ERROR),
        WRONG_COUNT(Severity.ERROR),
        MISPLACED(Severity.ERROR),
        WRONG_WIDTH(Severity.ERROR),
        WRONG_KIND(Severity.ERROR),
        WRONG_ORDER(Severity.ERROR),
        WRONG_VALUE(Severity.ERROR),
        WRONG_SYMBOL(Severity.ERROR),
        INVALID(Severity.ERROR),
        TOO_LARGE(Severity.ERROR),
        /** A second call reads the error code of the first. */
        STALE_ERRNO(Severity.WARNING),
        /** It differs from C, but in a way that works on this target. */
        DIFFERS(Severity.WARNING),
        SWAPPED(Severity.WARNING),
        ALIGNMENT(Severity.WARNING),
        UNKNOWN_MEMBER(Severity.WARNING),
        UNUSED_IGNORE(Severity.WARNING),
        NOT_CHECKED(Severity.WARNING);

        private final Severity usual;

        Grade(Severity usual) {
            this.usual = usual;
        }

        public static Grade named(String label) {
            return find(values(), "kind of finding", label);
        }

        public String label() {
            return labelOf(this);
        }
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    public Finding withMember(String other) {
        return new Finding(other, grade, message, cause, severity, values);
    }

    public Finding withGrade(Grade other) {
        return new Finding(member, other, message, cause, other.usual, values);
    }

    public Finding withCause(String other) {
        return new Finding(member, grade, message, other, severity, values);
    }

    public Finding withSeverity(Severity other) {
        return new Finding(member, grade, message, cause, other, values);
    }

    /** The same, with more values. */
    public Finding about(Object... more) {
        return new Finding(
                member,
                grade,
                message,
                cause,
                severity,
                Stream.concat(values.stream(), Arrays.stream(more).map(String::valueOf))
                        .toList());
    }

    public Finding adding(String more) {
        return new Finding(member, grade, message + more, cause + more, severity, values);
    }

    private static String labelOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** A hyphen may stand for a space, as in SARIF's names of rules. */
    private static <E extends Enum<E>> E find(E[] constants, String noun, String label) {
        return Arrays.stream(constants)
                .filter(constant -> labelOf(constant).equals(label.replace('-', ' ')))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(
                        noun,
                        label,
                        Arrays.stream(constants).map(Finding::labelOf).toList()));
    }
}
