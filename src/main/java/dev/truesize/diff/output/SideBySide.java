package dev.truesize.diff.output;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.TypeDifference.MemberPair;
import dev.truesize.diff.Finding;
import dev.truesize.model.CSyntax;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of a type's old and new members. */
final class SideBySide {
    private static final int CONTEXT_ROWS = 2;
    private static final int MAX_DECLARATION = 36;

    /** The old and the new member at one offset. */
    private record Row(
            long bitOffset,
            @Nullable MemberPair old,
            @Nullable MemberPair fresh) {}

    private SideBySide() {}

    /** The old and the new members by offset, with a star where a change lies. Empty if no member has a breaking change. */
    static List<String> of(Finding finding) {
        Set<String> changed = finding.changes().stream()
                .flatMap(change -> Stream.ofNullable(change.member()))
                .collect(Collectors.toSet());
        List<Row> rows = rows(finding.members());
        List<Boolean> marked = rows.stream()
                .map(row -> Stream.of(row.old(), row.fresh())
                        .anyMatch(pair -> pair != null && changed.contains(pair.path())))
                .toList();
        if (!finding.breaks() || !marked.contains(true)) {
            return List.of();
        }
        Table table = new Table("<>><><");
        table.row(" ", "offset", "size", "old", "size", "new");
        boolean skipping = false;
        for (int i = 0; i < rows.size(); i++) {
            boolean shown = marked.subList(Math.max(0, i - CONTEXT_ROWS), Math.min(rows.size(), i + CONTEXT_ROWS + 1))
                    .contains(true);
            if (shown) {
                table.row(cells(rows.get(i), marked.get(i)));
            } else if (!skipping) {
                table.row("", "...");
            }
            skipping = !shown;
        }
        StringWriter text = new StringWriter();
        table.print(new PrintWriter(text), "");
        return text.toString().lines().toList();
    }

    private static List<Row> rows(List<MemberPair> members) {
        Map<Long, List<MemberPair>> old = new TreeMap<>();
        Map<Long, List<MemberPair>> fresh = new TreeMap<>();
        for (MemberPair pair : members.stream()
                .sorted(Comparator.comparing((MemberPair pair) -> !pair.staysInPlace())
                        .thenComparing(pair -> pair.was() == null || pair.now() == null))
                .toList()) {
            if (pair.was() != null) {
                old.computeIfAbsent(pair.was().bitOffset(), _ -> new ArrayList<>())
                        .add(pair);
            }
            if (pair.now() != null) {
                fresh.computeIfAbsent(pair.now().bitOffset(), _ -> new ArrayList<>())
                        .add(pair);
            }
        }
        return Stream.concat(old.keySet().stream(), fresh.keySet().stream())
                .distinct()
                .sorted()
                .flatMap(offset -> {
                    List<MemberPair> left = old.getOrDefault(offset, List.of());
                    List<MemberPair> right = fresh.getOrDefault(offset, List.of());
                    return IntStream.range(0, Math.max(left.size(), right.size()))
                            .mapToObj(i -> new Row(
                                    offset,
                                    i < left.size() ? left.get(i) : null,
                                    i < right.size() ? right.get(i) : null));
                })
                .toList();
    }

    private static String[] cells(Row row, boolean marked) {
        return Stream.of(
                        List.of(marked ? "*" : "", Words.offset(row.bitOffset(), false)),
                        row.old() == null
                                ? List.of("", "")
                                : cells(
                                        row.old().path(),
                                        Objects.requireNonNull(row.old().was())),
                        row.fresh() == null
                                ? List.of("", "")
                                : cells(
                                        row.fresh().path(),
                                        Objects.requireNonNull(row.fresh().now())))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    /** A long type gives way to the name, so that both sides fit in a line. */
    private static List<String> cells(String path, Baseline.Member member) {
        String declaration = path.endsWith("::")
                ? "base " + path.substring(0, path.length() - 2)
                : member.declared() == null
                        ? path
                        : CSyntax.declare(member.declared().spelling(), path);
        return List.of(
                Words.size(member.bitSize(), false),
                declaration.length() <= MAX_DECLARATION
                        ? declaration
                        : path.endsWith("::")
                                ? declaration.substring(0, MAX_DECLARATION - 3) + "..."
                                : "... " + path.substring(Math.max(0, path.length() + 4 - MAX_DECLARATION)));
    }
}
