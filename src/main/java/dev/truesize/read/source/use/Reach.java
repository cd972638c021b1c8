package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CharacterLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundAssignOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ReturnStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULong;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULongLong;

import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * An array member is trusted with an index or a length only while no constant in sight exceeds the array. This finds those
 * constants: in the expression itself, in a variable's initialiser, in a loop's condition, in the steps that a pointer has
 * taken, and in the arguments of a call.
 */
final class Reach {
    private static final Set<Integer> SIZE_TYPES = Set.of(CXType_ULong(), CXType_ULongLong());
    private static final Set<String> BOUNDS = Set.of("<", "<=", ">", ">=", "!=");

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;

    /** For each variable, the highest value that the latest comparison lets through. */
    private final Map<Long, Long> limits = new HashMap<>();

    /** For each variable, what the latest comparison holds it below. */
    private final Map<Long, Cursor> ends = new HashMap<>();
    /** For each pointer variable, how many elements it has moved on since it was set. */
    private final Map<Long, Double> advances = new HashMap<>();
    /** How often the innermost loop with a constant bound runs. */
    private long rounds = 1;

    Reach(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
    }

    /** Takes each binary operation, in the order of the text. */
    void note(String operator, Cursor left, Cursor right) {
        Cursor variable = Syntax.bare(left);

        if (variable.is(CXCursor_DeclRefExpr()) && !Syntax.isPointer(variable.type())) {
            long id = variable.referenced().identity();
            if (Set.of("=", "<", "<=").contains(operator)) {
                ends.compute(id, (_, _) -> operator.equals("<") ? right : null);
                limits.put(id, valueOf(right).orElse(0) - (operator.equals("<") ? 1 : 0));
            } else if (operator.equals("!=")) {
                valueOf(right)
                        .ifPresent(end ->
                                limits.put(id, Math.max(end - 1, valueOf(left).orElse(0))));
            }
        }
    }

    /** Reads the parts of a statement, which is a loop if it has a condition on a number that it counts up or down. */
    void inside(Cursor statement, Runnable parts) {
        long outer = rounds;
        if (!statement.is(CXCursor_CompoundStmt())) {
            rounds = statement.operands().stream()
                    .flatMapToLong(condition -> roundsOf(condition, statement))
                    .max()
                    .orElse(outer);
        }
        parts.run();
        rounds = outer;
    }

    private LongStream roundsOf(Cursor condition, Cursor loop) {
        Cursor test = Syntax.bare(condition);
        boolean isBinary = test.is(CXCursor_BinaryOperator());
        if (isBinary && test.operator().equals("&&")) {
            return test.operands().stream().flatMapToLong(part -> roundsOf(part, loop));
        }
        Cursor counter = isBinary && BOUNDS.contains(test.operator())
                ? Syntax.bare(test.operands().getFirst())
                : test;
        Cursor name = isCounting(counter) ? Syntax.bare(counter.operands().getFirst()) : counter;
        if (!name.is(CXCursor_DeclRefExpr()) || Syntax.isPointer(name.type())) {
            return LongStream.empty();
        }
        long start = valueOf(name).orElse(0);
        OptionalLong end = isBinary ? valueOf(test.operands().getLast()) : OptionalLong.of(0);
        long count = Math.abs(end.orElse(start) - (isBinary && test.operator().startsWith("<") ? 0 : start))
                + (isBinary && Set.of("<=", ">=").contains(test.operator()) ? 1 : 0);
        return count > 1 && counts(loop, name.referenced()) ? LongStream.of(count) : LongStream.empty();
    }

    private static boolean counts(Cursor loop, Cursor variable) {
        return loop.allDescendants(Set.of(CXCursor_UnaryOperator(), CXCursor_CompoundAssignOperator())).stream()
                .filter(step -> isCounting(step)
                        || (step.is(CXCursor_CompoundAssignOperator())
                                && Syntax.constant(step.operands().getLast()).orElse(0) == 1))
                .anyMatch(step ->
                        Syntax.bare(step.operands().getFirst()).referenced().identity() == variable.identity());
    }

    private static boolean isCounting(Cursor code) {
        return code.is(CXCursor_UnaryOperator()) && Set.of("++", "--").contains(code.operator());
    }

    /** {@code pointer = value} starts the count of a pointer's steps again, unless it is one of them. */
    void assign(List<Slot> origins, Cursor pointer, Cursor value) {
        Cursor sum = Syntax.bare(value);
        if (origins.isEmpty() || !Syntax.bare(pointer).is(CXCursor_DeclRefExpr())) {
            return;
        }
        long variable = Syntax.bare(pointer).referenced().identity();
        if (sum.is(CXCursor_BinaryOperator())
                && sum.operator().equals("+")
                && Syntax.bare(sum.operands().getFirst()).referenced().identity() == variable) {
            advance(origins, pointer, sum.operands().getLast(), 1);
        } else {
            advances.remove(variable);
        }
    }

    /** {@code pointer += sign * distance} is worked out. */
    void advance(List<Slot> origins, Cursor pointer, Cursor distance, int sign) {
        valueOf(distance).ifPresent(elements -> advance(origins, pointer, sign * elements));
    }

    /** A pointer moves on by so many elements, in each round of the loop that it is in. */
    void advance(List<Slot> origins, Cursor pointer, long elements) {
        Cursor name = Syntax.bare(pointer);
        if (!origins.isEmpty()) {
            double here = (double) elements * rounds;
            double all = name.is(CXCursor_DeclRefExpr())
                    ? advances.merge(name.referenced().identity(), here, Double::sum)
                    : here;
            if (all < 0) {
                retreat(origins, pointer);
            }
            span(origins, all * elementSize(pointer), pointer);
        }
    }

    /** {@code pointer[index]} is read or written. */
    void element(List<Slot> origins, Cursor pointer, Cursor index) {
        valueOf(index).ifPresent(value -> span(origins, (value + 1.0) * elementSize(pointer), index));
        Cursor bare = Syntax.bare(index);
        if (bare.is(CXCursor_UnaryOperator()) && bare.operator().equals("-")) {
            retreat(origins, index);
        } else if (bare.is(CXCursor_DeclRefExpr())) {
            Cursor end = ends.get(bare.referenced().identity());
            limit(pointer, end == null ? index : end, elementSize(pointer), end == null ? 1 : 0);
        }
    }

    /** {@code array[index]} is worked out for a {@code std::array}, which does not check the index. */
    void elementOfStdArray(Cursor array, Cursor index, ClangType element) {
        Cursor member = Syntax.bare(array);
        if (member.is(CXCursor_MemberRefExpr())
                && valueOf(index).orElse(0)
                        >= Math.max(
                                1,
                                types.measure(array.type()).size()
                                        / Math.max(1, types.measure(element).size()))) {
            log.add(new Use(
                    types.ownersOf(member.referenced()),
                    Use.Extent.HELD,
                    Use.Grade.DOUBT,
                    "may have " + member.name() + " indexed past its end",
                    index.location()));
        }
    }

    /** So many bytes are read or written. */
    void bytes(List<Slot> origins, Cursor pointer, Cursor length) {
        limit(pointer, length, 1, 0);
        valueOf(length).ifPresent(value -> span(origins, (double) value, length));
    }

    /** A call such as {@code strcpy} writes its second argument, which may be a literal. */
    void text(List<Slot> origins, List<Cursor> arguments) {
        arguments.stream()
                .skip(1)
                .map(Syntax::bare)
                .filter(text -> text.is(CXCursor_StringLiteral()))
                .forEach(text ->
                        span(origins, (double) types.measure(text.type()).size(), text));
    }

    /** {@code pointer + distance} is formed, which may be the end of the array. */
    void end(List<Slot> origins, Cursor pointer, Cursor distance) {
        valueOf(distance).ifPresent(count -> span(origins, (double) count * elementSize(pointer), distance));
    }

    /**
     * A number among a call's arguments is taken for the length of the pointer before it, or of the only pointer. The C
     * library {@code takesSizeT} for a length, and an {@code int} for flags.
     */
    void argument(List<Slot> origins, List<Cursor> arguments, int index, boolean takesSizeT) {
        Cursor pointer = arguments.get(index);
        if (origins.isEmpty() || origins.equals(Pointers.UNKNOWN) || !Syntax.isPointer(pointer.type())) {
            return;
        }
        List<Cursor> numbers =
                arguments.stream().filter(one -> !Syntax.isPointer(one.type())).toList();
        List<Cursor> next = arguments.stream().skip(index + 1L).limit(1).toList();
        for (Cursor length : numbers.size() == arguments.size() - 1 ? numbers : next) {
            if (!Numbers.termsOf(length).isEmpty()) {
                bytes(origins, pointer, length);
            } else if (takesSizeT
                    ? SIZE_TYPES.contains(length.type().canonical().kind())
                    : !Syntax.bare(length).is(CXCursor_CharacterLiteral())) {
                end(origins, pointer, length);
            }
        }
    }

    /** An array member is used for {@code number + extra} units. If the number is a parameter, the callers have its value. */
    private void limit(Cursor pointer, Cursor number, long unit, int extra) {
        Cursor array = Syntax.withoutCasts(pointer);
        Cursor name = Syntax.withoutCasts(number);
        if (!array.is(CXCursor_MemberRefExpr())
                || !array.type().canonical().is(CXType_ConstantArray())
                || !name.is(CXCursor_DeclRefExpr())
                || !name.referenced().is(CXCursor_ParmDecl())
                || (array.type().canonical().length() <= 1 && Definitions.isLast(array.referenced()))) {
            return;
        }
        long most = types.measure(array.type()).size() / Math.max(1, unit) - extra;
        Use overrun = new Use(
                types.ownersOf(array.referenced()),
                Use.Extent.HELD,
                Use.Grade.DOUBT,
                "has a member, " + array.name() + ", that a caller may take past its end",
                number.location());
        pointers.local(name.referenced()).ifPresent(slot -> log.add(new SizeFact.Limited(slot, most, overrun)));
    }

    /** The pointer moves back by a distance that is not known. */
    private void retreat(List<Slot> origins, Cursor where) {
        pointers.act(origins, new Step.Offset(pointers.temporary(), -Step.UNBOUNDED), where);
    }

    void span(List<Slot> origins, double bytes, Cursor where) {
        if (bytes > 1) {
            pointers.act(origins, new Step.Span((long) bytes), where);
        }
    }

    long elementSize(Cursor pointer) {
        return Syntax.isRaw(pointer.type())
                ? 1
                : Math.max(1, types.measure(Syntax.pointee(pointer.type())).size());
    }

    private OptionalLong valueOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (!bare.is(CXCursor_DeclRefExpr()) || !bare.referenced().is(CXCursor_VarDecl())) {
            OptionalLong constant = Syntax.constant(number);
            return constant.isPresent() ? constant : workedOut(bare);
        }
        Long limit = limits.get(bare.referenced().identity());
        return limit != null
                ? OptionalLong.of(limit)
                : bare.referenced().initialiser().map(Syntax::constant).orElse(OptionalLong.empty());
    }

    /** The highest value of a counter, of arithmetic on numbers that have a value, or of a function that returns a constant. */
    private OptionalLong workedOut(Cursor number) {
        if (isCounting(number)) {
            boolean rises = number.operator().equals("++");
            return valueOf(number.operands().getFirst()).stream()
                    .map(start -> rises ? Math.max(start, rounds - 1) : start - 1)
                    .max();
        }
        if (number.is(CXCursor_BinaryOperator()) && number.operator().equals("-")) {
            long least = Syntax.constant(number.operands().getLast()).orElse(0);
            return valueOf(number.operands().getFirst()).stream()
                    .map(start -> start - least)
                    .max();
        }
        if (number.is(CXCursor_CallExpr()) && Declared.hasUsersBody(number.referenced())) {
            return number.referenced().definition().children(CXCursor_CompoundStmt()).stream()
                    .flatMap(body -> body.children(CXCursor_ReturnStmt()).stream())
                    .flatMap(result -> result.operands().stream())
                    .flatMapToLong(result -> Syntax.constant(result).stream())
                    .max();
        }
        if (!number.is(CXCursor_BinaryOperator()) || !Set.of("+", "*").contains(number.operator())) {
            return OptionalLong.empty();
        }
        OptionalLong left = valueOf(number.operands().getFirst());
        OptionalLong right = left.isEmpty() ? left : valueOf(number.operands().getLast());
        if (right.isEmpty()) {
            return right;
        }
        double first = (double) left.getAsLong();
        return OptionalLong.of((long)
                (number.operator().equals("+")
                        ? first + (double) right.getAsLong()
                        : first * (double) right.getAsLong()));
    }
}
