package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBoolLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXDynamicCastExpr;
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
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GNUNullExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IntegerLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LambdaExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.QuietCalls;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

    /** How many calls deep an initialiser is followed. */
    private static final int CALL_DEPTH = 3;

    private final Set<Callee> callees = new HashSet<>();
    private boolean acts;
    private boolean readsMemory;

    /** It throws if a value is out of range, or else crashes. A check in one initialiser may guard the next. */
    private boolean mayThrow;

    private boolean mayCrash;
    private boolean mayKeepAddress;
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

    /** Code that is given a parameter may keep its address, and read or change it in the turn of any later member. */
    Stream<Long> lentParameters() {
        return acts || mayKeepAddress ? parameters.stream() : Stream.empty();
    }

    void takeForMemory(Set<Long> lent) {
        readsMemory |= !Collections.disjoint(parameters, lent);
        acts |= !Collections.disjoint(movedParameters, lent);
    }

    /** Whether the other initialiser could come out differently if this one changed sides with it. */
    boolean disturbs(Effects other) {
        if (acts) {
            return other.acts
                    || other.readsMemory
                    || other.mayThrow
                    || other.mayCrash
                    || !other.ofParameter.isEmpty()
                    || !Collections.disjoint(parameters, other.parameters);
        }
        return (mayThrow && (other.mayThrow || other.mayCrash || !other.takenFromParameter.isEmpty()))
                || !Collections.disjoint(movedParameters, other.parameters)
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
            Syntax.evaluatedIn(code).forEach(this::add);
            return;
        }
        if (code.is(CXCursor_ObjCMessageExpr()) || ObjCTypes.isDotSyntax(code)) {
            acts = true;
            runsUnreadCode = true;
            code.children().forEach(this::add);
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
        if (QuietCalls.isMemberOfParameter(code)) {
            ofParameter.add(code.referenced().identity());
            ofOtherObjects.add(code.referenced());
            return;
        }
        Optional<Cursor> taken = QuietCalls.takenMember(code);
        if (taken.isPresent()) {
            takenFromParameter.add(taken.get().identity());
            code.arguments().forEach(this::add);
            return;
        }
        mayKeepAddress |= code.is(CXCursor_LambdaExpr())
                || (code.is(CXCursor_InitListExpr()) && code.type().canonical().is(CXType_Record()))
                || (code.is(CXCursor_UnaryOperator()) && code.operator().equals("&"));
        mayThrow |= code.is(CXCursor_CXXDynamicCastExpr()) && !Syntax.isPointer(code.type());
        if (code.is(CXCursor_CXXThisExpr()) || code.is(CXCursor_LambdaExpr())) {
            usesWholeObject = true;
        } else if (code.is(CXCursor_DeclRefExpr())) {
            addVariable(code.referenced());
        } else if (code.is(CXCursor_MemberRefExpr())) {
            ofOtherObjects.add(code.referenced());
            readsMemory = true;
            mayCrash |= code.operands().stream().anyMatch(object -> Syntax.isPointer(object.type()));
        } else if (Syntax.dereferences(code)) {
            readsMemory = true;
            mayCrash = true;
        } else if (code.is(CXCursor_UnaryOperator()) || code.is(CXCursor_BinaryOperator())) {
            acts |= CHANGING_OPERATORS.contains(code.operator());
            mayCrash |= Set.of("/", "%").contains(code.operator())
                    && !QuietCalls.isConstant(code.operands().getLast());
        } else if (code.is(CXCursor_UnexposedExpr()) && !Syntax.isImplicitCast(code) && !Syntax.isDesignated(code)) {
            // This may be an atomic operation. In a template, it is the parentheses around a member's
            // arguments.
            acts |= !code.children().isEmpty() && Syntax.membersNamedBy(code).isEmpty();
        } else if (code.is(CXCursor_InitListExpr()) && QuietCalls.hidesCode(code)) {
            acts = true;
            runsUnreadCode = true;
        } else if (QuietCalls.asksForLength(code)) {
            readsMemory = true;
        } else if (code.isExpression() && !PURE.contains(code.kind()) && !Syntax.isExplicitCast(code)) {
            QuietCalls.movedParameter(code).ifPresent(parameter -> movedParameters.add(parameter.identity()));
            acts |= QuietCalls.movedParameter(code).isEmpty()
                    && !QuietCalls.onlyAllocates(code)
                    && !QuietCalls.onlyTakesPointer(code);
            mayThrow |= QuietCalls.checksValues(code);
            readsMemory |= code.arguments().stream()
                    .anyMatch(one ->
                            Syntax.isPointer(one.type()) && !Syntax.bare(one).is(CXCursor_StringLiteral()));
            runsUnreadCode |= callsThroughPointer(code);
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
                runsUnreadCode |= callsThroughPointer(inner);
                addCallee(inner.referenced(), depth - 1);
            }
        }
    }

    private static boolean callsThroughPointer(Cursor code) {
        return code.is(CXCursor_CallExpr())
                && !Scopes.isFunction(code.referenced())
                && code.operands().stream().limit(1).anyMatch(function -> Syntax.isPointer(function.type()));
    }

    private void addVariable(Cursor variable) {
        if (QuietCalls.isOwnParameter(variable)) {
            parameters.add(variable.identity());
        } else if (variable.is(CXCursor_ParmDecl())
                || variable.is(CXCursor_VarDecl())
                || variable.is(CXCursor_UnexposedDecl())) {
            readsMemory |= !variable.type().canonical().isConst();
            // A thread's own variable is initialised when it is first named.
            acts |= variable.hasGlobalStorage()
                    && variable.owner().isCpp()
                    && variable.owner().holds(variable.printed(), "thread_local");
        }
    }
}
