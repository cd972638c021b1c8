package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryImplDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCPropertyDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSuperClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCId;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCSel;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Small questions about Objective-C's classes, methods and properties. */
public final class ObjCTypes {
    private ObjCTypes() {}

    public static boolean isObject(ClangType type) {
        return type.canonical().is(CXType_ObjCObjectPointer())
                || type.canonical().is(CXType_ObjCId());
    }

    public static boolean isSelector(ClangType type) {
        return type.is(CXType_ObjCSel()) || type.canonical().pointee().is(CXType_ObjCSel());
    }

    public static boolean isMethod(Cursor declaration) {
        return declaration.is(CXCursor_ObjCInstanceMethodDecl()) || declaration.is(CXCursor_ObjCClassMethodDecl());
    }

    public static boolean hasIvars(Cursor block) {
        return (block.is(CXCursor_ObjCInterfaceDecl())
                        || block.is(CXCursor_ObjCCategoryDecl())
                        || block.is(CXCursor_ObjCImplementationDecl()))
                && !block.children(CXCursor_ObjCIvarDecl()).isEmpty();
    }

    /** The class that a type is, or points to. An {@code id} has none. */
    public static Optional<Cursor> classOf(ClangType type) {
        ClangType plain = type.innermost();
        return Optional.of((plain.is(CXType_ObjCObjectPointer()) ? plain.pointee() : plain).interfaceDeclaration())
                .filter(declaration -> declaration.is(CXCursor_ObjCInterfaceDecl()));
    }

    /** The class that a category adds to, or else the block itself. */
    public static Cursor classOf(Cursor block) {
        boolean isCategory = block.is(CXCursor_ObjCCategoryDecl()) || block.is(CXCursor_ObjCCategoryImplDecl());
        return isCategory ? block.children(CXCursor_ObjCClassRef()).getFirst().referenced() : block;
    }

    /** The {@code @interface} of the class that has this method or ivar. */
    public static Cursor classOfMember(Cursor member) {
        Cursor block = member.parent();
        return block.is(CXCursor_ObjCImplementationDecl()) ? block.first() : classOf(block);
    }

    public static Stream<Cursor> superclassOf(Cursor block) {
        return block.children(CXCursor_ObjCSuperClassRef()).stream().map(Cursor::referenced);
    }

    /** True of a class and itself too. */
    public static boolean inherits(Cursor subclass, Cursor superclass) {
        return subclass.usr().equals(superclass.usr())
                || superclassOf(subclass).anyMatch(above -> inherits(above, superclass));
    }

    /** Whether this is {@code object.name}, which sends a message. libclang shows it with no type, and with no conversion. */
    public static boolean isDotSyntax(Cursor code) {
        return code.is(CXCursor_MemberRefExpr())
                && (code.referenced().is(CXCursor_ObjCPropertyDecl()) || isMethod(code.referenced()));
    }

    /** The operands of a message after its receiver. A class or {@code super} is no operand. */
    public static List<Cursor> argumentsOf(Cursor message) {
        List<Cursor> operands = message.operands();
        boolean hasReceiver = operands.size() > message.referenced().arguments().size()
                && message.children().getFirst().isExpression()
                && !message.owner().lexer().code(message.source()).get(1).is("super");
        return operands.subList(hasReceiver ? 1 : 0, operands.size());
    }

    /** The property that declares a method as its getter or its setter. */
    public static Optional<Cursor> propertyOf(Cursor method) {
        return method.parent().children(CXCursor_ObjCPropertyDecl()).stream()
                .filter(method::isAt)
                .findFirst();
    }

    /** What a property or a method yields. libclang gives a method no type. */
    public static ClangType resultOf(Cursor declaration) {
        return isMethod(declaration) ? declaration.resultType() : declaration.type();
    }
}
