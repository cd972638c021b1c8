package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;

import dev.truesize.read.source.parser.Cursor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts each {@code sizeof}, and each number that may hold one, apart from the cases that know a harmless use of it. */
final class SizeReads {
    private final List<Cursor> reads = new ArrayList<>();
    private final BitSet explained = new BitSet();

    /** The instantiations of a template share the places of its text. */
    private final Set<Integer> placesOfSizes = new HashSet<>();

    void count(Cursor read) {
        reads.add(read);
        if (read.is(CXCursor_UnaryExpr())) {
            placesOfSizes.add(read.rawPlace());
        }
    }

    void explain(Cursor read) {
        explained.set(read.number());
    }

    /** The reads since the last call that no case has explained. */
    List<Cursor> takeUnexplained() {
        List<Cursor> left =
                reads.stream().filter(read -> !explained.get(read.number())).toList();
        reads.clear();
        return left;
    }

    /** Each {@code sizeof} that lies outside the code that was read, as in a base class. The compiler checks an assertion again. */
    List<Cursor> neverCounted(List<Cursor> declarations) {
        List<Cursor> found =
                Cursor.allDescendants(declarations, Set.of(CXCursor_UnaryExpr(), CXCursor_StaticAssert())).stream()
                        .flatMap(List::stream)
                        .toList();
        Set<Integer> known = new HashSet<>(placesOfSizes);
        List<Cursor> assertions = new ArrayList<>(declarations);
        assertions.addAll(found);
        assertions.removeIf(one -> !one.is(CXCursor_StaticAssert()));
        Cursor.allDescendants(assertions, Set.of(CXCursor_UnaryExpr()))
                .forEach(sizes -> sizes.forEach(size -> known.add(size.rawPlace())));
        return found.stream()
                .filter(one -> one.is(CXCursor_UnaryExpr()) && !known.contains(one.rawPlace()))
                .toList();
    }
}
