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
    /** Listing every base of every class would take quadratic room in a deep hierarchy, and more in a repeated one. */
    private static final int MAX_LISTED_BASES = 64;

    private final SheetOptions options;
    private final List<Row> rows = new ArrayList<>();
    private int listedBases;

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
                other(part, depth, "", hidden.placed().kind().label(), Row.Origin.OWN);
            case Part.Base base -> base(base, depth);
        }
    }

    private void base(Part.Base base, int depth) {
        int first = rows.size();
        other(base, depth, base.placed().name(), base.placed().virtual() ? "virtual base" : "base", Row.Origin.BASE);
        boolean listed = options.listsInherited() && listedBases++ < MAX_LISTED_BASES;
        List<Part> inside = base.parts(listed ? Part.Reach.EVERY_RECORD : options.reach());
        inside.forEach(inner -> part(inner, depth + 1));
        inside.stream()
                .mapToLong(inner -> inner.bitOffset() + inner.bitSize())
                .max()
                .ifPresent(end -> tail(end, base.bitOffset() + base.bitSize(), depth + 1, ""));
        markInherited(first);
    }

    private void other(Part part, int depth, String type, String label, Row.Origin origin) {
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
                options.explain() ? ClassExplanations.of(part) : "",
                origin,
                0));
    }

    /** Adds a member, after the hole before it if there is one. */
    void member(Part.Member part, int depth, String remark, UnaryOperator<String> reword) {
        FieldLayout placed = part.placed();
        Field field = placed.field();
        if (placed.bitOffset() > part.freeBit() && !placed.takesNoRoom()) {
            rows.add(Row.gap(Row.Kind.HOLE, depth, part.freeBit(), placed.bitOffset(), ""));
        }
        String sized = field.type().innermost() instanceof CType.Opaque ? "sized by the compiler" : "";
        RecordLayout inner = part.inner(options.reach());
        rows.add(new Row(
                field.isBitField() ? Row.Kind.BIT_FIELD : Row.Kind.MEMBER,
                depth,
                placed.bitOffset(),
                placed.bitSize(),
                field.typeName(),
                field.label(),
                remark.isEmpty() || sized.isEmpty() ? remark + sized : remark + ", " + sized,
                options.explain() ? reword.apply(Explanations.of(part)) : "",
                Row.Origin.OWN,
                inner == null ? part.layouts().paddingBits(field.type()) : 0));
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
