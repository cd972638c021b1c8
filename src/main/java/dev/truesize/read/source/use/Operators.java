package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ArraySubscriptExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundAssignOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Numbers;
import dev.truesize.read.source.use.size.Sizes;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the built-in operators. An operator whose spelling is unknown loses track of its pointers. */
final class Operators {
    private static final Set<Integer> KINDS = Set.of(
            CXCursor_UnaryOperator(),
            CXCursor_BinaryOperator(),
            CXCursor_CompoundAssignOperator(),
            CXCursor_ArraySubscriptExpr());

    private static final long LARGEST_UNIT = 4096;
    private static final String UNKNOWN = "is an operand that truesize has no case for";

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Reach reach;
    private final Sizes sizes;
    private final Expressions code;

    Operators(UseLog log, UserTypes types, Pointers pointers, Reach reach, Sizes sizes, Expressions code) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.reach = reach;
        this.sizes = sizes;
        this.code = code;
    }

    static boolean handles(Cursor expression) {
        return KINDS.contains(expression.kind());
    }

    List<Slot> value(Cursor operation) {
        if (Syntax.dereferences(operation)) {
            List<Slot> address = address(operation);
            if (operation.type().canonical().isArray()) {
                return address;
            }
            // What lies after an allocator's header is a block of another type.
            boolean isBeyond = operation.is(CXCursor_ArraySubscriptExpr())
                    && Syntax.constant(operation.operands().getLast()).orElse(0) > 0;
            if ((isBeyond || !operation.type().canonical().is(CXType_Record())) && !address.equals(Pointers.UNKNOWN)) {
                pointers.access(address, types.measure(operation.type()).size(), operation);
            }
            return code.loaded(operation);
        }
        List<Cursor> operands = operation.operands();
        return operands.size() == 1
                ? unary(operation, operands.getFirst())
                : binary(operation, operands.getFirst(), operands.getLast());
    }

    /** The address of what {@code *} or {@code []} designates. */
    List<Slot> address(Cursor dereference) {
        List<Cursor> operands = dereference.operands();
        if (operands.size() == 1) {
            return code.value(operands.getFirst());
        }
        List<Cursor> pointerFirst = Syntax.isPointer(operands.getLast().type()) ? operands.reversed() : operands;
        return step(dereference, pointerFirst.getFirst(), pointerFirst.getLast(), 1);
    }

    private List<Slot> unary(Cursor operation, Cursor operand) {
        switch (operation.operator()) {
            case "&" -> {
                return code.address(operand);
            }
            case "" -> {
                pointers.escape(code.address(operand), UNKNOWN, operation);
                return code.loaded(operation);
            }
            case "++", "--" -> {
                List<Slot> origins = code.value(operand);
                pointers.access(origins, Step.UNBOUNDED, operation);
                reach.advance(origins, operand, operation.operator().equals("++") ? 1 : -1);
                return origins;
            }
            default -> {
                List<Slot> origins = code.value(operand);
                return Syntax.isPointer(operation.type()) ? origins : List.of();
            }
        }
    }

    private List<Slot> binary(Cursor operation, Cursor left, Cursor right) {
        String operator = operation.operator();
        if (Syntax.isPointer(operation.type()) && (operator.equals("+") || operator.equals("-"))) {
            return Syntax.isPointer(left.type())
                    ? step(operation, left, right, operator.equals("+") ? 1 : -1)
                    : step(operation, right, left, 1);
        }
        List<Slot> first = code.value(left);
        List<Slot> second = code.value(right);
        reach.note(operator, left, right);
        List<Slot> both = Stream.concat(first.stream(), second.stream()).toList();
        if (Numbers.reducesInPlace(operator)) {
            sizes.reduce(left);
        }
        if (cutsRemainder(operator, left, right)) {
            sizes.multipleOf(left, right);
        }
        switch (operator) {
            case "=" -> {
                sizes.assign(right, left);
                first.forEach(slot -> pointers.copy(second, slot, operation));
                if (first.contains(Slot.UNKNOWN)) {
                    pointers.unbind(second, operation);
                }
                reach.assign(first, left, right);
                return first;
            }
            case "," -> {
                return second;
            }
            case "+=", "-=" -> {
                sizes.assign(right, left);
                pointers.access(first, Step.UNBOUNDED, operation);
                if (Syntax.isRaw(left.type())) {
                    sizes.distance(right);
                }
                if (!first.isEmpty()) {
                    reach.advance(first, left, right, operator.equals("+=") ? 1 : -1);
                }
                return first;
            }
            case "&&", "||", ".*", "->*" -> {}
            case "*" -> sizes.product(List.of(left, right));
            case "/" -> sizes.quotient(left, right);
            case "==", "!=" -> {
                pointers.act(first.isEmpty() || second.isEmpty() ? List.of() : both, new Step.Compare(), operation);
                second.forEach(other -> pointers.act(first, new Step.Measure(other), operation));
                compared(operation, left, right);
            }
            case "-", "<", "<=", ">", ">=", "<=>" -> {
                pointers.access(both, Step.UNBOUNDED, operation);
                second.forEach(other -> pointers.act(first, new Step.Measure(other), operation));
                compared(operation, left, right);
            }
            default -> {
                pointers.escape(both, UNKNOWN, operation);
                if (operator.equals("*=")) {
                    sizes.assign(right, left);
                }
            }
        }
        return code.loaded(operation);
    }

    private List<Slot> step(Cursor operation, Cursor pointer, Cursor distance, int sign) {
        List<Slot> origins = code.value(pointer);
        code.value(distance);
        if (Syntax.isRaw(pointer.type())) {
            sizes.distance(distance);
        }
        if (origins.isEmpty() || origins.equals(Pointers.UNKNOWN)) {
            return origins;
        }
        OptionalLong constant = Syntax.constant(distance);
        // A constant index right on an array member is judged below.
        if (operation.is(CXCursor_ArraySubscriptExpr())
                && (constant.isEmpty() || !isArrayMember(Syntax.bare(pointer)))) {
            reach.element(origins, pointer, distance);
        } else if (sign > 0 && !operation.is(CXCursor_ArraySubscriptExpr())) {
            reach.end(origins, pointer, distance);
        }
        if (constant.isEmpty()) {
            pointers.access(origins, Step.UNBOUNDED, operation);
            return origins;
        }
        long elements = sign * constant.getAsLong();
        Cursor array = Syntax.bare(pointer);
        long last = operation.is(CXCursor_ArraySubscriptExpr()) ? elements : elements - 1;
        if (array.is(CXCursor_MemberRefExpr())
                && array.type().canonical().is(CXType_ConstantArray())
                && last >= array.type().canonical().length()
                && !Definitions.isLast(array.referenced())) {
            log.breaks(
                    types.ownersOf(array.referenced()),
                    Use.Extent.HELD,
                    "has " + array.name() + " indexed past its end",
                    operation);
        }
        return elements == 0
                ? origins
                : pointers.move(
                        origins,
                        new Step.Offset(pointers.temporary(), elements * reach.elementSize(pointer)),
                        operation);
    }

    /** Finds a comparison or a difference whose result would change: of two arrays of one struct, or of a size and a number. */
    private void compared(Cursor operation, Cursor left, Cursor right) {
        Cursor one = Syntax.withoutCasts(left);
        Cursor other = Syntax.withoutCasts(right);
        if (isArrayMember(one) && isArrayMember(other) && !one.name().equals(other.name())) {
            List<String> owners = types.ownersOf(one.referenced());
            if (owners.equals(types.ownersOf(other.referenced()))) {
                log.breaks(
                        owners, Use.Extent.HELD, "is measured from " + other.name() + " to " + one.name(), operation);
            }
        }
        if (operation.operator().equals("-")) {
            sizes.difference(operation, left);
        } else {
            sizes.comparison(operation, left, right);
        }
    }

    /** Such as {@code n % 16} and {@code n & 15}, but not {@code (n + 15) / 16}. */
    private static boolean cutsRemainder(String operator, Cursor left, Cursor right) {
        if (!Set.of("%", "/", "&").contains(operator) || !Syntax.bare(left).is(CXCursor_DeclRefExpr())) {
            return false;
        }
        long unit = Syntax.constant(right).orElse(0);
        return unit > 0 && unit <= LARGEST_UNIT;
    }

    private static boolean isArrayMember(Cursor expression) {
        return expression.is(CXCursor_MemberRefExpr())
                && expression.type().canonical().isArray();
    }
}
