package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_GenericSelectionExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Numbers;
import dev.truesize.read.source.use.size.Room;
import dev.truesize.read.source.use.size.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads calls. A type may be passed as itself to the user's own code, and to what {@link KnownFunctions} lists. */
final class Calls {
    private static final Set<String> HOLD_IN_PLACE = Set.of("array", "optional", "variant");

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Declared declared;
    private final Reach reach;
    private final Sizes sizes;
    private final Expressions code;
    private final ByteFunctions bytes;
    private final HiddenErasures erasures;
    private final SortedPointers sortedPointers;
    private final Room room;

    /** The latest expression whose value nothing takes. That of {@code printf} would tell the length of what it shows. */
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
        this.erasures = new HiddenErasures(log, types);
        this.room = new Room(log, types, pointers, sizes, code::value);
        this.sortedPointers = new SortedPointers(pointers);
        this.bytes = new ByteFunctions(log, types, pointers, reach, sizes, code);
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
                        .filter(argument -> Syntax.isVoidPointer(argument.type()) && !Syntax.isZero(argument))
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

    /** The pointer that a call returns, or the address that the reference which it returns is bound to. */
    List<Slot> result(Cursor expression) {
        if (expression.is(CXCursor_ObjCMessageExpr())) {
            return message(expression);
        }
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
        boolean isUnknown =
                role == KnownFunctions.Role.UNKNOWN && !callee.name().startsWith("__builtin_");
        if (isUnknown && UserTypes.isUsers(callee)) {
            return ofUser(call);
        }
        room.read(call.expression(), role);
        declared.noteAssignment(callee, expression);
        List<Slot> result = Stream.concat(ofLibrary(call, role).stream(), insideObject(call).stream())
                .toList();
        sortedPointers.read(call);
        if (Printing.showsOnTerminal(call, role)
                && (role != KnownFunctions.Role.PRINTS || expression.number() == discarded)) {
            call.arguments().forEach(sizes::harmless);
        } else if (role == KnownFunctions.Role.TAKES_BYTES || isUnknown) {
            call.arguments().forEach(argument -> sizes.givenToLibrary(argument, callee.name()));
        }
        return result;
    }

    /** The value in an {@code optional} or an {@code array} lies where that does, and so may lie in a member. */
    private List<Slot> insideObject(Call call) {
        ClangType result = call.callee().type().result();
        return call.object()
                .filter(_ -> Syntax.isPointer(result) || Syntax.isReference(result))
                .filter(_ -> HOLD_IN_PLACE.contains(call.callee().parent().name()))
                .map(object -> Syntax.isPointer(object.type()) ? code.value(object) : code.address(object))
                .orElse(List.of());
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
        return stored(call);
    }

    /** Compilers and targets differ on the type of a number, and so on the function that it chooses. */
    private static boolean mayChooseVoidPointer(Cursor function) {
        return function.is(CXCursor_GenericSelectionExpr())
                && Numbers.isNumber(function.operands().getFirst())
                && function.operands().stream()
                        .skip(1)
                        .flatMap(choice -> Syntax.pointee(choice.type()).parameters().stream())
                        .anyMatch(Syntax::isVoidPointer);
    }

    private List<Slot> stored(Cursor call) {
        return Syntax.isPointer(call.type()) ? code.loaded(call) : List.of(pointers.memoryOf(call.type()));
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
            return stored(call.expression());
        }
        if (Declared.isInherited(callee)) {
            passAll(call.arguments(), call.parameters(), null);
            return stored(call.expression());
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
                lose(argument, "is passed where no parameter gives its type");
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
        String predicate = "is passed to " + message.name() + ", whose code was not read";
        if (Scopes.isFunction(method) && UserTypes.isUsers(method)) {
            declared.referTo(method, message);
            message.operands().forEach(operand -> code.store(operand, false));
        } else {
            log.doubt(types.mentioned(message.type()), predicate, message);
            message.operands().forEach(operand -> lose(operand, predicate));
        }
        return code.loaded(message);
    }

    private List<Slot> ofLibrary(Call call, KnownFunctions.Role role) {
        Cursor expression = call.expression();
        Optional<Cursor> array = call.object().filter(object -> Syntax.isStdArray(object.type()));
        if (array.isPresent() && call.callee().name().equals("operator[]")) {
            call.arguments().forEach(index -> reach.elementOfStdArray(array.get(), index, expression.type()));
        }
        if (array.isPresent() && Syntax.isPointer(expression.type())) {
            return code.address(array.get());
        }
        call.object().ifPresent(code::value);

        switch (role) {
            case ALLOCATES, IGNORES_CONTENTS, MEASURES -> {
                call.arguments().forEach(this::passToAllocator);
                if (role == KnownFunctions.Role.ALLOCATES
                        && call.arguments().stream().noneMatch(one -> isPlacement(call, one))) {
                    // No step leads to this slot, which is how new memory is known.
                    return List.of(pointers.temporary());
                }
            }
            case ALLOCATES_INTO -> allocateInto(call);
            case FILLS, COPIES, TAKES_BYTES -> {
                return bytes.read(role, expression, call.arguments());
            }
            case TAKES_TWO_INTS ->
                call.arguments().forEach(one -> pointers.access(code.value(one), 2L * Integer.BYTES, one));
            case PRINTS -> new Printing(log, types, pointers, code).read(call);
            case LISTS_IVARS -> {
                call.arguments().forEach(code::value);
                log.add(new TypeFact.Reflection(call.callee().name(), expression.location()));
            }
            case GENERIC, CONTAINER -> {
                declared.lookInside(call.callee(), expression);
                erasures.atCall(
                        expression,
                        Stream.concat(call.object().stream(), call.arguments().stream())
                                .toList(),
                        declared::wasCalled);
                return passToLibrary(call, false);
            }
            case TAKES_ONE_OBJECT -> {
                return passToLibrary(call, true);
            }
            case UNKNOWN -> {
                String predicate = "is passed to " + call.callee().name() + ", whose code was not read";
                log.doubt(types.mentionedBy(call.callee()), predicate, expression);
                call.arguments()
                        .forEach(argument -> log.doubt(
                                types.mentioned(Syntax.beforeErasure(argument).type()), predicate, expression));
                return passToLibrary(call, false);
            }
        }
        return code.loaded(expression);
    }

    /** Only {@code (void **)&pointer}, for a pointer that has a type, is known to keep that type. */
    private void allocateInto(Call call) {
        for (Cursor argument : call.arguments()) {
            Cursor place = Syntax.withoutCasts(argument);
            boolean isTyped = place.is(CXCursor_UnaryOperator())
                    && place.operator().equals("&")
                    && !Syntax.isRaw(place.operands().getFirst().type());
            pointers.escape(
                    code.value(isTyped ? place : argument),
                    "is passed to " + call.callee().name(),
                    argument);
            sizes.requested(argument);
        }
    }

    private static boolean isPlacement(Call call, Cursor argument) {
        return call.callee().name().startsWith("operator") && Syntax.isPointer(argument.type());
    }

    /** A size to allocate may start from the offset of a trailing array, as that array stays last. */
    private void passToAllocator(Cursor argument) {
        Cursor bare = Syntax.bare(argument);
        List<Cursor> path = Syntax.membersNamedBy(bare);
        if (bare.is(CXCursor_BinaryOperator()) && bare.operator().equals("+") && !Syntax.isPointer(bare.type())) {
            bare.operands().forEach(this::passToAllocator);
        } else if (path.size() != 1
                || !path.getFirst().type().canonical().isArray()
                || !Definitions.isLast(path.getFirst())) {
            pointers.act(code.value(argument), new Step.Release(), argument);
            sizes.requested(argument);
        }
    }

    /** A reference leads to one object. The function may hand it back, as {@code std::max} does and {@code std::exchange} does not. */
    private List<Slot> passToLibrary(Call call, boolean takesOneObject) {
        List<Slot> result = new ArrayList<>(stored(call.expression()));
        List<ClangType> parameters = call.parameters();
        for (int i = 0; i < call.arguments().size(); i++) {
            Cursor argument = call.arguments().get(i);
            if (i < parameters.size() && Syntax.isReference(parameters.get(i))) {
                List<Slot> address = code.address(argument);
                result.addAll(call.callee().name().equals("exchange") ? List.of() : address);
                continue;
            }
            List<Slot> origins = code.value(argument);
            reach.argument(origins, call.arguments(), i, declared.roleOf(call.callee()) != KnownFunctions.Role.GENERIC);
            String predicate = "is passed to " + call.callee().name();
            // Vector instructions, for one, take a length and an alignment for granted. Bytes come with their end.
            if (declared.roleOf(call.callee()) == KnownFunctions.Role.UNKNOWN
                    && !Syntax.isRaw(Syntax.beforeErasure(argument).type())) {
                pointers.unbind(origins, argument);
            }
            if (!takesOneObject || Syntax.isRaw(argument.type())) {
                pointers.escape(origins, predicate, argument);
            } else {
                log.doubt(types.held(Syntax.pointee(argument.type())), predicate, argument);
            }
        }
        return result;
    }
}
