package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundAssignOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the values that a function gives to one of its own variables. */
public final class Locals {
    private static final Set<Integer> KINDS = Set.of(
            CXCursor_DeclRefExpr(),
            CXCursor_UnexposedExpr(),
            CXCursor_BinaryOperator(),
            CXCursor_CompoundAssignOperator());

    private Locals() {}

    /**
     * The initialiser of the variable that {@code name} refers to, and all that is assigned to it. Empty if the variable
     * may change in any other way than by one of the {@code ignored} operators.
     */
    public static List<Cursor> valuesOf(Cursor name, Set<String> ignored) {
        Cursor variable = name.referenced();
        return !variable.is(CXCursor_VarDecl())
                ? List.of()
                : assignedTo(name, ignored)
                        .map(values -> Stream.concat(variable.initialiser().stream(), values.stream())
                                .toList())
                        .orElse(List.of());
    }

    /** Whether {@code name} refers to a local variable or a parameter that keeps its first value. */
    public static boolean neverChanges(Cursor name) {
        return assignedTo(name, Set.of()).filter(List::isEmpty).isPresent();
    }

    private static Optional<List<Cursor>> assignedTo(Cursor name, Set<String> ignored) {
        Cursor variable = name.referenced();
        if (!name.is(CXCursor_DeclRefExpr())
                || !Syntax.isVariable(variable)
                || variable.isExtern()
                || !Scopes.isFunction(variable.parent())) {
            return Optional.empty();
        }
        List<Cursor> code = variable.parent().allDescendants(KINDS);
        List<Cursor> operations = code.stream()
                .filter(one ->
                        !one.is(CXCursor_DeclRefExpr()) && !one.operands().isEmpty())
                .filter(one -> names(withoutParentheses(one.operands().getFirst()), variable))
                .toList();
        // Each read of a variable is an implicit cast around its name.
        long understood = operations.stream()
                .filter(one -> Syntax.isImplicitCast(one)
                        || assigns(one)
                        || (!one.is(CXCursor_UnexposedExpr()) && ignored.contains(one.operator())))
                .count();
        return code.stream().filter(one -> names(one, variable)).count() == understood
                ? Optional.of(operations.stream()
                        .filter(Locals::assigns)
                        .map(one -> one.operands().getLast())
                        .toList())
                : Optional.empty();
    }

    private static boolean assigns(Cursor operation) {
        return operation.is(CXCursor_BinaryOperator()) && operation.operator().equals("=");
    }

    private static boolean names(Cursor code, Cursor variable) {
        return code.is(CXCursor_DeclRefExpr()) && code.referenced().identity() == variable.identity();
    }

    private static Cursor withoutParentheses(Cursor code) {
        return code.is(CXCursor_ParenExpr())
                ? withoutParentheses(code.children().getLast())
                : code;
    }
}
