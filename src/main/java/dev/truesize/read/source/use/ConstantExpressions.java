package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Set;

/**
 * C++ also has expressions in bases, in the parameters of templates, in aliases and in concepts. They are not read as code,
 * and so cast doubt on every object in them.
 */
final class ConstantExpressions {
    /** These are read as code, or checked again by the compiler. Sizes have a reader of their own. */
    private static final Set<Integer> READ_ELSEWHERE = Set.of(
            CXCursor_VarDecl(),
            CXCursor_FieldDecl(),
            CXCursor_EnumDecl(),
            CXCursor_StaticAssert(),
            CXCursor_UnaryExpr());

    private final UseLog log;
    private final UserTypes types;

    ConstantExpressions(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** {@code records} are all the classes and class templates, those inside functions too. */
    void read(List<Cursor> declarations, List<Cursor> records) {
        declarations.forEach(this::scan);
        records.forEach(record -> record.children().forEach(this::scan));
    }

    private void scan(Cursor cursor) {
        if (READ_ELSEWHERE.contains(cursor.kind())
                || Scopes.isFunction(cursor)
                || cursor.isRecord()
                || cursor.isClassTemplate()) {
            return;
        }
        if (cursor.is(CXCursor_FunctionTemplate())) {
            // What follows the name is read in the instantiations.
            cursor.children().stream()
                    .filter(child -> child.end().offset() <= cursor.place().offset())
                    .forEach(this::scan);
            return;
        }
        if (cursor.is(CXCursor_MemberRef())) {
            doubt(types.ownersOf(cursor.referenced()), cursor);
        } else if (cursor.isExpression()) {
            doubt(buildsUnknownType(cursor) ? types.aggregates() : types.held(cursor.type()), cursor);
        }
        cursor.children().forEach(this::scan);
    }

    /** Such as {@code T{1, 2}} or {@code T(1, 2)}, or a list whose type libclang does not show. */
    private static boolean buildsUnknownType(Cursor code) {
        if (code.is(CXCursor_InitListExpr())) {
            return (code.type().is(CXType_Void()) || Syntax.isDependent(code.type()))
                    && !code.operands().isEmpty();
        }
        return code.is(CXCursor_CallExpr())
                && Syntax.isDependent(code.type())
                && code.operands().size() > 1
                && code.children().getFirst().is(CXCursor_TypeRef());
    }

    private void doubt(List<String> records, Cursor where) {
        log.doubt(records, "may be used in a constant expression that was not read", where);
    }
}
