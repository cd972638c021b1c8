package dev.truesize.show;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.Prediction;
import dev.truesize.model.Range;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.sheet.Row;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Prints layouts as tables. Targets that agree on a type share one table. */
public record ShowText(PrintWriter out, Style style, SheetOptions options) {
    private static final String INDENT = "  ";
    private static final int EXPLANATION_MARGIN = 19;

    public void print(List<Prediction> predictions) {
        List<Supplier<List<Sheet>>> types = Sheet.byType(predictions, options);
        for (int i = 0; i < types.size(); i++) {
            out.print(i == 0 ? "" : "\n");
            printType(types.get(i).get());
        }
        Sheet.notes(predictions).forEach(line -> Table.paragraph(out, "", line));
        List<String> skipped = Sheet.skipped(predictions);
        skipped.forEach(line -> out.println(style.notable(line)));
        if (types.isEmpty() && skipped.isEmpty() && predictions.stream().noneMatch(TypeQuery::leftNoType)) {
            out.println(Sheet.NO_TYPES);
        }
    }

    private void printType(List<Sheet> sheets) {
        List<List<Sheet>> groups = Sheet.alike(sheets);
        Predicate<Row> differing = groups.size() == 1 ? _ -> false : notInAll(groups);
        out.println(style.bold(sheets.getFirst().type().name()) + "  "
                + style.dim(sheets.getFirst().type().location().toString())
                + (groups.size() > 1
                        ? "  " + style.notable(groups.size() + " layouts; * marks the rows that differ")
                        : ""));
        String separator = "";
        for (List<Sheet> group : groups) {
            out.print(separator);
            separator = "\n";
            Table.paragraph(out, INDENT, "on " + Sheet.targets(group));
            if (!group.getFirst().rows().isEmpty()) {
                table(group, differing).print(out, INDENT);
            }
            printClosing(group);
        }
    }

    private static Predicate<Row> notInAll(List<List<Sheet>> groups) {
        Set<Row> common = new HashSet<>(groups.getFirst().getFirst().places());
        groups.forEach(group -> common.retainAll(new HashSet<>(group.getFirst().places())));
        return row -> !common.contains(row.placeOnly());
    }

    private Table table(List<Sheet> group, Predicate<Row> differing) {
        Table table = new Table("<<>><<<");
        table.row(style::dim, "", " ", "offset", "size", "type", "member");
        long lineSize = group.stream()
                .mapToInt(sheet -> sheet.type().target().cacheLineSize())
                .min()
                .orElseThrow();
        long line = 0;
        int members = 0;
        for (Row row : group.getFirst().rows()) {
            long rowLine = row.bitOffset() / Byte.SIZE / lineSize;
            if (rowLine > line && row.bitSize() > 0 && group.getFirst().type().isSized()) {
                table.span(style::dim, cacheLineMark(rowLine * lineSize, row, group));
            }
            line = row.bitSize() > 0 ? rowLine : line;
            boolean differs = differing.test(row);
            String nesting = INDENT.repeat(row.depth());
            table.row(
                    differs ? style::notable : row.isGap() ? style::dim : UnaryOperator.identity(),
                    differs ? "*" : "",
                    row.depth() == 0 && !row.isGap() ? String.valueOf(ByteMap.key(members++)) : "",
                    group.getFirst().offsetOf(row),
                    row.sizeInWords(),
                    nesting + row.type(),
                    nesting + row.name(),
                    row.remark());
            if (!row.explanation().isEmpty()) {
                Table.wrap(row.explanation(), EXPLANATION_MARGIN + INDENT.length())
                        .forEach(text -> table.span(style::dim, " ".repeat(EXPLANATION_MARGIN) + text));
            }
        }
        return table;
    }

    private static String cacheLineMark(long boundary, Row next, List<Sheet> group) {
        List<Sheet> affected = group.stream()
                .filter(sheet -> boundary % sheet.type().target().cacheLineSize() == 0)
                .toList();
        return "---- cache line at " + boundary + (next.bitOffset() > bits(boundary) ? ", inside the row above" : "")
                + (affected.size() < group.size() ? " (" + Sheet.targets(affected) + ")" : "") + " ----";
    }

    private void printClosing(List<Sheet> group) {
        Sheet first = group.getFirst();
        Map<String, List<Sheet>> byBlock = Sheet.byBlock(group);
        Range block = byBlock.size() == 1 ? first.type().block() : null;
        if (first.rows().stream().allMatch(Row::isPlaced)) {
            ByteMap.lines(first.rows(), first.size(), block == null ? first.size() : block.min())
                    .forEach(line -> out.println(INDENT + line));
        }
        Sheet.sentences(group, options).forEach(sentence -> Table.paragraph(out, INDENT, sentence));
        if (byBlock.size() == 1) {
            String closing = first.sizes() + ", " + first.blockSummary();
            (Table.wrap(closing, INDENT.length()).size() == 1
                            ? List.of(closing)
                            : List.of(first.sizes() + ",", first.blockSummary()))
                    .forEach(line -> out.println(INDENT + style.bold(line)));
        } else {
            out.println(INDENT + style.bold(first.sizes()));
            byBlock.forEach(
                    (summary, sheets) -> out.println(INDENT + style.bold(summary) + " on " + Sheet.targets(sheets)));
        }
    }
}
