package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.Part;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the rows of a layout table, with a row for every gap. */
final class Rows {

    private final SheetOptions options;
    private final List<Row> rows = new ArrayList<>();

    Rows(SheetOptions options) {
        this.options = options;
    }

    List<Row> list() {
        return rows;
    }

    /** Adds a record's members and its tail padding. */
    Rows record(LaidOutRecord type) {
        return record(type.layout(), type.walk(options.reach()), 0, bits(type.size()), 0);
    }

    private Rows record(RecordLayout layout, List<Part> parts, long baseBit, long bitSize, int depth) {
        parts.forEach(part -> part(part, depth));
        tail(
                baseBit + layout.usedBitEnd(),
                baseBit + bitSize,
                depth,
                options.explain() ? Explanations.ofTail(layout) : "");
        return this;
    }

    private void part(Part part, int depth) {
        switch (part) {
            case Part.Member member -> member(member, depth, "", UnaryOperator.identity());
            case Part.Hidden hidden ->
                other(part, depth, "", hidden.placed().kind().label());
            case Part.Base base -> {
                int first = rows.size();
                other(part, depth, base.placed().name(), base.placed().virtual() ? "virtual base" : "base");
                List<Part> inside = part.parts(options.reach());
                inside.forEach(inner -> part(inner, depth + 1));
                inside.stream()
                        .mapToLong(inner -> inner.bitOffset() + inner.bitSize())
                        .max()
                        .ifPresent(end -> tail(end, part.bitOffset() + part.bitSize(), depth + 1, ""));
                markInherited(first);
            }
        }
    }

    private void other(Part part, int depth, String type, String label) {
        if (part.bitOffset() > part.freeBit() && part.bitSize() > 0) {
            rows.add(Row.gap(Row.Kind.HOLE, depth, part.freeBit(), part.bitOffset(), ""));
        }
        rows.add(new Row(
                Row.Kind.MEMBER,
                depth,
                part.bitOffset(),
                part.bitSize(),
                type,
                "(" + label + ")",
                "",
                options.explain() ? ClassExplanations.of(part) : ""));
    }

    /** Adds a member, after the hole before it if there is one. */
    void member(Part.Member part, int depth, String remark, UnaryOperator<String> reword) {
        FieldLayout placed = part.placed();
        Field field = placed.field();
        if (placed.bitOffset() > part.freeBit() && !placed.takesNoRoom()) {
            rows.add(Row.gap(Row.Kind.HOLE, depth, part.freeBit(), placed.bitOffset(), ""));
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
                options.explain() ? reword.apply(Explanations.of(part)) : ""));
        RecordLayout inner = part.inner(options.reach());
        if (inner != null) {
            record(inner, part.parts(options.reach()), placed.bitOffset(), placed.bitSize(), depth + 1);
        }
    }

    void add(Row row) {
        rows.add(row);
    }

    /** Marks the rows from this index to the last so far. */
    void markInherited(int first) {
        rows.subList(first, rows.size()).replaceAll(Row::asInherited);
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
