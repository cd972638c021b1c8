package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.FieldLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the rows of a layout table, with a row for every gap. */
final class Rows {
    private static final int MAX_ROWS = 200_000;

    private final Layouts layouts;
    private final SheetOptions options;
    private final List<Row> rows = new ArrayList<>();

    Rows(Layouts layouts, SheetOptions options) {
        this.layouts = layouts;
        this.options = options;
    }

    List<Row> list() {
        return rows;
    }

    /** Adds a record's members and its tail padding. */
    Rows record(RecordLayout layout, long baseBit, int depth) {
        long end = baseBit;
        for (FieldLayout placed : layout.fields()) {
            end = member(
                    placed.movedBy(baseBit), layout.record().attributes(), end, depth, "", UnaryOperator.identity());
        }
        tail(end, baseBit + bits(layout.size()), depth, options.explain() ? Explanations.ofTail(layout) : "");
        return this;
    }

    /** Adds a member, after a hole if there is one since {@code end}, and returns the new end. */
    long member(
            FieldLayout placed,
            RecordType.Attributes attributes,
            long end,
            int depth,
            String remark,
            UnaryOperator<String> reword) {
        Field field = placed.field();
        if (placed.bitOffset() > end) {
            rows.add(Row.gap(Row.Kind.HOLE, depth, end, placed.bitOffset(), ""));
        }
        String sized = field.type().innermost() instanceof CType.Opaque ? "sized by the compiler" : "";
        rows.add(new Row(
                field.isBitField() ? Row.Kind.BIT_FIELD : Row.Kind.MEMBER,
                depth,
                placed.bitOffset(),
                placed.bitSize(),
                field.typeName(),
                field.label(),
                remark.isEmpty() || sized.isEmpty() ? remark + sized : remark + ", " + sized,
                options.explain() ? reword.apply(Explanations.of(placed, end, attributes, layouts)) : ""));
        if (rows.size() > MAX_ROWS) {
            throw new InputException("a table has more than " + Words.number(MAX_ROWS)
                    + " rows, which is the limit; leave out --expand, or use --format json");
        }
        RecordLayout nested = layouts.nested(field);
        if (nested != null
                && (options.expand()
                        || field.isAnonymousMember()
                        || (field.type() instanceof RecordType
                                && nested.record().tag() == null))) {
            record(nested, placed.bitOffset(), depth + 1);
        }
        return Math.max(end, placed.bitEnd());
    }

    /** Adds bytes that are taken, but by no known member, and returns their end. */
    long region(long start, long end, String label) {
        if (end > start) {
            rows.add(new Row(Row.Kind.MEMBER, 0, start, end - start, "", label, "", ""));
        }
        return Math.max(start, end);
    }

    void tail(long end, long limit, int depth, String explanation) {
        if (limit > end) {
            rows.add(Row.gap(Row.Kind.TAIL_PADDING, depth, end, limit, explanation));
        }
    }
}
