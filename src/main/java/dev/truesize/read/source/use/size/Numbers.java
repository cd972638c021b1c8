package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Int;
import static dev.truesize.jextract.libclang.Index_h.CXType_Long;
import static dev.truesize.jextract.libclang.Index_h.CXType_LongLong;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_UInt;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULong;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULongLong;

import dev.truesize.model.use.ObjectFact;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes arithmetic apart. */
public final class Numbers {
    /** The last is an operator whose spelling is not known. */
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "&", "<<", ">>", "");

    private static final Set<String> REDUCTIONS = Set.of("-", "/", "%", "&", ">>");
    private static final Set<String> CHOOSERS = Set.of("min", "max", "clamp");

    private static final Set<Integer> WIDE_INTEGERS =
            Set.of(CXType_Int(), CXType_UInt(), CXType_Long(), CXType_ULong(), CXType_LongLong(), CXType_ULongLong());

    private Numbers() {}

    /** The operands that arithmetic makes a number from. A quotient by a size counts elements, and has none. */
    public static List<Cursor> partsOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (!isNumber(bare)) {
            return List.of();
        }
        List<Cursor> operands;
        if (bare.is(CXCursor_ConditionalOperator())) {
            operands = bare.operands().subList(1, bare.operands().size());
        } else if (bare.is(CXCursor_BinaryOperator())) {
            boolean counts = bare.operator().equals("/")
                    && !termsOf(bare.operands().getLast()).isEmpty();
            operands = ARITHMETIC.contains(bare.operator()) && !counts ? bare.operands() : List.of();
        } else if (bare.is(CXCursor_CallExpr())
                && CHOOSERS.contains(bare.name())
                && !UserTypes.isUsers(bare.referenced())) {
            operands = bare.arguments();
        } else {
            return List.of(bare);
        }
        return operands.stream().flatMap(operand -> partsOf(operand).stream()).toList();
    }

    /** The parts that arithmetic makes smaller. A sum that is cut, as in {@code (n + 7) & ~7}, is rounded up. */
    static Stream<Cursor> reducedIn(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (!bare.is(CXCursor_BinaryOperator()) && !bare.is(CXCursor_ConditionalOperator())) {
            return Stream.empty();
        }
        List<Cursor> operands = bare.operands();
        return bare.is(CXCursor_BinaryOperator())
                        && REDUCTIONS.contains(bare.operator())
                        && !startsAsSum(operands.getFirst())
                ? partsOf(operands.getFirst()).stream()
                : operands.stream().flatMap(Numbers::reducedIn);
    }

    /** Such as {@code -=}. */
    public static boolean reducesInPlace(String operator) {
        return operator.endsWith("=") && REDUCTIONS.contains(operator.substring(0, operator.length() - 1));
    }

    private static boolean startsAsSum(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        return bare.is(CXCursor_BinaryOperator())
                && (bare.operator().equals("+") || startsAsSum(bare.operands().getFirst()));
    }

    /** A {@code sizeof}, or its like for an Objective-C class. */
    static boolean isSize(Cursor number) {
        return number.is(CXCursor_UnaryExpr())
                || (number.is(CXCursor_CallExpr()) && number.name().equals(ObjectFact.SIZE_FUNCTION));
    }

    /** libclang shows {@code sizeof(T *[4])} as it does {@code sizeof(T[4])}. */
    public static boolean mayMeasurePointers(Cursor size) {
        return !size.children(CXCursor_TypeRef()).isEmpty() && size.source().contains("*");
    }

    public static boolean isNumber(Cursor code) {
        return !Syntax.isPointer(code.type()) && !code.type().canonical().is(CXType_Record());
    }

    /** Each {@code sizeof} that an expression's value rests on. A quotient of two sizes counts elements, and rests on neither. */
    public static List<Cursor> termsOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (bare.is(CXCursor_DeclRefExpr())
                && bare.type().isConst()
                && bare.referenced().is(CXCursor_VarDecl())) {
            // A constant can name itself in its initialiser, but then has no value.
            return bare.referenced()
                    .initialiser()
                    .filter(value -> Syntax.constant(value).isPresent())
                    .map(Numbers::termsOf)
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

    /** The numbers that a wrapper of the allocator may store for its caller. A wrapper around it is judged by its own calls. */
    static Stream<Cursor> handedBackBy(Cursor call) {
        return call.arguments().stream().noneMatch(Numbers::pointsToNumber)
                ? Stream.empty()
                : call.arguments().stream()
                        .filter(size -> !Syntax.bare(size).referenced().is(CXCursor_ParmDecl()));
    }

    private static boolean pointsToNumber(Cursor argument) {
        return Syntax.isPointer(argument.type())
                && !Syntax.isZero(argument)
                && WIDE_INTEGERS.contains(Syntax.pointee(argument.type()).kind());
    }

    /** A narrow integer can cut a length short, and a floating one can make a fraction of it. */
    public static boolean holdsAnyLength(ClangType number) {
        return WIDE_INTEGERS.contains(number.canonical().kind());
    }

    /** Whether one of the casts around a number can cut it short. */
    static boolean isNarrowed(Cursor number) {
        Cursor bare = Syntax.bare(number);
        return Syntax.isExplicitCast(bare)
                && (!holdsAnyLength(bare.type()) || isNarrowed(bare.operands().getLast()));
    }
}
