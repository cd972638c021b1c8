package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FirstAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FirstStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GCCAsmStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MSAsmStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ReturnStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.use.Slot;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.size.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the statements and local declarations of a function, and hands each expression to {@link Expressions}. */
final class Statements {
    private final Pointers pointers;
    private final Declared declared;
    private final Initialisers initialisers;
    private final Calls calls;
    private final Sizes sizes;
    private final Reach reach;
    private final Expressions code;
    /** Null inside a lambda or a block, whose callers are not followed. */
    private @Nullable ClangType resultType;

    Statements(
            Pointers pointers,
            Declared declared,
            Initialisers initialisers,
            Calls calls,
            Sizes sizes,
            Reach reach,
            Expressions code) {
        this.pointers = pointers;
        this.declared = declared;
        this.initialisers = initialisers;
        this.calls = calls;
        this.sizes = sizes;
        this.reach = reach;
        this.code = code;
    }

    void read(Cursor declaration) {
        resultType = ObjCTypes.isMethod(declaration)
                        || declaration.type().canonical().isFunction()
                ? Syntax.resultOf(declaration)
                : null;
        if (declaration.is(CXCursor_VarDecl())) {
            variable(declaration);
            return;
        }
        Cursor initialised = declaration;
        for (Cursor child : declaration.children()) {
            if (child.isExpression()) {
                code.store(child, Syntax.isReference(initialised.type()));
                sizes.assign(child, initialised);
            } else {
                statement(child);
            }
            // A constructor's list names each member just before its initialiser.
            initialised = child;
        }
    }

    void statement(Cursor node) {
        if (node.isExpression()) {
            calls.discard(node);
            code.value(node);
        } else if (node.is(CXCursor_VarDecl())) {
            pointers.declare(node);
            variable(node);
        } else if (node.is(CXCursor_ParmDecl())) {
            variable(node);
        } else if (node.is(CXCursor_ReturnStmt())) {
            node.operands().forEach(this::returned);
        } else if (node.is(CXCursor_UnexposedDecl())) {
            initialisers.structuredBinding(node);
            if (Syntax.isReference(node.type())) {
                node.operands()
                        .forEach(whole ->
                                pointers.lose(code.address(whole), "is taken apart by a structured binding", node));
            }
            node.children().forEach(this::statement);
        } else if (node.is(CXCursor_GCCAsmStmt()) || node.is(CXCursor_MSAsmStmt())) {
            code.unknown(node, "is handed to assembly code");
            pointers.loseParameters("may be reached by assembly code, through a register", node);
        } else if (node.kind() >= CXCursor_FirstStmt() && node.kind() < CXCursor_FirstAttr()) {
            sizes.statement(node);
            reach.inside(node, () -> node.children().forEach(this::statement));
        } else {
            declared.add(node);
        }
    }

    private void variable(Cursor variable) {
        declared.variable(variable);
        initialisers.readsOfItself(variable);
        // The operands before the initialiser are parts of the type, such as the length of an array.
        List<Cursor> operands = variable.operands();
        List<Cursor> inType = operands.subList(
                0, Math.max(0, operands.size() - (variable.initialiser().isPresent() ? 1 : 0)));
        inType.forEach(code::value);
        variable.initialiser().ifPresent(value -> {
            bind(value, variable.type(), pointers.of(variable));
            sizes.assign(value, variable);
        });
    }

    private void returned(Cursor value) {
        if (resultType == null) {
            code.store(value, false);
        } else {
            bind(value, resultType, pointers.result());
            sizes.returned(value);
        }
    }

    /** Initialises something of this type, which is in this slot if it is a pointer or a reference. */
    private void bind(Cursor value, ClangType type, Slot slot) {
        pointers.copy(Syntax.isReference(type) ? code.address(value) : code.value(value), slot, value);
    }

    List<Slot> closure(Cursor node) {
        ClangType outer = resultType;
        // A capture with an initialiser declares a variable, to which libclang only shows a reference.
        node.children().stream()
                .filter(capture ->
                        !capture.isExpression() && capture.referenced().is(CXCursor_VarDecl()))
                .map(Cursor::referenced)
                .filter(variable -> variable.place().offset() > node.start().offset()
                        && variable.place().offset() < node.end().offset())
                .forEach(this::statement);
        resultType = null;
        node.children().forEach(this::statement);
        resultType = outer;
        return List.of();
    }

    List<Slot> statementExpression(List<Cursor> statements) {
        if (statements.isEmpty() || !statements.getLast().isExpression()) {
            statements.forEach(this::statement);
            return List.of();
        }
        statements.subList(0, statements.size() - 1).forEach(this::statement);
        return code.value(statements.getLast());
    }
}
