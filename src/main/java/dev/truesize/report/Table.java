package dev.truesize.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Text in columns. A line may also span the table. */
public final class Table {
    private static final int LINE_WIDTH = 100;

    /** A longer cell widens no column. It pushes its row to the right or, if it comes first, gets a line of its own. */
    private static final int MAX_COLUMN_WIDTH = 44;

    private final String alignments;
    private final int[] widths;
    private final List<Line> lines = new ArrayList<>();

    private record Line(List<String> cells, boolean spans, UnaryOperator<String> paint) {}

    /** One character for each column: {@code <} aligns it left, and {@code >} right. */
    public Table(String alignments) {
        this.alignments = alignments;
        this.widths = new int[alignments.length()];
    }

    public void row(String... cells) {
        row(UnaryOperator.identity(), cells);
    }

    public void row(UnaryOperator<String> paint, String... cells) {
        for (int i = 0; i < cells.length; i++) {
            widths[i] = Math.max(widths[i], cells[i].length() <= MAX_COLUMN_WIDTH ? cells[i].length() : 0);
        }
        lines.add(new Line(List.of(cells), false, paint));
    }

    public void span(UnaryOperator<String> paint, String text) {
        lines.add(new Line(List.of(text), true, paint));
    }

    public void print(PrintWriter out, String indent) {
        for (Line line : lines) {
            List<String> cells = line.cells();
            if (!line.spans() && cells.size() > 1 && cells.getFirst().length() > MAX_COLUMN_WIDTH) {
                out.println(indent + line.paint().apply(cells.getFirst()));
                cells = new ArrayList<>(cells);
                cells.set(0, "");
            }
            out.println(indent + line.paint().apply(line.spans() ? cells.getFirst() : aligned(cells)));
        }
    }

    /** Breaks a sentence into lines that fit after a margin. */
    public static List<String> wrap(String text, int margin) {
        List<String> wrapped = new ArrayList<>();
        String rest = text;
        while (rest.length() > LINE_WIDTH - margin && rest.lastIndexOf(' ', LINE_WIDTH - margin) > 0) {
            int end = rest.lastIndexOf(' ', LINE_WIDTH - margin);
            wrapped.add(rest.substring(0, end));
            rest = rest.substring(end + 1);
        }
        wrapped.add(rest);
        return wrapped;
    }

    /** Prints a sentence, indenting the lines after its first a little further. */
    public static void paragraph(PrintWriter out, String indent, String text) {
        out.println(indent + String.join("\n  " + indent, wrap(text, indent.length() + 2)));
    }

    private String aligned(List<String> cells) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            if (widths[i] > 0 || !cells.get(i).isEmpty()) {
                String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
                text.append(alignments.charAt(i) == '>' ? padding + cells.get(i) : cells.get(i) + padding)
                        .append("  ");
            }
        }
        return text.toString().stripTrailing();
    }
}
