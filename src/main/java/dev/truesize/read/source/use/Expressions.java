package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_BlockExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXDeleteExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXNewExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXParenListInitExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXThisExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXThrowExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXTypeidExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundLiteralExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GenericSelectionExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LambdaExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCEncodeExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSelectorExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StmtExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;

import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.objc.Selectors;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads code. Each kind of expression has a case that says what it does with types and pointers, and a kind without one
 * casts doubt on every type that it touches. The result of reading an expression is the slots that its pointer comes from.
 */
final class Expressions {
    /** These do nothing with their operands but evaluate them. */
    private static final Set<Integer> PLAIN =
            Set.of(CXCursor_CXXDeleteExpr(), CXCursor_CXXTypeidExpr(), CXCursor_CompoundLiteralExpr());

    /** The value of each of these is that of one of its operands. */
    private static final Set<Integer> CHOICES =
            Set.of(CXCursor_ParenExpr(), CXCursor_ConditionalOperator(), CXCursor_GenericSelectionExpr());

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Declared declared;
    private final Conversions conversions;
    private final Calls calls;
    private final Operators operators;
    private final Initialisers initialisers;
    private final MemberAddresses members;
    private final Sizes sizes;
    private final Reach reach;

    private final Statements statements;

    Expressions(UseLog log, UserTypes types, Pointers pointers, Declared declared) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.declared = declared;
        this.members = new MemberAddresses(log, types, pointers);
        this.sizes = new Sizes(log, types, pointers);
        this.reach = new Reach(log, types, pointers);
        this.conversions = new Conversions(log, types, pointers, sizes, this);
        this.calls = new Calls(log, types, pointers, declared, reach, sizes, this);
        this.operators = new Operators(log, types, pointers, reach, sizes, this);
        this.initialisers = new Initialisers(log, types);
        this.statements = new Statements(pointers, declared, initialisers, calls, sizes, reach, this);
    }

    /** Reads a function's body, or the initialiser of a global variable or of a member. */
    void read(Cursor declaration) {
        pointers.enter(declaration);
        sizes.enter(declaration);
        statements.read(declaration);
        sizes.leave();
    }

    /** Call this when all the code in these declarations has been read. */
    void finish(List<Cursor> declarations) {
        sizes.doubtThoseOutsideCode(declarations);
    }

    /** Initialises something that has no slot of its own. */
    void store(Cursor value, boolean byReference) {
        if (byReference) {
            pointers.copy(address(value), pointers.memoryOf(value.type()), value);
        } else {
            pointers.copy(value(value), pointers.memory(value.type()), value);
        }
    }

    List<Slot> value(Cursor code) {
        sizes.count(code);
        if (makesSelector(code)) {
            new Selectors(log, types).value(code);
        }
        if (code.is(CXCursor_UnaryExpr())) {
            Syntax.evaluatedIn(code).forEach(this::value);
            return List.of();
        }
        if (code.is(CXCursor_LambdaExpr()) || code.is(CXCursor_BlockExpr())) {
            return statements.closure(code);
        }
        if (Syntax.isDependent(code.type())) {
            // The instantiations of a generic lambda are read as they are called.
            code.children().forEach(statements::statement);
            return List.of();
        }
        if (Syntax.isImplicitCast(code) || Syntax.isExplicitCast(code)) {
            return conversions.value(code);
        }
        if (CHOICES.contains(code.kind())) {
            List<List<Slot>> all = code.operands().stream().map(this::value).toList();
            return all.stream()
                    .skip(code.is(CXCursor_ConditionalOperator()) ? 1 : 0)
                    .flatMap(List::stream)
                    .toList();
        }
        if (code.is(CXCursor_DeclRefExpr()) || code.is(CXCursor_MemberRefExpr())) {
            return named(code);
        }
        if (Operators.handles(code)) {
            if (code.operator().equals("=")
                    && ObjCTypes.isDotSyntax(Syntax.bare(code.operands().getFirst()))) {
                return conversions.toProperty(code);
            }
            return operators.value(code);
        }
        if (code.is(CXCursor_CallExpr()) || code.is(CXCursor_ObjCMessageExpr())) {
            return calls.value(code);
        }
        return code.is(CXCursor_CXXThisExpr()) ? List.of(pointers.self()) : other(code);
    }

    private static boolean makesSelector(Cursor code) {
        return code.is(CXCursor_ObjCSelectorExpr())
                || (code.owner().isObjC()
                        && ObjCTypes.isSelector(code.type())
                        && !Syntax.isImplicitCast(code)
                        && !Syntax.isZero(code)
                        && !code.is(CXCursor_ParenExpr())
                        && (code.is(CXCursor_CallExpr())
                                ? !Declared.hasUsersBody(code.referenced())
                                : !UserTypes.isUsers(code.referenced())));
    }

    private List<Slot> other(Cursor code) {
        if (code.is(CXCursor_InitListExpr()) || code.is(CXCursor_CXXParenListInitExpr())) {
            list(code);
        } else if (code.is(CXCursor_CXXNewExpr())) {
            code.operands().forEach(operand -> conversions.operandOfNew(code, operand));
        } else if (code.is(CXCursor_StmtExpr())) {
            return statements.statementExpression(code.children().getLast().children());
        } else if (code.is(CXCursor_CXXThrowExpr())) {
            // A handler can catch a pointer as void *.
            code.operands().stream()
                    .filter(thrown -> Syntax.isPointer(thrown.type()))
                    .forEach(thrown -> log.doubt(types.mentioned(thrown.type()), "has its address thrown", code));
            code.operands().forEach(operand -> store(operand, false));
        } else if (code.is(CXCursor_ObjCEncodeExpr())) {
            // libclang does not show what typeof makes of an expression.
            log.doubt(code.operands().isEmpty() ? List.of() : types.all(), "may be in the operand of @encode", code);
            unknown(code, "has its layout spelled out by @encode");
        } else if (PLAIN.contains(code.kind()) || code.children().isEmpty()) {
            code.operands().forEach(operand -> store(operand, false));
        } else if (!Syntax.membersNamedBy(code).isEmpty()) {
            Syntax.membersNamedBy(code)
                    .forEach(member -> log.add(new Use(
                            types.ownersOf(member),
                            Use.Extent.HELD,
                            Use.Grade.DOUBT,
                            "has the offset of " + member.name() + " taken",
                            code.location())));
        } else if (code.is(CXCursor_UnexposedExpr())
                && code.operands().size() == code.children().size()) {
            return hidden(code);
        } else {
            unknown(code, "is used in a kind of expression that truesize has no case for");
        }
        return loaded(code);
    }

    /** The pointer that an expression reads from memory, if it is one. */
    List<Slot> loaded(Cursor code) {
        ClangType type = code.type().canonical();
        return !Syntax.isPointer(type) ? List.of() : type.isArray() ? Pointers.UNKNOWN : List.of(pointers.memory(type));
    }

    /** What a call whose code is not followed returns: a pointer from memory, or a reference to an object there. */
    List<Slot> stored(Cursor call) {
        return Syntax.isPointer(call.type()) ? loaded(call) : List.of(pointers.memoryOf(call.type()));
    }

    /** An atomic operation, {@code ?:} or a rewritten comparison. Any cast in one shows as an operand of its own. */
    private List<Slot> hidden(Cursor code) {
        ClangType object = code.operands().getFirst().type();
        if (Syntax.isPointer(object) && !Syntax.isPointer(code.type())) {
            types.usedAtomically(Syntax.pointee(object));
        }
        List<Slot> first = value(code.operands().getFirst());
        code.operands().stream().skip(1).forEach(operand -> store(operand, false));
        return Syntax.isPointer(code.type())
                ? Stream.concat(first.stream(), loaded(code).stream()).toList()
                : List.of();
    }

    void unknown(Cursor code, String predicate) {
        log.doubt(types.recordsIn(code.type()), predicate, code);
        for (Cursor child : code.children()) {
            // Assembly code and @encode look into an object. A literal such as @[a, b] only keeps it.
            boolean keepsObjects = code.isExpression() && child.isExpression();
            log.doubt(keepsObjects ? types.recordsIn(child.type()) : types.mentioned(child.type()), predicate, code);
            if (child.isExpression()) {
                pointers.escape(address(child), predicate, code);
            } else {
                statements.statement(child);
            }
        }
    }

    private void list(Cursor list) {
        initialisers.check(list, list);
        List<Cursor> values = list.operands();
        List<Optional<ClangType>> targets = initialisers.targetsOf(list);
        for (int i = 0; i < values.size(); i++) {
            Cursor value = values.get(i);
            sizes.inList(list, value);
            conversions.unconverted(Syntax.withoutDesignator(value), targets.get(i));
        }
    }

    private List<Slot> named(Cursor name) {
        Cursor target = name.referenced();
        if (Syntax.isMember(target) && name.type().canonical().isArray()) {
            return address(name);
        }
        name.operands().forEach(this::value);
        declared.referTo(target, name);
        if (target.is(CXCursor_ObjCIvarDecl()) && target.name().equals("isa")) {
            log.add(new Reflection("isa", true, name.location()));
        }
        if (ObjCTypes.isDotSyntax(name)) {
            ClangType result = ObjCTypes.resultOf(target);
            return Syntax.isPointer(result) || Syntax.isReference(result)
                    ? List.of(pointers.memory(result))
                    : List.of();
        }
        if (Scopes.isFunction(target)) {
            if (target.name().equals(ObjectFact.SIZE_FUNCTION)) {
                log.doubt(List.of(TypeFact.ANY_OBJECT), "has its size asked for through a pointer", name);
            }
            declared.openToAnyCaller(target);
            return Pointers.UNKNOWN;
        }
        if (!Syntax.isPointer(name.type())) {
            return List.of();
        }
        return Syntax.isVariable(target) && !Syntax.isReference(target.type())
                ? List.of(pointers.of(target))
                : loaded(name);
    }

    /** Reads an expression whose address is taken, or to which a reference is bound. */
    List<Slot> address(Cursor code) {
        sizes.count(code);
        boolean isSameObject = CHOICES.contains(code.kind())
                || ((Syntax.isImplicitCast(code) || Syntax.isExplicitCast(code)) && conversions.keepsObject(code));
        if (isSameObject) {
            return code.operands().stream()
                    .flatMap(one -> address(one).stream())
                    .toList();
        }
        if (code.is(CXCursor_MemberRefExpr()) && Syntax.isMember(code.referenced())) {
            code.operands().forEach(this::value);
            return members.named(code);
        }
        if (code.is(CXCursor_BinaryOperator()) && Set.of(".*", "->*", "").contains(code.operator())) {
            value(code);
            return members.chosen(code);
        }
        if (code.is(CXCursor_DeclRefExpr()) && Syntax.isVariable(code.referenced())) {
            declared.referTo(code.referenced(), code);
            return pointers.addressOf(code.referenced(), code);
        }
        if (ObjCTypes.isDotSyntax(code)) {
            return named(code);
        }
        if (Syntax.dereferences(code)) {
            return operators.address(code);
        }
        if (code.is(CXCursor_CallExpr()) && !Syntax.isPointer(code.type())) {
            return calls.result(code);
        }
        store(code, false);
        // A message may return a reference.
        return List.of(Slot.UNKNOWN, pointers.memoryOf(code.type()));
    }
}
