package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundAssignOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.read.source.use.size.Numbers.isNumber;
import static dev.truesize.read.source.use.size.Numbers.partsOf;
import static dev.truesize.read.source.use.size.Numbers.termsOf;

import dev.truesize.model.CppNames;
import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A new order makes a type smaller. Its size may be allocated, cleared, copied, shown or divided to count an array, and on
 * the way pass through arithmetic, constants, local variables and calls. Any other use may count on the present size.
 */
public final class Sizes {
    /** An assignment with one of these operators, as a statement, only passes its value on. */
    private static final Set<String> ASSIGNMENTS = Set.of("=", "+=", "*=");

    /** The members of the standard library's templates whose values rest on the size of an argument. */
    private static final Set<String> LIBRARY_SIZES =
            Set.of("size_bytes", "max_size", "is_lock_free", "is_always_lock_free");

    /** A number this large, divided by a size, is a guard against overflow. */
    private static final long NEAR_OVERFLOW = Integer.MAX_VALUE;

    private final SizeReads reads = new SizeReads();
    private final UseLog log;
    private final UserTypes types;

    private final Pointers pointers;
    private final SizeSlots slots;
    private final Allocations allocations;
    private Optional<Cursor> function = Optional.empty();

    /** Null until the function first fills something, as most never do. */
    private @Nullable FillLengths fills;

    public Sizes(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.slots = new SizeSlots(log, types, pointers);
        this.allocations = new Allocations(log, types, pointers, slots);
    }

    /** Starts on a function, or on the initialiser of something that lies outside any. */
    public void enter(Cursor declaration) {
        function = Optional.of(declaration);
        fills = null;
        slots.enter(declaration);
    }

    /** Takes every expression that is evaluated. */
    public void count(Cursor code) {
        boolean names = SizeSlots.NAMES.contains(code.kind()) || code.is(CXCursor_CallExpr());
        if (code.is(CXCursor_UnaryExpr())) {
            reads.count(code);
            types.noteIfAtomicIsMeasured(code);
        } else if (names && isNumber(code)) {
            Cursor target = code.referenced();
            if (code.is(CXCursor_CallExpr()) || isFollowed(target)) {
                reads.count(code);
            }
            if (code.owner().isCpp() && LIBRARY_SIZES.contains(target.name()) && !UserTypes.isUsers(target)) {
                doubt(types.mentioned(target.parent().type()), SizeFact.UNKNOWN_USE, code);
            }
        }
    }

    /** Ends what {@link #enter} began. */
    public void leave() {
        allocations.log();
        Set<Slot> logged = new HashSet<>();
        for (Cursor read : reads.takeUnexplained()) {
            if (Numbers.isSize(read)) {
                doubt(slots.recordsOf(read), SizeFact.UNKNOWN_USE, read);
            } else {
                slots.slotOf(read)
                        .filter(logged::add)
                        .ifPresent(slot -> log.add(new SizeFact.Unexplained(slot, read.location())));
            }
        }
    }

    /** Call this when all the code in these declarations has been read. */
    public void doubtThoseOutsideCode(List<Cursor> declarations) {
        reads.neverCounted(declarations).forEach(size -> doubt(types.sizedBy(size), SizeFact.UNKNOWN_USE, size));
    }

    /** This use of a number comes out right with any size. */
    public void harmless(Cursor number) {
        partsOf(number).forEach(reads::explain);
    }

    /** A member or a global can be read in ways that name neither, such as a write of the whole struct. */
    private boolean isFollowed(Cursor holder) {
        return holder.is(CXCursor_EnumConstantDecl())
                || ((holder.is(CXCursor_VarDecl()) || holder.is(CXCursor_ParmDecl()))
                        && isNumber(holder)
                        && !holder.hasAttributes()
                        && (holder.type().isConst() || pointers.local(holder).isPresent()));
    }

    /** {@code target} is a declaration, or an expression that names one. */
    public void assign(Cursor value, Cursor target) {
        Cursor bare = Syntax.bare(target);
        Cursor holder = SizeSlots.NAMES.contains(bare.kind()) ? bare.referenced() : bare;
        SizeSlots.inMemory(bare).ifPresent(slot -> slots.copy(value, slot));
        if (SizeSlots.HOLDERS.contains(holder.kind())) {
            slots.slotOf(holder).ifPresent(slot -> slots.hold(value, slot, holder.name()));
            if (isFollowed(holder) && !(bare.isExpression() && Syntax.isReference(holder.type()))) {
                harmless(value);
            }
        }
    }

    /** Takes the target of an assignment such as {@code -=}. */
    public void reduce(Cursor target) {
        slots.slotOf(target).ifPresent(slot -> log.add(new SizeFact.Reduced(slot, slot, target.location())));
    }

    /** A value without a designator is taken for that of any member. */
    public void inList(Cursor list, Cursor value) {
        if (Syntax.isDesignated(value)) {
            Syntax.membersNamedBy(value)
                    .forEach(member -> assign(value.operands().getLast(), member));
        } else if (!termsOf(value).isEmpty() && list.type().canonical().is(CXType_Record())) {
            list.type().canonical().fields().forEach(member -> assign(value, member));
        }
    }

    public void returned(Cursor value) {
        slots.hold(
                value, pointers.result(), CppNames.simple(function.orElseThrow().name()));
        harmless(value);
    }

    /** An argument of an allocator. */
    public void requested(Cursor number) {
        if (isNumber(number)) {
            Slot slot = pointers.temporary();
            slots.copy(number, slot);
            log.add(new SizeFact.Requested(slot));
            harmless(number);
        }
    }

    public Allocations allocations() {
        return allocations;
    }

    /** The size of an array by that of its element counts the elements, in any order. */
    public void quotient(Cursor left, Cursor right) {
        Cursor divisor = Syntax.withoutCasts(right);
        Cursor dividend = Syntax.withoutCasts(left);
        if (!divisor.is(CXCursor_UnaryExpr()) || Numbers.isNarrowed(left) || Numbers.isNarrowed(right)) {
            return;
        }
        long whole = Syntax.constant(left).orElse(0);
        if (dividend.is(CXCursor_UnaryExpr())
                ? slots.recordsOf(dividend).equals(slots.recordsOf(divisor))
                        && !Numbers.mayMeasurePointers(dividend)
                        && !Numbers.mayMeasurePointers(divisor)
                : Long.compareUnsigned(whole, NEAR_OVERFLOW) >= 0) {
            reads.explain(dividend);
            reads.explain(divisor);
        }
    }

    /** Whether a call such as {@code memset} fills all of a block that the function has allocated. */
    public boolean fillsBlock(Cursor buffer, Cursor length) {
        if (fills == null) {
            fills = new FillLengths(function.orElseThrow());
        }
        return fills.isWhole(buffer, length);
    }

    /** The other factors of a record's size count objects, and must not shrink with them. */
    public void product(List<Cursor> factors) {
        for (Cursor size : factors) {
            if (!sizedBy(size).isEmpty()) {
                factors.stream()
                        .filter(other -> !other.equals(size))
                        .forEach(count -> reliedOn(count, "may have its size used as a count"));
            }
        }
    }

    /** A size that is only told from 0 or 1, or held against another size as a limit, may shrink. */
    private void comparedElsewhere(Cursor number, Cursor constant, boolean forEquality) {
        List<Slot> holders = partsOf(number).stream()
                .flatMap(part ->
                        slots.slotOf(part).or(() -> SizeSlots.inMemory(part).filter(_ -> forEquality)).stream())
                .toList();
        long value = holders.isEmpty() ? 0 : Syntax.constant(constant).orElse(0);
        if (value > 1
                && termsOf(number).isEmpty()
                && (forEquality || !Syntax.withoutCasts(constant).is(CXCursor_UnaryExpr()))) {
            holders.forEach(slot -> log.add(
                    new SizeFact.Relied(slot, forEquality ? 0 : value, SizeFact.COMPARED, constant.location())));
        }
    }

    public void comparison(Cursor operation, Cursor left, Cursor right) {
        boolean forEquality = Set.of("==", "!=").contains(operation.operator());
        comparedElsewhere(left, right, forEquality);
        comparedElsewhere(right, left, forEquality);
    }

    /** The labels of a {@code switch} are the first operands of the statements in its body. */
    public void statement(Cursor statement) {
        List<Cursor> operands = statement.operands();
        operands.stream()
                .filter(one -> one.is(CXCursor_BinaryOperator()) || one.is(CXCursor_CompoundAssignOperator()))
                .filter(one -> ASSIGNMENTS.contains(one.operator()))
                .forEach(one -> harmless(one.operands().getFirst()));
        if (operands.size() == 1
                && !statement.is(CXCursor_CompoundStmt())
                && !partsOf(operands.getFirst()).isEmpty()) {
            statement.children(CXCursor_CompoundStmt()).stream()
                    .flatMap(body -> body.children().stream())
                    .filter(label -> !label.isExpression() && label.children().size() > 1)
                    .flatMap(label -> label.operands().stream().limit(1))
                    .forEach(label -> comparedElsewhere(operands.getFirst(), label, true));
        }
    }

    /** A step over bytes by the size of a type takes those bytes for such an object. */
    public void distance(Cursor bytes) {
        reliedOn(bytes, "may have its size used to step through bytes");
    }

    /** Code wants a multiple of {@code unit}. A size stays one of its own alignment, and of whatever it is rounded to. */
    public void multipleOf(Cursor number, Cursor unit) {
        Cursor bare = Syntax.withoutCasts(number);
        boolean isRounded =
                bare.is(CXCursor_BinaryOperator()) && bare.operator().equals("&");
        if (!isRounded
                && !Syntax.withoutCasts(unit).is(CXCursor_UnaryExpr())
                && Syntax.constant(unit).orElse(Long.MAX_VALUE) > Long.BYTES) {
            reliedOn(number, "may have to keep a size that is a multiple of a number");
        }
    }

    /** A size that is a position or a length in a file is part of the file's format. */
    public void givenToLibrary(Cursor number, String function) {
        reliedOn(number, "may have its size given to " + function);
    }

    private void reliedOn(Cursor number, String predicate) {
        if (slots.mayRestOnSize(number)) {
            Slot slot = pointers.temporary();
            slots.copy(number, slot);
            log.add(new SizeFact.Relied(slot, 0, predicate, number.location()));
        }
    }

    /** {@code function} is null if it is chosen as the program runs. */
    public void pass(Cursor argument, @Nullable String function, List<ClangType> parameters, int index) {
        Slot parameter = function == null
                ? argumentOfAnyFunction(types, parameters, index)
                : new Slot.Parameter(function, index);
        slots.copy(argument, parameter);
        if (function != null) {
            harmless(argument);
        }
        if (function != null && isNumber(argument)) {
            Syntax.constant(argument).stream()
                    .filter(value -> value > 1)
                    .forEach(value -> log.add(new SizeFact.Given(parameter, value)));
        }
    }

    /** The function may be a wrapper of the allocator, as it returns a block or is given an object as one. */
    public void mayWrapAllocator(Cursor call, String function) {
        List<ClangType> objects = call.arguments().stream()
                .filter(argument -> Syntax.isVoidPointer(argument.type()))
                .map(argument -> Syntax.beforeErasure(argument).type())
                .filter(type -> !types.mentioned(type).isEmpty())
                .toList();
        boolean takesObject = !objects.isEmpty();
        // A size that comes with an object, as to a sized free, has to be that object's.
        if (!Syntax.isRaw(call.type())) {
            objects.forEach(object -> allocations.usedAs(call, Syntax.pointee(object)));
        }
        if (takesObject || Syntax.isRaw(call.type())) {
            allocations.add(call);
            log.add(new SizeFact.Wrapper(function, takesObject));
            Numbers.handedBackBy(call)
                    .forEach(size -> reliedOn(size, "may have its size handed back through a pointer"));
        }
    }

    /** Where a number is on its way to any function with these parameters, as one is chosen when the program runs. */
    public static Slot argumentOfAnyFunction(UserTypes types, List<ClangType> parameters, int index) {
        return new Slot.Named(parameters.stream()
                        .map(type -> type.canonical().isArray() ? types.shape(type) + "*" : types.shape(type))
                        .toList()
                + " " + index);
    }

    /** The size less something leaves out the last members. Only a trailing array is sure to stay last. */
    public void difference(Cursor operation, Cursor left) {
        Cursor size = Syntax.withoutCasts(left);
        if (size.is(CXCursor_UnaryExpr())
                && size.children().stream()
                        .noneMatch(operand -> Records.endsInArray(operand.type().canonical()))) {
            doubt(slots.recordsOf(size), SizeFact.IN_PART, operation);
        }
    }

    private List<String> sizedBy(Cursor number) {
        return termsOf(number).stream()
                .flatMap(size -> slots.recordsOf(size).stream())
                .distinct()
                .toList();
    }

    private void doubt(List<String> records, String predicate, Cursor where) {
        if (!records.isEmpty()) {
            log.add(new Use(records, Use.Extent.HELD, Use.Grade.DOUBT, predicate, where.location()));
        }
    }
}
