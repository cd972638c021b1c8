package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBoolLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXNewExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXNullPtrLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXThisExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CharacterLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FloatingLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GNUNullExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IntegerLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LambdaExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.Copying;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What working out one initialiser does, and what it looks at. Only the kinds of expression listed here are known to do nothing.
 */
final class Effects {
    static final Effects NONE = new Effects();

    private static final Set<Integer> PURE = Set.of(
            CXCursor_IntegerLiteral(),
            CXCursor_FloatingLiteral(),
            CXCursor_CharacterLiteral(),
            CXCursor_StringLiteral(),
            CXCursor_CXXBoolLiteralExpr(),
            CXCursor_CXXNullPtrLiteralExpr(),
            CXCursor_GNUNullExpr(),
            CXCursor_ParenExpr(),
            CXCursor_UnexposedExpr(),
            CXCursor_ConditionalOperator(),
            CXCursor_InitListExpr(),
            CXCursor_CompoundLiteralExpr());

    private static final Set<String> CHANGING_OPERATORS = Set.of("=", "++", "--", "");

    private static final Set<String> LENGTHS = Set.of("size", "length", "empty");

    /** How many calls deep an initialiser is followed. */
    private static final int CALL_DEPTH = 3;

    private final Set<Callee> callees = new HashSet<>();
    private boolean acts;
    private boolean readsMemory;
    private boolean usesWholeObject;
    private boolean runsUnreadCode;
    private final Set<Long> parameters = new HashSet<>();
    private final Set<Long> movedParameters = new HashSet<>();

    /** The members that are read from a parameter, and those that are moved out of it or exchanged. */
    private final Set<Long> ofParameter = new HashSet<>();

    private final Set<Long> takenFromParameter = new HashSet<>();
    private final List<Cursor> siblings = new ArrayList<>();
    private final List<Cursor> ofOtherObjects = new ArrayList<>();

    /** A function, and how many more calls deep it was followed. */
    private record Callee(long identity, int depth) {}

    /** A member, and the effects of its initialiser. */
    record OfMember(Cursor member, Effects effects) {}

    static Effects of(Cursor initialiser) {
        Effects effects = new Effects();
        effects.add(initialiser);
        return effects;
    }

    /** Those of a member that has no initialiser. */
    static Effects ofDefaultConstructor(ClangType type) {
        Effects effects = new Effects();
        type.innermost().declaration().children(CXCursor_Constructor()).stream()
                .filter(constructor -> constructor.arguments().isEmpty())
                .forEach(constructor -> effects.addCallee(constructor, CALL_DEPTH));
        return effects;
    }

    /** The same effects, and those of a constructor that is not looked into. */
    Effects withConstructor() {
        Effects more = new Effects();
        more.acts = true;
        more.runsUnreadCode = true;
        more.usesWholeObject = usesWholeObject;
        more.parameters.addAll(parameters);
        more.movedParameters.addAll(movedParameters);
        more.ofParameter.addAll(ofParameter);
        more.siblings.addAll(siblings);
        more.ofOtherObjects.addAll(ofOtherObjects);
        return more;
    }

    /** Whether the other initialiser could come out differently if this one changed sides with it. */
    boolean disturbs(Effects other) {
        if (acts) {
            return other.acts
                    || other.readsMemory
                    || !other.ofParameter.isEmpty()
                    || !Collections.disjoint(parameters, other.parameters);
        }
        return !Collections.disjoint(movedParameters, other.parameters)
                || !Collections.disjoint(takenFromParameter, other.ofParameter)
                || (!takenFromParameter.isEmpty() && (other.acts || other.readsMemory));
    }

    /** Whether the initialiser hands out {@code this} or calls a method, and so could read any member. */
    boolean usesWholeObject() {
        return usesWholeObject;
    }

    /** Such code can find the object through a global or its owner, and read the members that are set so far. */
    boolean runsUnreadCode() {
        return runsUnreadCode;
    }

    /** The members of the same object that the initialiser names. */
    List<Cursor> siblings() {
        return siblings;
    }

    /** The members and methods that the initialiser names through a pointer or a variable, which may be the same object. */
    List<Cursor> ofOtherObjects() {
        return ofOtherObjects;
    }

    private void add(Cursor code) {
        if (code.is(CXCursor_UnaryExpr())) {
            return;
        }
        // libclang shows va_arg as it does a cast.
        acts |= code.type().spelling().contains("va_list");
        if (code.is(CXCursor_MemberRefExpr())
                && code.operands().stream()
                        .allMatch(base -> Syntax.withoutCasts(base).is(CXCursor_CXXThisExpr()))) {
            if (code.referenced().is(CXCursor_FieldDecl())) {
                siblings.add(code.referenced());
                readsMemory = true;
            } else {
                usesWholeObject = true;
            }
            return;
        }
        if (isMemberOfParameter(code)) {
            ofParameter.add(code.referenced().identity());
            ofOtherObjects.add(code.referenced());
            return;
        }
        Optional<Cursor> taken = takenMember(code);
        if (taken.isPresent()) {
            takenFromParameter.add(taken.get().identity());
            code.arguments().forEach(this::add);
            return;
        }
        if (code.is(CXCursor_CXXThisExpr()) || code.is(CXCursor_LambdaExpr())) {
            usesWholeObject = true;
        } else if (code.is(CXCursor_DeclRefExpr())) {
            addVariable(code.referenced());
        } else if (code.is(CXCursor_MemberRefExpr())) {
            ofOtherObjects.add(code.referenced());
            readsMemory = true;
        } else if (Operators.dereferences(code)) {
            readsMemory = true;
        } else if (code.is(CXCursor_UnaryOperator()) || code.is(CXCursor_BinaryOperator())) {
            acts |= CHANGING_OPERATORS.contains(code.operator());
        } else if (code.is(CXCursor_UnexposedExpr()) && !Syntax.isImplicitCast(code) && !Syntax.isDesignated(code)) {
            // This may be an atomic operation. In a template, it is the parentheses around a member's
            // arguments.
            acts |= !code.children().isEmpty() && Syntax.membersNamedBy(code).isEmpty();
        } else if (asksForLength(code)) {
            readsMemory = true;
        } else if (code.isExpression() && !PURE.contains(code.kind()) && !Syntax.isExplicitCast(code)) {
            movedParameter(code).ifPresent(parameter -> movedParameters.add(parameter.identity()));
            acts |= movedParameter(code).isEmpty() && !onlyAllocates(code) && !onlyTakesPointer(code);
            readsMemory |= code.arguments().stream()
                    .anyMatch(one ->
                            Syntax.isPointer(one.type()) && !Syntax.bare(one).is(CXCursor_StringLiteral()));
            addCallee(code.referenced(), CALL_DEPTH);
        }
        code.children().forEach(this::add);
    }

    /** A function can reach the object that is being built through a global. */
    private void addCallee(Cursor callee, int depth) {
        if (!Scopes.isFunction(callee)
                || callee.needsNoBody()
                || !UserTypes.isUsers(callee)
                || !callees.add(new Callee(callee.identity(), depth))) {
            return;
        }
        if (depth == 0 || !Declared.hasUsersBody(callee)) {
            runsUnreadCode = true;
            return;
        }
        for (Cursor inner : callee.definition().allDescendants(Set.of(CXCursor_MemberRefExpr(), CXCursor_CallExpr()))) {
            if (inner.is(CXCursor_MemberRefExpr())) {
                ofOtherObjects.add(inner.referenced());
            } else {
                addCallee(inner.referenced(), depth - 1);
            }
        }
    }

    private void addVariable(Cursor variable) {
        if (isOwnParameter(variable)) {
            parameters.add(variable.identity());
        } else if (variable.is(CXCursor_ParmDecl())
                || variable.is(CXCursor_VarDecl())
                || variable.is(CXCursor_UnexposedDecl())) {
            readsMemory |= !variable.type().canonical().isConst();
        }
    }

    /** The {@code name} of {@code std::move(name)}, if only the constructor has it. */
    private static Optional<Cursor> movedParameter(Cursor code) {
        return isMove(code)
                ? Optional.of(Syntax.bare(code.arguments().getFirst()))
                        .filter(name -> name.is(CXCursor_DeclRefExpr()))
                        .map(Cursor::referenced)
                        .filter(Effects::isOwnParameter)
                : Optional.empty();
    }

    /** Such as {@code other.size} in a constructor that copies or moves. No other member of the source shares its bytes. */
    private static boolean isMemberOfParameter(Cursor code) {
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
    private static Optional<Cursor> takenMember(Cursor code) {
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

    private static boolean asksForLength(Cursor code) {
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

    private static boolean isOwnParameter(Cursor variable) {
        return variable.is(CXCursor_ParmDecl())
                && !Syntax.isReference(variable.type())
                && variable.parent().is(CXCursor_Constructor());
    }

    /** Whether this builds a smart pointer that is empty, or that takes over from a parameter or from a member of one. */
    static boolean onlyTakesPointer(Cursor code) {
        Cursor bare = Syntax.bare(code);
        return Copying.isSmartPointer(bare.type())
                && bare.is(CXCursor_CallExpr())
                && bare.referenced().is(CXCursor_Constructor())
                && bare.arguments().stream()
                        .map(Syntax::bare)
                        .allMatch(source -> Syntax.isZero(source)
                                || onlyTakesPointer(source)
                                || (Copying.isSmartPointer(source.type())
                                        && (movedParameter(source).isPresent()
                                                || takenMember(source).isPresent())));
    }

    /** Such as {@code new int(n)}, or a {@code std::string} that is built from others. No code of the user's runs. */
    private static boolean onlyAllocates(Cursor code) {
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
                                && code.arguments().stream().allMatch(Effects::isLeftAsItIs)));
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
                        && UserTypes.argumentsOf(plain.declaration()).allMatch(Effects::isLibrarysAlone));
    }
}
