package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.TypeFact;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.ScanFormats;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Blocks;
import dev.truesize.read.source.use.size.Room;
import dev.truesize.read.source.use.size.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the calls of code that is not the user's. Only what {@link KnownFunctions} lists may be given a type. */
final class LibraryCalls {
    /** The value in such an object lies where the object does, and so may lie in a member. */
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

    LibraryCalls(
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
        this.bytes = new ByteFunctions(log, types, pointers, reach, sizes, code);
        this.erasures = new HiddenErasures(log, types);
        this.sortedPointers = new SortedPointers(pointers);
        this.room = new Room(log, types, pointers, sizes, code::value);
    }

    /** The value of {@code printf} tells the length of what it shows, unless it {@code isDiscarded}. */
    List<Slot> read(Calls.Call call, KnownFunctions.Role role, boolean isDiscarded) {
        String name = call.callee().name();
        room.read(call.expression(), role);
        declared.noteAssignment(call.callee(), call.expression());
        List<Slot> inside =
                call.object().map(object -> readObject(object, call)).orElse(List.of());
        List<Slot> result = byRole(call, role);
        sortedPointers.read(call);
        if (Printing.showsOnTerminal(call, role) && (isDiscarded || role != KnownFunctions.Role.PRINTS)) {
            call.arguments().forEach(sizes::harmless);
        } else if (role == KnownFunctions.Role.TAKES_BYTES
                || (role == KnownFunctions.Role.UNKNOWN && !name.startsWith("__builtin_"))) {
            call.arguments().forEach(argument -> sizes.givenToLibrary(argument, name));
        }
        return Stream.concat(inside.stream(), result.stream()).toList();
    }

    /** Returns the object's address if the method's result may lie inside it. */
    private List<Slot> readObject(Cursor object, Calls.Call call) {
        if (Syntax.isStdArray(object.type()) && call.callee().name().equals("operator[]")) {
            call.arguments()
                    .forEach(index -> reach.elementOfStdArray(
                            object, index, call.expression().type()));
        }
        ClangType result = call.callee().type().result();
        if ((Syntax.isPointer(result) || Syntax.isReference(result))
                && HOLD_IN_PLACE.contains(call.callee().parent().name())) {
            return Syntax.isPointer(object.type()) ? code.value(object) : code.address(object);
        }
        code.value(object);
        return List.of();
    }

    private List<Slot> byRole(Calls.Call call, KnownFunctions.Role role) {
        Cursor expression = call.expression();
        switch (role) {
            case MEASURES -> call.arguments().forEach(code::value);
            case ALLOCATES, IGNORES_CONTENTS -> {
                call.arguments().forEach(this::passToAllocator);
                sizes.product(call.arguments());
                if (role == KnownFunctions.Role.ALLOCATES
                        && call.arguments().stream().noneMatch(one -> isPlacement(call, one))) {
                    sizes.allocations().add(expression);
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
                if (ScanFormats.readsAddress(expression)) {
                    log.doubt(List.of(TypeFact.ANY_OBJECT), "has its address read from text", expression);
                }
                // An atomic operation hands back what it was given.
                if (!call.callee().name().startsWith("__sync_")) {
                    log.doubt(
                            types.mentioned(expression.type()),
                            "is returned by " + call.callee().name(),
                            expression);
                }
                return passToLibrary(call, true);
            }
            case TAKES_OBJECTS, COPIES_TEXT, UNKNOWN -> {
                String predicate = "is passed to " + call.callee().name() + ", whose code was not read";
                log.doubt(
                        role == KnownFunctions.Role.TAKES_OBJECTS
                                ? types.recordsIn(expression.type())
                                : types.mentionedBy(call.callee()),
                        predicate,
                        expression);
                for (Cursor argument : call.arguments()) {
                    ClangType written = Syntax.withoutCasts(argument).type();
                    ClangType type = ObjCTypes.classOf(written).isPresent()
                            ? written
                            : Syntax.beforeErasure(argument).type();
                    boolean keepsObjects = role == KnownFunctions.Role.TAKES_OBJECTS || isSystemsHandle(written);
                    log.doubt(keepsObjects ? types.recordsIn(type) : types.mentioned(type), predicate, expression);
                }
                return passToLibrary(call, false);
            }
        }
        return code.loaded(expression);
    }

    /** Such as a queue, which is an {@code NSObject} by its type and never one of the user's. */
    private static boolean isSystemsHandle(ClangType type) {
        return type.canonical().spelling().startsWith("NSObject<OS_");
    }

    /** Only {@code (void **)&pointer}, for a pointer that has a type, is known to keep that type. */
    private void allocateInto(Calls.Call call) {
        sizes.allocations().add(call.expression());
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
            if (isTyped) {
                ClangType object = Syntax.pointee(place.operands().getFirst().type());
                sizes.allocations().usedAs(call.expression(), object);
                log.add(Blocks.unlessCovered(Stream.of(call.expression()), object, types, argument));
            }
        }
    }

    private static boolean isPlacement(Calls.Call call, Cursor argument) {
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
    private List<Slot> passToLibrary(Calls.Call call, boolean takesOneObject) {
        List<Slot> result = new ArrayList<>(code.stored(call.expression()));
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
            long written = ScanFormats.bytesFor(
                    call.expression(), i, types.measure(argument.type()).size());
            if (Syntax.isRaw(argument.type())) {
                reach.span(origins, (double) written, argument);
            } else if (written > 0) {
                pointers.access(origins, written, argument);
            }
            if (i == 0 && declared.roleOf(call.callee()) == KnownFunctions.Role.COPIES_TEXT) {
                reach.text(origins, call.arguments());
            }
            String predicate = "is passed to " + call.callee().name();
            // Vector instructions, for one, take a length and an alignment for granted. Bytes come with their end.
            if (declared.roleOf(call.callee()) == KnownFunctions.Role.UNKNOWN
                    && !Syntax.isRaw(Syntax.beforeErasure(argument).type())) {
                pointers.unbind(origins, argument);
            }
            if (Syntax.isRaw(argument.type())) {
                result.addAll(handedBack(origins, call));
            }
            if (!takesOneObject || Syntax.isRaw(argument.type())) {
                pointers.escape(origins, predicate, argument);
            } else {
                log.doubt(types.held(Syntax.pointee(argument.type())), predicate, argument);
            }
        }
        return result;
    }

    /** As {@code strchr} does, a function may return a pointer into the text that it is given, or store one as {@code strtol} does. */
    private List<Slot> handedBack(List<Slot> text, Calls.Call call) {
        if (call.arguments().stream()
                .anyMatch(one -> Syntax.isPointer(one.type())
                        && Syntax.isRaw(Syntax.pointee(one.type()))
                        && !Syntax.pointee(one.type()).isConst()
                        && !Syntax.isZero(one))) {
            pointers.unbind(text, call.expression());
        }
        return Syntax.isRaw(call.expression().type()) && !call.callee().name().matches(".*dup|getenv")
                ? text
                : List.of();
    }
}
