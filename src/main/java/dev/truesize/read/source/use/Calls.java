package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GenericSelectionExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.objc.Selectors;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Numbers;
import dev.truesize.read.source.use.size.Sizes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads calls. A type may be passed as itself to the user's own code. */
final class Calls {
    private static final String UNTYPED = "is passed where no parameter gives its type";

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Declared declared;
    private final Reach reach;
    private final Sizes sizes;
    private final Expressions code;
    private final LibraryCalls library;

    /** The latest expression whose value nothing takes. */
    private int discarded = -1;

    /** {@code object} is what a method is called on, unless that is an implicit {@code this}. */
    record Call(Cursor expression, Cursor callee, Optional<Cursor> object, List<Cursor> arguments) {
        List<ClangType> parameters() {
            return callee.arguments().stream().map(Cursor::type).toList();
        }
    }

    Calls(
            UseLog log,
            UserTypes types,
            Pointers pointers,
            Declared declared,
            Reach reach,
            Sizes sizes,
            Expressions code) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.declared = declared;
        this.reach = reach;
        this.sizes = sizes;
        this.code = code;
        this.library = new LibraryCalls(log, types, pointers, declared, reach, sizes, code);
    }

    /** Takes each expression that is a statement, before it is read. */
    void discard(Cursor statement) {
        discarded = Syntax.withoutCasts(statement).number();
    }

    List<Slot> value(Cursor call) {
        List<Slot> result = result(call);
        boolean returnsPointer = Syntax.isPointer(call.type());
        return returnsPointer && Syntax.isReference(call.referenced().type().result())
                ? code.loaded(call)
                : returnsPointer ? reallocated(call, result) : List.of();
    }

    private List<Slot> reallocated(Cursor call, List<Slot> result) {
        List<ClangType> blocks = !Syntax.isRaw(call.type())
                ? List.of()
                : call.arguments().stream()
                        .filter(argument ->
                                Syntax.isVoidPointer(argument.type()) && !Syntax.isZero(argument) && !isFresh(argument))
                        .map(argument -> Syntax.beforeErasure(argument).type())
                        .toList();
        if (blocks.isEmpty()) {
            return result;
        }
        Slot slot = pointers.gather(result, call);
        blocks.forEach(block -> log.add(new Handover.Reallocation(
                slot,
                types.shape(Syntax.pointee(block)),
                Syntax.isRaw(block),
                Use.doubt(types.mentioned(block), "passes through void *", call.location()))));
        return List.of(slot);
    }

    private boolean isFresh(Cursor block) {
        Cursor call = Syntax.withoutCasts(block);
        return call.is(CXCursor_CallExpr())
                && declared.roleOf(call.referenced()) == KnownFunctions.Role.ALLOCATES
                && call.arguments().stream().allMatch(Numbers::isNumber);
    }

    /** The pointer that a call returns, or the address that the reference which it returns is bound to. */
    List<Slot> result(Cursor expression) {
        if (expression.is(CXCursor_ObjCMessageExpr())) {
            return message(expression);
        }
        new WholeLines(log, types).call(expression);
        List<Cursor> arguments = expression.arguments();
        Cursor callee = expression.referenced();
        // An overloaded operator is named after its first operand, and a constructor is not named at all.
        Optional<Cursor> name = expression.operands().stream()
                .limit(2)
                .map(Syntax::bare)
                .filter(one -> one.is(CXCursor_DeclRefExpr()) || one.is(CXCursor_MemberRefExpr()))
                .filter(one -> Scopes.isFunction(callee) && one.referenced().identity() == callee.identity())
                .findFirst();
        if (name.isEmpty() && !callee.is(CXCursor_Constructor())) {
            return indirect(expression);
        }
        boolean objectIsFirst = callee.is(CXCursor_CXXMethod())
                && name.filter(one -> one.is(CXCursor_DeclRefExpr())).isPresent()
                && !callee.type().isVariadic()
                && arguments.size() > callee.arguments().size();
        Call call = objectIsFirst
                ? new Call(
                        expression, callee, Optional.of(arguments.getFirst()), arguments.subList(1, arguments.size()))
                : new Call(
                        expression,
                        callee,
                        name.flatMap(one -> one.operands().stream().findFirst()),
                        arguments);
        name.ifPresent(one -> one.operands().stream().filter(Numbers::isNumber).forEach(code::value));
        // Programs often declare a function of the C library themselves.
        KnownFunctions.Role role =
                Declared.hasUsersBody(callee) ? KnownFunctions.Role.UNKNOWN : declared.roleOf(callee);
        return role == KnownFunctions.Role.UNKNOWN
                        && !callee.name().startsWith("__builtin_")
                        && UserTypes.isUsers(callee)
                ? ofUser(call)
                : library.read(call, role, expression.number() == discarded);
    }

    /** A copy that is elided also shows as a call of nothing in particular. */
    private List<Slot> indirect(Cursor call) {
        List<Cursor> operands = call.operands();
        if (operands.isEmpty() || operands.getFirst().type().canonical().is(CXType_Record())) {
            operands.forEach(code::value);
            return Pointers.UNKNOWN;
        }
        Cursor function = operands.getFirst();
        code.value(function);
        if (mayChooseVoidPointer(Syntax.bare(function))) {
            call.arguments()
                    .forEach(argument -> lose(argument, "may pass through void * in another branch of _Generic"));
        }
        // A call through a pointer to a method has the pointer as the last operand of ->* or .*.
        ClangType pointer = Syntax.isPointer(function.type())
                ? function.type()
                : Syntax.bare(function).operands().reversed().stream()
                        .findFirst()
                        .orElse(function)
                        .type();
        passAll(call.arguments(), Syntax.pointee(pointer).parameters(), null);
        return code.stored(call);
    }

    /** Compilers and targets can differ on any type but the user's, and so on the function that it chooses. */
    private boolean mayChooseVoidPointer(Cursor function) {
        return function.is(CXCursor_GenericSelectionExpr())
                && types.mentioned(function.operands().getFirst().type()).isEmpty()
                && function.operands().stream()
                        .skip(1)
                        .flatMap(choice -> Syntax.pointee(choice.type()).parameters().stream())
                        .anyMatch(Syntax::isVoidPointer);
    }

    private List<Slot> ofUser(Call call) {
        Cursor callee = call.callee();
        declared.referTo(callee, call.expression());
        if (callee.isVirtual() || callee.needsNoBody()) {
            call.object().ifPresent(object -> code.store(object, !Syntax.isPointer(object.type())));
            if (callee.isVirtual()) {
                passAll(call.arguments(), call.parameters(), null);
            } else {
                call.arguments().forEach(code::value);
            }
            return code.stored(call.expression());
        }
        if (Declared.isInherited(callee)) {
            passAll(call.arguments(), call.parameters(), null);
            return code.stored(call.expression());
        }
        String function = declared.idOf(callee);
        if (callee.is(CXCursor_CXXMethod())) {
            pointers.copy(
                    call.object()
                            .map(one -> Syntax.isPointer(one.type()) ? code.value(one) : code.address(one))
                            .orElse(List.of(pointers.self())),
                    new Slot.Parameter(function, -1),
                    call.expression());
        } else {
            call.object().ifPresent(code::value);
        }
        passAll(call.arguments(), call.parameters(), function);
        sizes.mayWrapAllocator(call.expression(), function);
        return lend(call, new Slot.Result(function));
    }

    /** What is written through the result of a call may land in a block that one of the caller's variables still holds. */
    private List<Slot> lend(Call call, Slot result) {
        List<Slot> variables = call.arguments().stream()
                .map(Syntax::withoutCasts)
                .filter(name -> name.is(CXCursor_DeclRefExpr()) && Syntax.isRaw(name.type()))
                .map(name -> pointers.of(name.referenced()))
                .toList();
        if (variables.isEmpty() || !Syntax.isPointer(call.expression().type())) {
            return List.of(result);
        }
        Slot own = pointers.gather(List.of(result), call.expression());
        pointers.act(variables, new Step.Lend(own), call.expression());
        return List.of(own);
    }

    /** {@code function} is null if it is chosen as the program runs. */
    private void passAll(List<Cursor> arguments, List<ClangType> parameters, @Nullable String function) {
        for (int i = 0; i < arguments.size(); i++) {
            Cursor argument = arguments.get(i);
            if (i >= parameters.size()) {
                lose(argument, UNTYPED);
            } else {
                ClangType type = parameters.get(i);
                List<Slot> origins = Syntax.isReference(type) ? code.address(argument) : code.value(argument);
                reach.argument(origins, arguments, i, /* takesSizeT= */ false);
                sizes.pass(argument, function, parameters, i);
                pointers.copy(
                        origins, function == null ? pointers.memory(type) : new Slot.Parameter(function, i), argument);
            }
        }
    }

    private void lose(Cursor argument, String predicate) {
        log.doubt(types.mentioned(argument.type()), predicate, argument);
        pointers.escape(code.value(argument), predicate, argument);
    }

    private List<Slot> message(Cursor message) {
        Cursor method = message.referenced();
        String predicate = "is passed to " + (message.name().isEmpty() ? "a method" : message.name())
                + ", whose code was not read";
        if (Scopes.isFunction(method) && UserTypes.isUsers(method)) {
            new Selectors(log, types).send(method, message);
            List<Cursor> arguments = ObjCTypes.argumentsOf(message);
            message.operands().stream().filter(one -> !arguments.contains(one)).forEach(code::value);
            passAll(arguments, method.arguments().stream().map(Cursor::type).toList(), null);
        } else {
            if (!Scopes.isFunction(method)) {
                new Selectors(log, types).sendUndeclared(message);
            }
            log.doubt(types.recordsIn(message.type()), predicate, message);
            for (Cursor operand : message.operands()) {
                log.doubt(types.recordsIn(operand.type()), predicate, operand);
                pointers.escape(code.value(operand), predicate, operand);
            }
        }
        return code.loaded(message);
    }
}
