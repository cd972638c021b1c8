package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXNewExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Recognises the calls of the standard library, in a member's initialiser, that run no code of the user's. */
public final class QuietCalls {
    private static final Set<String> LENGTHS = Set.of("size", "length", "empty");
    private static final Set<String> MAKERS = Set.of("make_unique", "make_shared", "make_unique_for_overwrite");

    private QuietCalls() {}

    /** Such as {@code vector(n)} or {@code string(text, 5)}, which throw if a value is out of range. A plain copy does not. */
    public static boolean checksValues(Cursor code) {
        List<Cursor> values = (code.is(CXCursor_CXXNewExpr()) ? code.operands() : code.arguments())
                .stream()
                        .filter(one ->
                                !one.type().canonical().declaration().name().equals("allocator"))
                        .toList();
        return values.stream()
                .anyMatch(one -> !isConstant(one)
                        && (values.size() > 1 || !one.type().canonical().is(CXType_Record())));
    }

    /** The {@code name} of {@code std::move(name)}, if only the constructor has it. */
    public static Optional<Cursor> movedParameter(Cursor code) {
        return isMove(code)
                ? Optional.of(Syntax.bare(code.arguments().getFirst()))
                        .filter(name -> name.is(CXCursor_DeclRefExpr()))
                        .map(Cursor::referenced)
                        .filter(QuietCalls::isOwnParameter)
                : Optional.empty();
    }

    /** Such as {@code other.size} in a constructor that copies or moves. No other member of the source shares its bytes. */
    public static boolean isMemberOfParameter(Cursor code) {
        if (!code.is(CXCursor_MemberRefExpr()) || code.operands().size() != 1) {
            return false;
        }
        Cursor member = code.referenced();
        Cursor object = Syntax.bare(code.operands().getFirst());
        return member.is(CXCursor_FieldDecl())
                && !Syntax.isReference(member.type())
                && !member.parent().is(CXCursor_UnionDecl())
                && object.is(CXCursor_DeclRefExpr())
                && object.referenced().is(CXCursor_ParmDecl())
                && object.referenced().parent().is(CXCursor_Constructor())
                && object.referenced().parent().parent().identity()
                        == member.parent().identity();
    }

    /** The member in {@code std::move(other.member)}, or in {@code std::exchange(other.member, value)} if it is no class. */
    public static Optional<Cursor> takenMember(Cursor code) {
        if (!code.is(CXCursor_CallExpr()) || code.arguments().isEmpty() || UserTypes.isUsers(code.referenced())) {
            return Optional.empty();
        }
        boolean exchanges = code.name().equals("exchange")
                && code.referenced().is(CXCursor_FunctionDecl())
                && code.arguments().stream()
                        .noneMatch(one -> one.type().canonical().is(CXType_Record()));
        return Optional.of(Syntax.bare(code.arguments().getFirst()))
                .filter(source -> (isMove(code) || exchanges) && isMemberOfParameter(source))
                .map(Cursor::referenced);
    }

    public static boolean isConstant(Cursor value) {
        return Syntax.isZero(value)
                || Syntax.bare(value).is(CXCursor_StringLiteral())
                || Syntax.constant(value).isPresent();
    }

    /** libclang shows a list as it is written: without conversions, the members that it leaves out, or a temporary's destructor. */
    public static boolean hidesCode(Cursor list) {
        return list.owner().isCpp()
                && ((!list.type().innermost().isPlainOldData() && !isLibrarysAlone(list.type()))
                        || list.operands().stream()
                                .map(Syntax::withoutDesignator)
                                .anyMatch(
                                        value -> !value.is(CXCursor_InitListExpr()) && !isLibrarysAlone(value.type())));
    }

    public static boolean asksForLength(Cursor code) {
        return code.is(CXCursor_CallExpr())
                && LENGTHS.contains(code.name())
                && KnownFunctions.roleOf(code.referenced()) == KnownFunctions.Role.CONTAINER;
    }

    private static boolean isMove(Cursor code) {
        return code.is(CXCursor_CallExpr())
                && code.name().equals("move")
                && code.arguments().size() == 1
                && !UserTypes.isUsers(code.referenced());
    }

    public static boolean isOwnParameter(Cursor variable) {
        return variable.is(CXCursor_ParmDecl())
                && !Syntax.isReference(variable.type())
                && variable.parent().is(CXCursor_Constructor());
    }

    /** Whether this is a smart pointer that is empty, that takes over from a parameter or a member of one, or that gets numbers. */
    public static boolean onlyTakesPointer(Cursor code) {
        Cursor bare = Syntax.bare(code);
        if (!Copying.isSmartPointer(bare.type())
                || !bare.is(CXCursor_CallExpr())
                || UserTypes.isUsers(bare.referenced())) {
            return false;
        }
        if (MAKERS.contains(bare.name())) {
            return bare.arguments().stream()
                            .allMatch(one -> !Syntax.isPointer(one.type())
                                    && !one.type().canonical().is(CXType_Record()))
                    && Records.argumentsOf(bare.type().canonical().declaration())
                            .limit(1)
                            .noneMatch(made -> made.innermost().is(CXType_Record()));
        }
        return bare.referenced().is(CXCursor_Constructor())
                && bare.arguments().stream()
                        .map(Syntax::bare)
                        .allMatch(source -> Syntax.isZero(source)
                                || onlyTakesPointer(source)
                                || takesOver(source)
                                || (source.is(CXCursor_CXXNewExpr()) && onlyAllocates(source)));
    }

    /** A {@code weak_ptr} that has expired makes its taker throw. */
    private static boolean takesOver(Cursor source) {
        return Copying.isSmartPointer(source.type())
                && !source.type().canonical().declaration().name().equals("weak_ptr")
                && (movedParameter(source).isPresent() || takenMember(source).isPresent());
    }

    /** Such as {@code new int(n)}, or a {@code std::string} that is built from others. No code of the user's runs. */
    public static boolean onlyAllocates(Cursor code) {
        if (code.is(CXCursor_CXXNewExpr())) {
            return !Syntax.pointee(code.type()).is(CXType_Record())
                    && code.operands().stream().noneMatch(one -> Syntax.isPointer(one.type()));
        }
        return code.is(CXCursor_CallExpr())
                && code.referenced().is(CXCursor_Constructor())
                && KnownFunctions.roleOf(code.referenced()) == KnownFunctions.Role.CONTAINER
                && (code.descendants(CXCursor_DeclRefExpr(), CXCursor_MemberRefExpr())
                                .isEmpty()
                        || (isLibrarysAlone(code.type())
                                && code.arguments().stream().allMatch(QuietCalls::isLeftAsItIs)));
    }

    /** Whether a constructor of the library only reads an argument, or takes one that {@link #movedParameter} accounts for. */
    private static boolean isLeftAsItIs(Cursor argument) {
        ClangType type = argument.type().canonical();
        return !type.is(CXType_Record())
                ? !Syntax.isPointer(type) || isLibrarysAlone(Syntax.pointee(type))
                : isLibrarysAlone(type)
                        && (type.isConst()
                                || movedParameter(Syntax.bare(argument)).isPresent()
                                || takenMember(Syntax.bare(argument)).isPresent());
    }

    private static boolean isLibrarysAlone(ClangType type) {
        ClangType plain = type.innermost();
        return !plain.is(CXType_Record())
                || (!UserTypes.isUsers(plain.declaration())
                        && Records.argumentsOf(plain.declaration()).allMatch(QuietCalls::isLibrarysAlone));
    }
}
