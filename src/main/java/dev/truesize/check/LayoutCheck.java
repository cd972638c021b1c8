package dev.truesize.check;

import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.ffm.LayoutSource;
import dev.truesize.layout.Layouts;
import dev.truesize.model.NamedRecord;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Java layout against one C type on one target.
 *
 * @param cType null if the layout could not be paired or read
 * @param members how many members were compared
 * @param detail null if nothing was compared
 */
public record LayoutCheck(
        Target target,
        String source,
        @Nullable String cType,
        int members,
        List<Finding> findings,
        @Nullable Detail detail) {
    public LayoutCheck {
        findings = List.copyOf(findings);
    }

    /** A member on either side, with its offset and size in bytes. */
    public record Line(long offset, long size, String text) {}

    /** Both layouts member by member, and the Java that would be right. */
    public record Detail(List<Line> java, List<Line> c, Supplier<String> correction) {}

    public static LayoutCheck compare(JavaLayout java, NamedRecord record, Layouts layouts, Pair pair) {
        CPart whole = CPart.whole(record, layouts);
        LayoutMatcher matcher = new LayoutMatcher(java, whole, pair);
        boolean hidesAll = !java.holdsValue()
                && whole.within(0, whole.size()).stream().anyMatch(part -> part.isLeaf() && part.size() > 0);
        if (hidesAll
                && matcher.findings().stream()
                        .noneMatch(finding -> finding.grade().isError())) {
            return notChecked(
                    layouts.target(),
                    pair.source(),
                    record.name(),
                    "it is all padding, so only its size could be compared");
        }
        List<Line> javaLines = new ArrayList<>();
        addLines(java, 0, "", javaLines);
        List<Line> cLines = new ArrayList<>();
        addLines(whole, cLines);
        return new LayoutCheck(
                layouts.target(),
                pair.source(),
                record.name(),
                matcher.comparedMembers(),
                matcher.findings(),
                new Detail(javaLines, cLines, () -> LayoutSource.text(new FfmLayouts(layouts).of(record))));
    }

    public static LayoutCheck notChecked(Target target, String source, @Nullable String cType, String reason) {
        return new LayoutCheck(
                target, source, cType, 0, List.of(new Finding(null, Finding.Grade.NOT_CHECKED, reason)), null);
    }

    static LayoutCheck invalid(Target target, String source, String cType, String reason) {
        return new LayoutCheck(
                target, source, cType, 0, List.of(new Finding(null, Finding.Grade.INVALID, reason)), null);
    }

    public boolean wasCompared() {
        return detail != null;
    }

    public boolean failed() {
        return findings.stream().anyMatch(finding -> finding.grade().isError());
    }

    LayoutCheck withFindings(List<Finding> replacement) {
        return new LayoutCheck(target, source, cType, members, replacement, detail);
    }

    private static void addLines(JavaLayout group, long base, String prefix, List<Line> lines) {
        for (JavaLayout.Member member :
                group.isGroup() ? group.placedAt(base) : List.of(new JavaLayout.Member(group, base))) {
            JavaLayout layout = member.layout();
            boolean named = layout.name() != null && !layout.name().startsWith("$anon$");
            if (layout.isGroup()) {
                addLines(layout, member.offset(), named ? prefix + layout.name() + "." : prefix, lines);
            } else {
                lines.add(new Line(
                        member.offset(),
                        layout.size(),
                        layout.typeName() + (named ? " " + prefix + layout.name() : "")));
            }
        }
    }

    private static void addLines(CPart record, List<Line> lines) {
        for (CPart part : record.members()) {
            if (part.isRecord() && lines.size() < 10_000) {
                addLines(part, lines);
            } else {
                lines.add(new Line(part.offset(), part.size(), part.describe()));
            }
        }
    }
}
