package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundAssignOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Locals;
import dev.truesize.read.source.use.operand.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A function may fill a block that has no type yet, if it fills all that it has asked for. Less would reach only some members. */
final class FillLengths {
    private static final Set<Integer> OPERATORS =
            Set.of(CXCursor_BinaryOperator(), CXCursor_CompoundAssignOperator(), CXCursor_UnaryOperator());

    private final List<Cursor> allocations;
    private final boolean onlyFrees;
    private final List<Cursor> assignments;
    private final Map<Long, List<Cursor>> sourcesByVariable = new HashMap<>();

    FillLengths(Cursor function) {
        List<Cursor> calls = function.allDescendants(Set.of(CXCursor_CallExpr()));
        this.allocations = calls.stream().filter(FillLengths::mayAllocate).toList();
        this.onlyFrees = !Syntax.isPointer(function.resultType())
                && calls.stream().anyMatch(call -> roleOf(call) == KnownFunctions.Role.IGNORES_CONTENTS);
        this.assignments = function.allDescendants(OPERATORS).stream()
                .filter(one -> one.is(CXCursor_CompoundAssignOperator())
                        || Set.of("=", "++", "--").contains(one.operator()))
                .toList();
    }

    /** A function that only frees may fill any part, which nothing will read. */
    boolean isWhole(Cursor buffer, Cursor length) {
        if (allocations.isEmpty()) {
            return onlyFrees;
        }
        List<Cursor> sources = sourcesOf(buffer);
        Slack most = sources.stream().allMatch(source -> source.is(CXCursor_BinaryOperator()))
                ? Slack.HEADER
                : Slack.ROUNDING;
        List<String> filled = factorsOf(Stream.of(length), Slack.NONE);
        return !filled.isEmpty()
                && (sources.stream().allMatch(source -> allocations.stream().anyMatch(source::isAt))
                                ? sources
                                : allocations)
                        .stream()
                                .allMatch(call -> Stream.of(Slack.NONE, most)
                                                .anyMatch(slack -> factorsOf(requestOf(call), slack)
                                                        .equals(filled))
                                        && !changesAfter(call, filled));
    }

    /** Finding a variable's values takes a pass through the function, so each has only one. */
    private List<Cursor> sourcesOf(Cursor buffer) {
        Cursor bare = Syntax.withoutCasts(buffer);
        return bare.is(CXCursor_DeclRefExpr())
                ? sourcesByVariable.computeIfAbsent(
                        bare.referenced().identity(),
                        _ -> Blocks.sourcesOf(bare).toList())
                : Blocks.sourcesOf(bare).toList();
    }

    /** What a request may have beyond the length that is filled. */
    private enum Slack {
        NONE,
        ROUNDING,
        HEADER
    }

    private static boolean mayAllocate(Cursor call) {
        return switch (roleOf(call)) {
            case ALLOCATES, ALLOCATES_INTO -> true;
            case UNKNOWN ->
                Syntax.isRaw(call.type()) && requestOf(call).findAny().isPresent();
            default -> false;
        };
    }

    private static KnownFunctions.Role roleOf(Cursor call) {
        return KnownFunctions.roleOf(call.referenced());
    }

    /** The numbers whose product is asked for. An alignment comes before the size. */
    private static Stream<Cursor> requestOf(Cursor call) {
        return call.arguments().stream()
                .filter(Numbers::isNumber)
                .skip(call.name().matches("aligned_alloc|.*memalign") ? 1 : 0);
    }

    private static List<String> factorsOf(Stream<Cursor> numbers, Slack slack) {
        return numbers.flatMap(number -> factorsOf(number, slack)).sorted().toList();
    }

    /** Each as it is written, less the plain constants. */
    private static Stream<String> factorsOf(Cursor number, Slack slack) {
        Cursor bare = Syntax.withoutCasts(number);
        if (isPlainConstant(bare)) {
            return Stream.empty();
        }
        if (bare.is(CXCursor_UnaryExpr())) {
            return Stream.of("sizeof " + Syntax.constant(bare));
        }
        if (bare.is(CXCursor_BinaryOperator()) && bare.operator().equals("*")) {
            return bare.operands().stream().flatMap(factor -> factorsOf(factor, slack));
        }
        return onlyValueOf(bare)
                .or(() -> withoutSlack(bare, slack))
                .map(inner -> factorsOf(inner, slack))
                .orElseGet(() -> Stream.of(spell(bare)));
    }

    /** Inside a macro, all code has the text of the macro's use. */
    private static String spell(Cursor code) {
        Cursor bare = Syntax.withoutCasts(code);
        return (OPERATORS.contains(bare.kind()) ? bare.operator() : bare.name() + Syntax.constant(bare))
                + bare.operands().stream().map(FillLengths::spell).toList();
    }

    private static Optional<Cursor> onlyValueOf(Cursor name) {
        return Optional.of(name)
                .filter(one -> one.is(CXCursor_DeclRefExpr()))
                .map(one -> Locals.valuesOf(one, Set.of()))
                .filter(values -> values.size() == 1)
                .map(List::getFirst)
                .filter(value -> value.end().offset() < name.start().offset());
    }

    /** The {@code n} of {@code n + 15}, {@code n & ~15} and {@code n ? n : 1}. */
    private static Optional<Cursor> withoutSlack(Cursor number, Slack slack) {
        List<Cursor> operands = number.is(CXCursor_ConditionalOperator())
                ? number.operands().subList(1, number.operands().size())
                : number.is(CXCursor_BinaryOperator()) && Set.of("+", "&").contains(number.operator())
                        ? number.operands()
                        : List.of();
        List<Cursor> rest = operands.stream()
                .filter(one -> !(slack == Slack.HEADER ? Syntax.constant(one).isPresent() : isPlainConstant(one)))
                .toList();
        return slack != Slack.NONE && rest.size() == 1 ? Optional.of(rest.getFirst()) : Optional.empty();
    }

    private static boolean isPlainConstant(Cursor number) {
        return Syntax.constant(number).isPresent() && Numbers.termsOf(number).isEmpty();
    }

    private boolean changesAfter(Cursor call, List<String> factors) {
        return assignments.stream()
                .filter(one -> one.start().offset() > call.start().offset())
                .map(one -> spell(one.operands().getFirst()))
                .anyMatch(target -> factors.stream().anyMatch(factor -> factor.contains(target)));
    }
}
