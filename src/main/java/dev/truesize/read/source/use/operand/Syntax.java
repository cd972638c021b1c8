package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ArraySubscriptExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CStyleCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBoolLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXConstCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXDynamicCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXFunctionalCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXReinterpretCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXStaticCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GNUNullExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IntegerLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCBridgedCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Auto;
import static dev.truesize.jextract.libclang.Index_h.CXType_BlockPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_S;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_U;
import static dev.truesize.jextract.libclang.Index_h.CXType_Dependent;
import static dev.truesize.jextract.libclang.Index_h.CXType_LValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_MemberPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_NullPtr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_RValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_SChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_UChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_Unexposed;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.declared.Symbols;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Small questions about expressions and their types. */
public final class Syntax {
    private static final Set<Integer> CASTS = Set.of(
            CXCursor_CStyleCastExpr(),
            CXCursor_CXXFunctionalCastExpr(),
            CXCursor_CXXStaticCastExpr(),
            CXCursor_CXXDynamicCastExpr(),
            CXCursor_CXXConstCastExpr(),
            CXCursor_CXXReinterpretCastExpr(),
            CXCursor_ObjCBridgedCastExpr());

    private static final Set<Integer> BYTES = Set.of(CXType_Char_S(), CXType_Char_U(), CXType_SChar(), CXType_UChar());

    private Syntax() {}

    public static boolean isExplicitCast(Cursor expression) {
        return CASTS.contains(expression.kind()) && !expression.operands().isEmpty();
    }

    /** libclang has no kind for an implicit cast or a temporary. Each shows as an unexposed expression around one other. */
    public static boolean isImplicitCast(Cursor expression) {
        return expression.is(CXCursor_UnexposedExpr())
                && expression.children().size() == 1
                && expression.children().getFirst().isExpression();
    }

    /** An expression without the parentheses and implicit casts around it. */
    public static Cursor bare(Cursor expression) {
        return isImplicitCast(expression) || expression.is(CXCursor_ParenExpr())
                ? bare(expression.children().getLast())
                : expression;
    }

    public static Cursor withoutCasts(Cursor expression) {
        Cursor bare = bare(expression);
        return isExplicitCast(bare) ? withoutCasts(bare.operands().getLast()) : bare;
    }

    /** A pointer before any casts that made it a {@code void *} or a {@code char *}. */
    public static Cursor beforeErasure(Cursor pointer) {
        boolean wraps = pointer.is(CXCursor_ParenExpr()) || isImplicitCast(pointer) || isExplicitCast(pointer);
        return wraps
                        && isRaw(pointer.type())
                        && isPointer(pointer.operands().getLast().type())
                ? beforeErasure(pointer.operands().getLast())
                : pointer;
    }

    /** {@code .member = value} or {@code [index] = value}, in a braced list. */
    public static boolean isDesignated(Cursor value) {
        return value.is(CXCursor_UnexposedExpr())
                && value.type().is(CXType_Void())
                && value.children().size() > 1;
    }

    public static Cursor withoutDesignator(Cursor value) {
        return isDesignated(value) ? value.operands().getLast() : value;
    }

    /** The members that an {@code offsetof} or a designator names, outermost first. */
    public static List<Cursor> membersNamedBy(Cursor expression) {
        return expression.is(CXCursor_UnexposedExpr())
                ? expression.children(CXCursor_MemberRef()).stream()
                        .map(Cursor::referenced)
                        .toList()
                : List.of();
    }

    /** libclang shows a braced list as it is written, with members left out, and can crash when it evaluates one. */
    public static OptionalLong constant(Cursor expression) {
        return !expression.is(CXCursor_InitListExpr())
                        && !isDependent(expression.type())
                        && expression.evaluate() instanceof Symbols.Value.Whole whole
                ? OptionalLong.of(whole.number().longValue())
                : OptionalLong.empty();
    }

    /** The operands of a {@code sizeof} that are evaluated, as those of an array of variable length are. */
    public static List<Cursor> evaluatedIn(Cursor size) {
        return constant(size).isPresent() ? List.of() : size.operands();
    }

    public static boolean isZero(Cursor expression) {
        Cursor value = withoutCasts(expression);
        return value.is(CXCursor_GNUNullExpr())
                || value.type().canonical().is(CXType_NullPtr())
                || ((value.is(CXCursor_IntegerLiteral()) || value.is(CXCursor_CXXBoolLiteralExpr()))
                        && constant(value).equals(OptionalLong.of(0)));
    }

    /** Whether a type waits for a template's arguments. */
    public static boolean isDependent(ClangType type) {
        ClangType plain = type.innermost();
        return plain.is(CXType_Dependent())
                || plain.is(CXType_Unexposed())
                || plain.is(CXType_Auto())
                || ((plain.is(CXType_Pointer()) || isReference(plain)) && isDependent(plain.pointee()));
    }

    public static boolean isReference(ClangType type) {
        return type.canonical().is(CXType_LValueReference()) || type.canonical().is(CXType_RValueReference());
    }

    /** Arrays and functions count, as they decay, and as libclang shows a parameter's type before it has. */
    public static boolean isPointer(ClangType type) {
        ClangType plain = type.canonical();
        return plain.is(CXType_Pointer()) || plain.is(CXType_BlockPointer()) || plain.isArray() || plain.isFunction();
    }

    /** What a pointer or a reference leads to, less any array dimensions. */
    public static ClangType pointee(ClangType pointer) {
        ClangType plain = pointer.canonical();
        return plain.isArray() || plain.isFunction()
                ? plain.innermost()
                : plain.pointee().innermost();
    }

    /** Whether a pointer says nothing of what it points to. */
    public static boolean isRaw(ClangType type) {
        return isPointer(type) && (pointee(type).is(CXType_Void()) || isByte(pointee(type)));
    }

    public static boolean isStdArray(ClangType type) {
        Cursor record = type.canonical().declaration();
        return type.canonical().is(CXType_Record()) && record.name().equals("array") && !UserTypes.isUsers(record);
    }

    /** A pointer to a data member, whose bits are the member's offset. */
    public static boolean isOffset(ClangType type) {
        return type.canonical().is(CXType_MemberPointer())
                && !type.canonical().pointee().canonical().isFunction();
    }

    public static boolean isVoidPointer(ClangType type) {
        return isPointer(type) && pointee(type).is(CXType_Void());
    }

    public static boolean isByte(ClangType type) {
        return BYTES.contains(type.kind());
    }

    /** libclang has no kind for an instantiation of a variable template, and lists none. */
    public static boolean isVariableInstance(Cursor declaration) {
        return declaration.is(CXCursor_UnexposedDecl())
                && declaration.initialiser().isPresent();
    }

    /** What a function or an Objective-C method returns. */
    public static ClangType resultOf(Cursor function) {
        return ObjCTypes.isMethod(function)
                ? function.resultType()
                : function.type().result();
    }

    public static boolean isVariable(Cursor declaration) {
        return declaration.is(CXCursor_VarDecl()) || declaration.is(CXCursor_ParmDecl());
    }

    public static boolean dereferences(Cursor expression) {
        return expression.is(CXCursor_ArraySubscriptExpr())
                || (expression.is(CXCursor_UnaryOperator())
                        && expression.operator().equals("*"));
    }

    public static boolean isMember(Cursor declaration) {
        return declaration.is(CXCursor_FieldDecl()) || declaration.is(CXCursor_ObjCIvarDecl());
    }

    /** A member as a body's pieces call it. */
    public static String label(Cursor member) {
        return member.parent().isAnonymousMember()
                ? "(anonymous)"
                : member.memberName().orElse("(anonymous)");
    }
}
