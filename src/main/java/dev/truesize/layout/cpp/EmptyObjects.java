package dev.truesize.layout.cpp;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The empty objects in a class under construction. Two objects of one class may not have one address, which can only
 * happen to empty objects. Immutable, so that a search can branch.
 */
final class EmptyObjects {
    private static final int MAX_STEPS = 1_000_000;

    private final CppLayouts layouts;
    private final @Nullable EmptyObjects earlier;
    private final List<Piece> pieces;

    /** No empty object lies at or after this offset. */
    private final long end;

    /** A member or a base, at an offset in bytes. A base is not {@code whole}: its virtual bases are pieces of their own. */
    record Piece(CType type, long offset, boolean whole) {}

    EmptyObjects(CppLayouts layouts) {
        this(layouts, null, List.of(), 0);
    }

    private EmptyObjects(CppLayouts layouts, @Nullable EmptyObjects earlier, List<Piece> pieces, long end) {
        this.layouts = layouts;
        this.earlier = earlier;
        this.pieces = pieces;
        this.end = end;
    }

    /** Objects at or after {@code limit} are forgotten. */
    EmptyObjects plus(List<Piece> more, long limit) {
        long reach = Math.min(limit, reach(more));
        return reach == 0 ? this : new EmptyObjects(layouts, this, more, Math.max(end, reach));
    }

    /** Whether the candidate pieces would put an object at the address of another of its class. */
    boolean clashWith(List<Piece> candidate) {
        long from = candidate.stream().mapToLong(Piece::offset).min().orElseThrow();
        long to = Math.min(end, reach(candidate));
        if (from >= to) {
            return false;
        }
        Window added = new Window(from, to);
        candidate.forEach(added::collect);
        Window present = new Window(from, to);
        for (EmptyObjects link = this; link != null && link.end > from; link = link.earlier) {
            link.pieces.forEach(present::collect);
        }
        return added.offsets.entrySet().stream()
                .anyMatch(entry -> !Collections.disjoint(
                        entry.getValue(), present.offsets.getOrDefault(entry.getKey(), Set.of())));
    }

    private long reach(List<Piece> some) {
        return some.stream()
                .filter(piece -> holdsEmpty(piece.type()))
                .mapToLong(
                        piece -> piece.offset() + layouts.shapeOf(piece.type()).size())
                .max()
                .orElse(0);
    }

    private boolean holdsEmpty(CType type) {
        return type.innermost() instanceof RecordType record
                && layouts.traitsOf(record).holdsEmpty();
    }

    /** The offsets of each empty class within a range. */
    private final class Window {
        final IdentityHashMap<RecordType, Set<Long>> offsets = new IdentityHashMap<>();
        private final long from;
        private final long to;
        private int steps;

        Window(long from, long to) {
            this.from = from;
            this.to = to;
        }

        void collect(Piece piece) {
            if (piece.offset() >= to || !holdsEmpty(piece.type())) {
                return;
            }
            RecordType record = (RecordType) piece.type().innermost();
            long stride = Math.max(1, layouts.of(record).size());
            long last =
                    Math.min(to, piece.offset() + layouts.shapeOf(piece.type()).size());
            for (long at = piece.offset() + Math.max(0, from - piece.offset()) / stride * stride;
                    at < last;
                    at += stride) {
                collect(record, at, piece.whole());
            }
        }

        private void collect(RecordType record, long at, boolean whole) {
            if (++steps > MAX_STEPS) {
                throw new InputException(
                        CSyntax.spell(record) + " is among more than a million empty objects, which is the limit");
            }
            if (layouts.traitsOf(record).empty()) {
                offsets.computeIfAbsent(record, _ -> new HashSet<>()).add(at);
            }
            RecordLayout layout = layouts.of(record);
            for (BaseLayout base : layout.ofClass().bases()) {
                if (whole || !base.virtual()) {
                    collect(new Piece(base.type(), at + base.offset(), false));
                }
            }
            layout.fields()
                    .forEach(placed -> collect(new Piece(placed.field().type(), at + placed.byteOffset(), true)));
        }
    }
}
