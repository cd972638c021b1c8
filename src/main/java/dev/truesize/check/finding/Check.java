package dev.truesize.check.finding;

import dev.truesize.model.Location;
import dev.truesize.target.Target;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Java layout, constant or call against its counterpart in C, on one target.
 *
 * @param source as {@code CLASS#MEMBER}, or a class alone
 * @param location where C declares it; null if nothing was compared
 * @param members how many members of a layout were compared
 * @param detail null unless two layouts were compared
 */
public record Check(
        Subject subject,
        Target target,
        String source,
        String cName,
        @Nullable Location location,
        int members,
        List<Finding> findings,
        @Nullable Detail detail) {
    public Check {
        findings = List.copyOf(findings);
    }

    /** A member on either side, with its offset and size in bytes. */
    public record Line(long offset, long size, String text, boolean isPadding) {}

    /** Both layouts member by member, and the Java that would be right, where that is a {@code MemoryLayout}. */
    public record Detail(
            List<Line> java, List<Line> c, @Nullable Supplier<String> correction) {}

    /** A constant or a call that was compared with the C declaration at {@code location}. */
    public static Check ofSymbol(
            Subject subject, Target target, String source, String cName, Location location, List<Finding> findings) {
        return new Check(subject, target, source, cName, location, 0, findings, null);
    }

    /** A layout that could not be compared, with the finding that says why. */
    public static Check stopped(Target target, String source, String cType, Finding.Grade grade, String reason) {
        return new Check(
                Subject.LAYOUT, target, source, cType, null, 0, List.of(new Finding(null, grade, reason)), null);
    }

    public static Check notChecked(Target target, String source, String cType, String reason) {
        return stopped(target, source, cType, Finding.Grade.NOT_CHECKED, reason);
    }

    public boolean wasCompared() {
        return location != null;
    }

    /** Whether it came to a verdict: it was compared, or failed before it could be. */
    public boolean wasJudged() {
        return wasCompared() || failed();
    }

    public boolean failed() {
        return findings.stream().anyMatch(Finding::isError);
    }

    public Check withFindings(List<Finding> replacement) {
        return new Check(subject, target, source, cName, location, members, replacement, detail);
    }

    public Check withSource(String other) {
        return new Check(subject, target, other, cName, location, members, findings, detail);
    }
}
