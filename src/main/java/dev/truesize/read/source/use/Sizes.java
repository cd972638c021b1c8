package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A new order makes a type smaller. This finds the uses of {@code sizeof} that count on the present size. */
final class Sizes {
    /** The last is an operator whose spelling is not known. */
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "&", "<<", ">>", "");

    private static final Set<String> CHOOSERS = Set.of("min", "max", "clamp");
    private static final Set<Integer> NAMES =
            Set.of(CXCursor_DeclRefExpr(), CXCursor_MemberRefExpr(), CXCursor_MemberRef());
    private static final Set<Integer> HOLDERS =
            Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl(), CXCursor_FieldDecl(), CXCursor_EnumConstantDecl());

    private final UseLog log;
    private final UserTypes types;

    private final Pointers pointers;
    /** The code that is being read, if it is part of an instantiation. */
    private Optional<Cursor> instance = Optional.empty();

    Sizes(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
    }

    /** Starts on a function, or on the initialiser of something that lies outside any. */
    void enter(Cursor declaration) {
        instance = Optional.of(declaration)
                .filter(code -> code.owner().isCpp()
                        && Stream.iterate(code, scope -> scope.identity() != 0, Cursor::parent)
                                .anyMatch(Cursor::isTemplateInstance));
    }

    /** {@code target} is a declaration, or an expression that names one. */
    void assign(Cursor value, Cursor target) {
        if (isNumber(value)) {
            slotOf(target).ifPresentOrElse(slot -> copy(value, slot), () -> lost(value));
        }
    }

    /** A value without a designator is taken for that of any member. */
    void inList(Cursor list, Cursor value) {
        if (Syntax.isDesignated(value)) {
            Syntax.membersNamedBy(value)
                    .forEach(member -> assign(value.operands().getLast(), member));
        } else if (!termsOf(value).isEmpty() && list.type().canonical().is(CXType_Record())) {
            list.type().canonical().fields().forEach(member -> assign(value, member));
        } else if (list.type().canonical().isArray()) {
            lost(value);
        }
    }

    private void lost(Cursor number) {
        doubt(sizedBy(number), "has its size stored where it cannot be followed", number);
    }

    boolean isOfRecords(Cursor number) {
        return !sizedBy(number).isEmpty();
    }

    void copy(Cursor value, Slot to) {
        for (Cursor part : partsOf(value)) {
            if (part.is(CXCursor_UnaryExpr())) {
                List<String> records = recordsOf(part);
                if (!records.isEmpty()) {
                    long bytes =
                            Syntax.constant(value).orElse(Syntax.constant(part).orElse(Long.MAX_VALUE));
                    log.add(new SizeFact.Taken(to, records, bytes));
                }
            } else {
                slotOf(part).ifPresent(from -> log.add(new SizeFact.Copied(from, to)));
            }
        }
    }

    /** The operands that arithmetic makes a number from. A quotient by a size counts elements, and has none. */
    private static List<Cursor> partsOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (!isNumber(bare)) {
            return List.of();
        }
        List<Cursor> operands;
        if (bare.is(CXCursor_ConditionalOperator())) {
            operands = bare.operands().subList(1, bare.operands().size());
        } else if (bare.is(CXCursor_BinaryOperator())) {
            boolean counts = bare.operator().equals("/")
                    && !termsOf(bare.operands().getLast()).isEmpty();
            operands = ARITHMETIC.contains(bare.operator()) && !counts ? bare.operands() : List.of();
        } else if (bare.is(CXCursor_CallExpr())
                && CHOOSERS.contains(bare.name())
                && !UserTypes.isUsers(bare.referenced())) {
            operands = bare.arguments();
        } else {
            return List.of(bare);
        }
        return operands.stream().flatMap(operand -> partsOf(operand).stream()).toList();
    }

    private static boolean isNumber(Cursor code) {
        return !Syntax.isPointer(code.type()) && !code.type().canonical().is(CXType_Record());
    }

    private Optional<Slot> slotOf(Cursor holder) {
        Cursor bare = Syntax.bare(holder);
        if (bare.is(CXCursor_CallExpr())) {
            return Optional.of(bare.referenced())
                    .filter(Scopes::isFunction)
                    .filter(UserTypes::isUsers)
                    .map(callee -> new Slot.Result(callee.usr()));
        }
        Cursor declaration = NAMES.contains(bare.kind()) ? bare.referenced() : bare;
        return HOLDERS.contains(declaration.kind())
                ? Optional.of(pointers.local(declaration).orElseGet(() -> new Slot.Named(declaration.usr())))
                : Optional.empty();
    }

    /** A size that is only told from 0 or 1, or held against another size as a limit, may shrink. */
    private void comparedElsewhere(Cursor number, Cursor constant, boolean forEquality) {
        List<Slot> slots =
                partsOf(number).stream().flatMap(part -> slotOf(part).stream()).toList();
        long value = slots.isEmpty() ? 0 : Syntax.constant(constant).orElse(0);
        if (value > 1
                && termsOf(number).isEmpty()
                && (forEquality || termsOf(constant).isEmpty())) {
            slots.forEach(slot -> log.add(
                    new SizeFact.Relied(slot, forEquality ? 0 : value, SizeFact.COMPARED, constant.location())));
        }
    }

    /** Each {@code sizeof} that an expression's value rests on. A quotient of two sizes counts elements, and rests on neither. */
    static List<Cursor> termsOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (bare.is(CXCursor_DeclRefExpr())
                && bare.type().isConst()
                && bare.referenced().is(CXCursor_VarDecl())) {
            // A constant can name itself in its initialiser, but then has no value.
            return bare.referenced()
                    .initialiser()
                    .filter(value -> Syntax.constant(value).isPresent())
                    .map(Sizes::termsOf)
                    .orElse(List.of());
        }
        if (!bare.is(CXCursor_BinaryOperator())) {
            return bare.is(CXCursor_UnaryExpr()) ? List.of(bare) : List.of();
        }
        if (!ARITHMETIC.contains(bare.operator())) {
            return List.of();
        }
        List<Cursor> left = termsOf(bare.operands().getFirst());
        List<Cursor> right = termsOf(bare.operands().getLast());
        return !left.isEmpty() && !right.isEmpty() && bare.operator().equals("/")
                ? List.of()
                : Stream.concat(left.stream(), right.stream()).toList();
    }

    void comparison(Cursor operation, Cursor left, Cursor right) {
        List<String> one = sizedBy(left);
        List<String> other = sizedBy(right);
        boolean forEquality = Set.of("==", "!=").contains(operation.operator());
        comparedElsewhere(left, right, forEquality);
        comparedElsewhere(right, left, forEquality);
        if (!one.equals(other) && (forEquality || Syntax.constant(operation).isPresent())) {
            compared(one, operation);
            compared(other, operation);
        }
    }

    /** The labels of a {@code switch} are the first operands of the statements in its body. */
    void statement(Cursor statement) {
        List<Cursor> operands = statement.operands();
        operands.forEach(this::condition);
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

    /** Takes an expression right under a statement, such as a {@code case} label. */
    void condition(Cursor value) {
        if (!value.type().is(CXType_Void())
                && !sizedBy(value).isEmpty()
                && Syntax.constant(value).isPresent()) {
            compared(sizedBy(value), value);
        }
    }

    /** Inside an instantiation, an argument that is a number has lost all trace of its {@code sizeof}. */
    void templateArgument(Cursor number) {
        doubt(sizedBy(number), "has its size given to a template", number);
    }

    /** A step over bytes by the size of a type takes those bytes for such an object. */
    void distance(Cursor bytes) {
        doubt(sizedBy(bytes), "has its size used to step through bytes", bytes);
        reliedOn(bytes, "may have its size used to step through bytes");
    }

    /** A size that is a position or a length in a file is part of the file's format. */
    void givenToLibrary(Cursor number, String function) {
        reliedOn(number, "may have its size given to " + function);
    }

    private void reliedOn(Cursor number, String predicate) {
        if (partsOf(number).stream()
                .anyMatch(part -> part.is(CXCursor_UnaryExpr()) || slotOf(part).isPresent())) {
            Slot slot = pointers.temporary();
            copy(number, slot);
            log.add(new SizeFact.Relied(slot, 0, predicate, number.location()));
        }
    }

    /** {@code function} is null if it is chosen as the program runs. */
    void pass(Cursor argument, @Nullable String function, List<ClangType> parameters, int index) {
        Slot parameter = function == null
                ? argumentOfAnyFunction(types, parameters, index)
                : new Slot.Parameter(function, index);
        copy(argument, parameter);
        if (function != null && isNumber(argument)) {
            Syntax.constant(argument).stream()
                    .filter(value -> value > 1)
                    .forEach(value -> log.add(new SizeFact.Given(parameter, value)));
        }
    }

    /** Where a number is on its way to any function with these parameters, as one is chosen when the program runs. */
    static Slot argumentOfAnyFunction(UserTypes types, List<ClangType> parameters, int index) {
        return new Slot.Named(parameters.stream()
                        .map(type -> type.canonical().isArray() ? types.shape(type) + "*" : types.shape(type))
                        .toList()
                + " " + index);
    }

    /** The size less something leaves out the last members. Only a trailing array is sure to stay last. */
    void difference(Cursor operation, Cursor left) {
        Cursor size = Syntax.withoutCasts(left);
        if (size.is(CXCursor_UnaryExpr())
                && size.children().stream()
                        .noneMatch(operand ->
                                Definitions.endsInArray(operand.type().canonical()))) {
            doubt(recordsOf(size), "has a part of its size taken", operation);
        }
    }

    private List<String> sizedBy(Cursor number) {
        return termsOf(number).stream()
                .flatMap(size -> recordsOf(size).stream())
                .distinct()
                .toList();
    }

    /** libclang does not show the argument that stands for the {@code T} of {@code sizeof(T)}, so its size has to tell. */
    private List<String> recordsOf(Cursor size) {
        return instance.filter(_ -> size.children().isEmpty())
                .map(code -> types.argumentsOfSize(code, Syntax.constant(size).orElse(0)))
                .orElseGet(() -> types.sizedBy(size));
    }

    private void compared(List<String> records, Cursor where) {
        doubt(records, "has its size compared with a number", where);
    }

    private void doubt(List<String> records, String predicate, Cursor where) {
        if (!records.isEmpty()) {
            log.add(new Use(records, Use.Extent.HELD, Use.Grade.DOUBT, predicate, where.location()));
        }
    }
}
