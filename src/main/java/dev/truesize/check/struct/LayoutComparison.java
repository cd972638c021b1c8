package dev.truesize.check.struct;

import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.request.Pair;
import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.ffm.LayoutSource;
import dev.truesize.layout.Layouts;
import dev.truesize.model.NamedRecord;
import java.util.ArrayList;
import java.util.List;

/** Compares one layout with one C type. */
public final class LayoutComparison {
    private static final int MAX_LINES = 10_000;

    private LayoutComparison() {}

    public static Check compare(JavaLayout java, NamedRecord record, Layouts layouts, Pair pair) {
        CPart whole = CPart.whole(record, layouts);
        boolean isJna = pair.isOfClass();
        LayoutMatcher matcher =
                new LayoutMatcher(java, whole, new LayoutMatcher.Allowances(pair.renames(), pair.prefix(), isJna));
        boolean hidesAll = !java.holdsValue()
                && whole.within(0, whole.size()).stream().anyMatch(part -> part.isLeaf() && part.size() > 0);
        if (hidesAll && matcher.findings().stream().noneMatch(Finding::isError)) {
            return Check.notChecked(
                    layouts.target(),
                    pair.source(),
                    record.name(),
                    "it is all padding, so only its size could be compared");
        }
        List<Check.Line> cLines = new ArrayList<>();
        addLines(whole, cLines);
        return new Check(
                Subject.LAYOUT,
                layouts.target(),
                pair.source(),
                record.name(),
                record.location(),
                matcher.comparedMembers(),
                matcher.findings(),
                new Check.Detail(
                        linesOf(java),
                        cLines,
                        isJna ? null : () -> LayoutSource.text(new FfmLayouts(layouts).of(record))));
    }

    /** Each member at any depth, as {@link Check.Detail} holds them. */
    public static List<Check.Line> linesOf(JavaLayout java) {
        List<Check.Line> lines = new ArrayList<>();
        addLines(java, 0, "", lines);
        return lines;
    }

    private static void addLines(JavaLayout group, long base, String prefix, List<Check.Line> lines) {
        for (JavaLayout.Member member :
                group.isGroup() ? group.placedAt(base) : List.of(new JavaLayout.Member(group, base))) {
            JavaLayout layout = member.layout();
            boolean named = LayoutMatcher.nameOf(layout) != null;
            if (layout.isGroup()) {
                addLines(layout, member.offset(), named ? prefix + layout.name() + "." : prefix, lines);
            } else {
                lines.add(new Check.Line(
                        member.offset(),
                        layout.size(),
                        layout.typeName() + (named ? " " + prefix + layout.name() : ""),
                        layout.element().kind() == JavaLayout.Kind.PADDING));
            }
        }
    }

    private static void addLines(CPart record, List<Check.Line> lines) {
        for (CPart part : record.members()) {
            if (part.isRecord() && lines.size() < MAX_LINES) {
                addLines(part, lines);
            } else {
                lines.add(new Check.Line(part.offset(), part.size(), part.describe(), false));
            }
        }
    }
}
