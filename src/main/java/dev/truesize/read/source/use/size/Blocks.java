package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ReturnStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StmtExpr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Locals;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A program may allocate only the start of a struct, or use the size of one type for another. Neither survives a new order. */
public final class Blocks {
    private Blocks() {}

    /** The expressions that a pointer without a type may have its value from. */
    public static Stream<Cursor> sourcesOf(Cursor pointer) {
        return sourcesOf(pointer, new HashSet<>());
    }

    private static Stream<Cursor> sourcesOf(Cursor pointer, Set<Long> seen) {
        Cursor bare = Syntax.withoutCasts(pointer);
        if (Syntax.isZero(bare)
                || (bare.is(CXCursor_DeclRefExpr())
                        && !seen.add(bare.referenced().identity()))) {
            return Stream.empty();
        }
        List<Cursor> earlier = handsOnItsBlock(bare)
                ? bare.arguments().stream()
                        .filter(one -> Syntax.isVoidPointer(one.type()))
                        .toList()
                : choicesOf(bare, Set.of());
        return earlier.isEmpty() ? Stream.of(bare) : earlier.stream().flatMap(one -> sourcesOf(one, seen));
    }

    /** A call such as {@code check(malloc(n))}, whose function is seen to return nothing but a parameter. */
    private static boolean handsOnItsBlock(Cursor call) {
        if (!call.is(CXCursor_CallExpr()) || call.arguments().stream().anyMatch(Numbers::isNumber)) {
            return false;
        }
        Cursor function = call.referenced().definition();
        List<Cursor> results = function.descendants(CXCursor_ReturnStmt()).stream()
                .flatMap(one -> one.operands().stream())
                .filter(result -> !Syntax.isZero(result))
                .toList();
        return !results.isEmpty()
                && results.stream()
                        .map(Syntax::withoutCasts)
                        .allMatch(result -> result.is(CXCursor_DeclRefExpr())
                                && result.referenced().is(CXCursor_ParmDecl()));
    }

    /** The values among which an expression only chooses, if that is all it does. */
    private static List<Cursor> choicesOf(Cursor code, Set<String> harmlessChanges) {
        if (code.is(CXCursor_ConditionalOperator())) {
            return code.operands().subList(1, code.operands().size());
        }
        if (code.is(CXCursor_StmtExpr())) {
            return List.of(code.children().getLast().children().getLast());
        }
        return code.is(CXCursor_BinaryOperator()) && Set.of("=", ",").contains(code.operator())
                ? List.of(code.operands().getLast())
                : Locals.valuesOf(code, harmlessChanges);
    }

    /** A doubt, which names no type if each of the sources is a call that is shown to make room for the object. */
    public static Use unlessCovered(Stream<Cursor> sources, ClangType object, UserTypes types, Cursor where) {
        boolean isCovered = sources.allMatch(source -> covers(source, object, types));
        return new Use(
                isCovered ? List.of() : types.held(object),
                Use.Extent.HELD,
                Use.Grade.DOUBT,
                "may be allocated only in part",
                where.location());
    }

    /** A trailing array stays last, and so needs no room. */
    private static boolean covers(Cursor call, ClangType object, UserTypes types) {
        List<Cursor> fields = object.is(CXType_Record()) ? object.fields() : List.of();
        long needed = fields.isEmpty() || !fields.getLast().type().canonical().isArray()
                ? types.measure(object).size()
                : types.offsetOf(fields.getLast());
        return call.is(CXCursor_CallExpr())
                && product(call.arguments().stream().filter(Numbers::isNumber).toList(), new HashSet<>()) >= needed;
    }

    /** A count is taken to be at least one. */
    private static double product(List<Cursor> factors, Set<Long> open) {
        return factors.stream()
                .mapToDouble(one -> Math.max(1, least(one, open)))
                .reduce(1, (a, b) -> a * b);
    }

    /** The least that a length can be. {@code open} are the variables whose own values are being worked out. */
    private static double least(Cursor length, Set<Long> open) {
        Cursor bare = Syntax.withoutCasts(length);

        if (Syntax.constant(bare).isPresent()) {
            return (double) Syntax.constant(bare).getAsLong();
        }
        if (bare.is(CXCursor_DeclRefExpr()) && !open.add(bare.referenced().identity())) {
            return 0;
        }
        double least = choicesOf(bare, Set.of("+=", "*=")).stream()
                .mapToDouble(choice -> least(choice, open))
                .min()
                .orElseGet(() -> bare.is(CXCursor_BinaryOperator()) ? ofOperation(bare, open) : 0);
        open.remove(bare.referenced().identity());
        return least;
    }

    private static double ofOperation(Cursor operation, Set<Long> open) {
        Cursor left = operation.operands().getFirst();
        Cursor right = operation.operands().getLast();
        return switch (operation.operator()) {
            case "+" -> least(left, open) + least(right, open);
            case "*" -> product(operation.operands(), open);
            case "<<" -> least(left, open);
            case "-" -> least(left, open) - (double) Syntax.constant(right).orElse(Long.MAX_VALUE);
            case "&" ->
                (double) ((long) least(left, open) & Syntax.constant(right).orElse(0));
            default -> 0;
        };
    }
}
