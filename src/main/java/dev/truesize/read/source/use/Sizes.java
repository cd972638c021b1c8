package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A new order makes a type smaller. This finds the uses of {@code sizeof} that count on the present size. */
final class Sizes {
    /** The last is an operator whose spelling is not known. */
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "&", "<<", ">>", "");

    private final UseLog log;
    private final UserTypes types;

    Sizes(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** Each {@code sizeof} that an expression's value rests on. A quotient of two sizes counts elements, and rests on neither. */
    static List<Cursor> termsOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (bare.is(CXCursor_DeclRefExpr())
                && bare.type().isConst()
                && bare.referenced().is(CXCursor_VarDecl())) {
            // A constant can name itself in its initialiser, but then has no value.
            return bare.referenced()
                    .initialiser()
                    .filter(value -> Syntax.constant(value).isPresent())
                    .map(Sizes::termsOf)
                    .orElse(List.of());
        }
        if (!bare.is(CXCursor_BinaryOperator())) {
            return bare.is(CXCursor_UnaryExpr()) ? List.of(bare) : List.of();
        }
        if (!ARITHMETIC.contains(bare.operator())) {
            return List.of();
        }
        List<Cursor> left = termsOf(bare.operands().getFirst());
        List<Cursor> right = termsOf(bare.operands().getLast());
        return !left.isEmpty() && !right.isEmpty() && bare.operator().equals("/")
                ? List.of()
                : Stream.concat(left.stream(), right.stream()).toList();
    }

    void comparison(Cursor operation, Cursor left, Cursor right) {
        List<String> one = sizedBy(left);
        List<String> other = sizedBy(right);
        if (!one.equals(other)
                && (Set.of("==", "!=").contains(operation.operator())
                        || Syntax.constant(operation).isPresent())) {
            compared(one, operation);
            compared(other, operation);
        }
    }

    /** Takes an expression right under a statement, such as a {@code case} label. */
    void condition(Cursor value) {
        if (!value.type().is(CXType_Void())
                && !sizedBy(value).isEmpty()
                && Syntax.constant(value).isPresent()) {
            compared(sizedBy(value), value);
        }
    }

    /** A step over bytes by the size of a type takes those bytes for such an object. */
    void distance(Cursor bytes) {
        doubt(sizedBy(bytes), "has its size used to step through bytes", bytes);
    }

    /** The size less something leaves out the last members. Only a trailing array is sure to stay last. */
    void difference(Cursor operation, Cursor left) {
        Cursor size = Syntax.withoutCasts(left);
        if (size.is(CXCursor_UnaryExpr())
                && size.children().stream()
                        .noneMatch(operand ->
                                Definitions.endsInArray(operand.type().canonical()))) {
            doubt(types.sizedBy(size), "has a part of its size taken", operation);
        }
    }

    private List<String> sizedBy(Cursor number) {
        return termsOf(number).stream()
                .flatMap(size -> types.sizedBy(size).stream())
                .distinct()
                .toList();
    }

    private void compared(List<String> records, Cursor where) {
        doubt(records, "has its size compared with a number", where);
    }

    private void doubt(List<String> records, String predicate, Cursor where) {
        if (!records.isEmpty()) {
            log.add(new Use(records, Use.Extent.HELD, Use.Grade.DOUBT, predicate, where.location()));
        }
    }
}
