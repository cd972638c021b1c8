package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CStyleCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXFunctionalCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXReinterpretCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Bool;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.objc.Downcasts;
import dev.truesize.read.source.use.objc.Frameworks;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Blocks;
import dev.truesize.read.source.use.size.Sizes;
import dev.truesize.target.Shape;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads casts, written or implicit. One is harmless if its two types agree on what lies in the memory. */
final class Conversions {
    /** No object lies this near address 0, so such a number is a marker, like {@code SIG_ERR}. */
    private static final long LARGEST_MARKER = 255;

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Sizes sizes;
    private final Expressions code;

    Conversions(UseLog log, UserTypes types, Pointers pointers, Sizes sizes, Expressions code) {
        this.sizes = sizes;
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.code = code;
    }

    List<Slot> value(Cursor cast) {
        Cursor operand = cast.operands().getLast();
        ClangType to = cast.type().canonical();
        boolean fromPointer = Syntax.isPointer(operand.type());
        if (ObjCTypes.isDotSyntax(operand)) {
            return fromProperty(cast, operand);
        }
        if (ObjCTypes.isObject(to)) {
            toObject(cast, operand);
        }
        if (ObjCTypes.isSelector(operand.type())
                && !ObjCTypes.isSelector(to)
                && Syntax.isExplicitCast(cast)
                && !to.is(CXType_Void())) {
            // GCC's runtime keeps a method's types in its selector.
            log.add(new Reflection("a cast of a selector", false, cast.location()));
        }
        if (ObjCTypes.isObject(operand.type()) && Syntax.isPointer(to)) {
            return fromObject(cast, operand);
        }
        if (ObjCTypes.isObject(operand.type()) != ObjCTypes.isObject(to)
                && Syntax.isExplicitCast(cast)
                && !Syntax.isZero(operand)
                && !to.is(CXType_Void())
                && !to.is(CXType_Bool())) {
            log.add(objectPassesThrough(
                    ObjCTypes.isObject(to) ? to : operand.type(),
                    ObjCTypes.isObject(to) ? operand.type() : cast.type(),
                    cast));
        }
        if (to.isArray() && !fromPointer && Syntax.isExplicitCast(cast) && !Syntax.isZero(operand)) {
            reinterpretObject(cast, operand);
            return Pointers.UNKNOWN;
        }
        if (Syntax.isPointer(to)) {
            if (fromPointer && types.isSame(Syntax.pointee(operand.type()), Syntax.pointee(to))) {
                return code.value(operand);
            }
            return Syntax.isZero(operand)
                    ? List.of()
                    : fromPointer ? betweenPointers(cast, operand) : fromNumber(cast, operand);
        }
        if (to.is(CXType_Void()) || to.is(CXType_Bool()) || keepsObject(cast)) {
            code.value(operand);
        } else if (fromPointer && !to.is(CXType_Record())) {
            String predicate = "has its address cast to a number";
            log.doubt(types.mentioned(operand.type()), predicate, cast);
            pointers.lose(code.value(operand), "is cast to a number", cast);
        } else if (Syntax.isImplicitCast(cast)) {
            code.store(operand, false);
        } else {
            reinterpretObject(cast, operand);
        }
        return List.of();
    }

    /** Whether a cast yields its operand's own object, or a base or a derived class of it. */
    boolean keepsObject(Cursor cast) {
        ClangType from = cast.operands().getLast().type().canonical();
        ClangType to = cast.type().canonical();
        return from.isArray() == to.isArray() && (types.isSame(from, to) || areRelated(cast, from, to));
    }

    /** C++ converts between two classes by itself, or by a static or dynamic cast, only along their bases. */
    private boolean areRelated(Cursor cast, ClangType from, ClangType to) {
        if (!from.is(CXType_Record()) || !to.is(CXType_Record()) || cast.is(CXCursor_CXXReinterpretCastExpr())) {
            return false;
        }
        boolean isChecked = cast.owner().isCpp()
                && !cast.is(CXCursor_CStyleCastExpr())
                && !cast.is(CXCursor_CXXFunctionalCastExpr());
        return isChecked || types.inherits(from, to) || types.inherits(to, from);
    }

    /** A cast of a value loads the value first. One that is right around a member or a record is a cast to a reference. */
    private void reinterpretObject(Cursor cast, Cursor operand) {
        if (cast.type().canonical().isArray()
                || operand.is(CXCursor_MemberRefExpr())
                || Syntax.dereferences(operand)
                || Syntax.isOffset(operand.type())
                || Syntax.isOffset(cast.type())
                || !types.held(cast.type()).isEmpty()
                || !types.held(operand.type()).isEmpty()) {
            punned(cast, operand.type(), cast.type());
            pointers.escape(code.address(operand), "is cast to another type", cast);
        } else {
            code.value(operand);
        }
    }

    /** The ivars of an Objective-C object are safe from all but a plain pointer to the object. */
    private List<Slot> fromObject(Cursor cast, Cursor operand) {
        code.value(operand);
        new Frameworks(log, types).bridge(cast, operand.type());
        Slot slot = pointers.gather(Pointers.UNKNOWN, cast);
        Use use = objectPassesThrough(operand.type(), cast.type(), cast);
        log.add(Syntax.isVoidPointer(cast.type()) ? new Handover.Erasure(slot, use) : use);
        log.doubt(types.mentioned(cast.type()), "is cast from an object", cast);
        return List.of(slot);
    }

    /** {@code @(value)} shows as a cast of a struct. An object that is taken for one of an unrelated class has its ivars misread. */
    private void toObject(Cursor cast, Cursor operand) {
        log.doubt(types.recordsIn(operand.type()), "is made into an object", cast);
        ClangType from = Syntax.withoutCasts(operand).type();
        // So does a literal with one element, such as @[object].
        ObjCTypes.classOf(from)
                .filter(_ -> Syntax.isExplicitCast(cast)
                        || cast.start().offset() == operand.start().offset())
                .ifPresent(source -> ObjCTypes.classOf(cast.type())
                        .filter(target -> !ObjCTypes.inherits(source, target) && !ObjCTypes.inherits(target, source))
                        .ifPresent(target -> log.doubt(
                                List.of(types.id(source), types.id(target)),
                                "is in a cast between unrelated classes",
                                cast)));
    }

    List<Slot> toProperty(Cursor assignment) {
        Cursor property = Syntax.bare(assignment.operands().getFirst());
        Cursor target = property.referenced();
        code.value(property);
        unconverted(
                assignment.operands().getLast(),
                ObjCTypes.isMethod(target)
                        ? target.arguments().stream().findFirst().map(Cursor::type)
                        : Optional.of(target.type()));
        return code.loaded(assignment);
    }

    private List<Slot> fromProperty(Cursor read, Cursor property) {
        code.value(property);
        ClangType declared = ObjCTypes.resultOf(property.referenced());
        if (!types.isSame(declared, read.type()) && !read.type().canonical().is(CXType_Bool())) {
            log.doubt(types.mentioned(declared), "is read from a property as another type", read);
            log.doubt(types.mentioned(read.type()), "is read from a property of another type", read);
        }
        return code.loaded(read);
    }

    private Use objectPassesThrough(ClangType object, ClangType other, Cursor cast) {
        return new Use(
                types.mentioned(object),
                Use.Extent.HELD,
                Use.Grade.DOUBT,
                "passes through " + other.spelling(),
                cast.location());
    }

    private List<Slot> fromNumber(Cursor cast, Cursor operand) {
        code.value(operand);
        List<String> mentioned = types.mentioned(cast.type());
        if (!Syntax.isVoidPointer(cast.type()) && Syntax.constant(operand).isEmpty()) {
            // Any object gives its address away, in its hash or its description.
            log.doubt(List.of(TypeFact.ANY_OBJECT), "is reached by a cast from a number", cast);
        }
        OptionalLong address = mentioned.isEmpty() ? OptionalLong.empty() : Syntax.constant(operand);
        if (address.isEmpty()) {
            log.doubt(mentioned, "is reached by a cast from a number", cast);
        } else if (Math.abs(address.getAsLong()) > LARGEST_MARKER) {
            log.breaks(mentioned, Use.Extent.HELD, "lies at a fixed address", cast);
        }
        return Pointers.UNKNOWN;
    }

    private List<Slot> betweenPointers(Cursor cast, Cursor operand) {
        ClangType from = Syntax.pointee(operand.type());
        ClangType to = Syntax.pointee(cast.type());
        if (areRelated(cast, from, to)) {
            return code.value(operand);
        }
        if (Syntax.isRaw(cast.type())) {
            return erase(cast, operand, from);
        }
        if (!Syntax.isRaw(operand.type())) {
            punned(cast, from, to);
            return retype(code.value(operand), to, cast);
        }
        Optional<Cursor> member = memberOfContainer(operand);
        if (member.isPresent()) {
            // Nothing shows that the member lies in such a struct, and not in another or in the head of a list.
            log.doubt(types.mentioned(to), "is found from the address of a member", cast);
            pointers.lose(code.value(member.get()), "is used to find a struct around it", cast);
            return Pointers.UNKNOWN;
        }
        return adopt(cast, operand, to);
    }

    private void punned(Cursor cast, ClangType from, ClangType to) {
        punned(cast, from, "is cast to " + to.spelling());
        punned(cast, to, "is cast from " + from.spelling());
    }

    private void punned(Cursor cast, ClangType type, String predicate) {
        log.breaks(types.held(type), Use.Extent.REACHED, predicate, cast);
        log.doubt(types.mentioned(type), predicate, cast);
    }

    private List<Slot> erase(Cursor cast, Cursor operand, ClangType from) {
        List<Slot> origins = code.value(operand);
        if (types.mentioned(from).isEmpty()) {
            return origins;
        }
        // What lies after a struct, as in (char *)(header + 1), stays after it in any order.
        boolean takesBytes = Syntax.isByte(Syntax.pointee(cast.type()))
                && !Syntax.bare(operand).is(CXCursor_BinaryOperator());
        Slot slot = pointers.gather(origins, cast);
        log.add(new Handover.Erasure(
                slot,
                otherwise(
                        from, takesBytes, takesBytes ? "is cast to bytes" : "passes through " + rawName(cast), cast)));
        return List.of(slot);
    }

    private List<Slot> adopt(Cursor cast, Cursor operand, ClangType to) {
        List<Cursor> sources = Blocks.sourcesOf(operand).toList();
        sources.forEach(source -> sizes.allocations().usedAs(source, to));
        if (types.mentioned(to).isEmpty()) {
            return retype(code.value(operand), to, cast);
        }
        Slot slot = pointers.gather(code.value(operand), cast);
        boolean takesBytes = Syntax.isByte(Syntax.pointee(operand.type()))
                && !Syntax.bare(operand).is(CXCursor_CallExpr());
        Use otherwise = otherwise(
                to,
                takesBytes,
                takesBytes ? "is cast from bytes" : "comes from a " + rawName(operand) + " that may not be new memory",
                cast);
        Use ifNew = Blocks.unlessCovered(sources.stream(), to, types, cast);
        log.add(new Handover.Adoption(slot, types.shape(to), otherwise, ifNew));
        return retype(List.of(slot), to, cast);
    }

    /** In a braced list of C++, and for a property, libclang shows a value as it is written, without its conversion to {@code target}. */
    void unconverted(Cursor value, Optional<ClangType> target) {
        ClangType from = value.type();
        target.ifPresent(to -> new Downcasts(log, types).assign(to, value));
        if (value.is(CXCursor_InitListExpr())
                || target.filter(to -> needsNoConversion(value, to)).isPresent()) {
            if (target.filter(to -> to.canonical().is(CXType_Pointer())).isPresent()
                    && pointers.memory(target.get()).equals(Slot.UNKNOWN)) {
                List<Slot> origins = code.value(value);
                pointers.copy(origins, Slot.UNKNOWN, value);
                pointers.unbind(origins, value);
            } else {
                store(value, target);
            }
        } else {
            String predicate = target.filter(Syntax::isRaw).isPresent()
                    ? "passes through void *"
                    : "is converted where no cast shows";
            log.doubt(types.mentioned(from), predicate, value);
            List<Slot> origins = code.value(value);
            pointers.escape(origins, predicate, value);
            if (target.filter(Syntax::isVoidPointer).isPresent()) {
                pointers.unbind(origins, value);
            }
        }
    }

    /** A pointer to a derived class is found again as one to its base. */
    private void store(Cursor value, Optional<ClangType> target) {
        boolean byReference = target.filter(Syntax::isReference).isPresent();
        if (byReference
                || target.filter(to -> to.canonical().is(CXType_Pointer())).isPresent()) {
            pointers.copy(
                    byReference ? code.address(value) : code.value(value),
                    pointers.memory(target.orElseThrow()),
                    value);
        } else {
            code.store(value, false);
        }
    }

    private boolean needsNoConversion(Cursor value, ClangType target) {
        ClangType to = Syntax.isReference(target) ? Syntax.pointee(target) : target.canonical();
        boolean arePointers = Syntax.isPointer(value.type()) && Syntax.isPointer(to);
        ClangType one =
                arePointers ? Syntax.pointee(value.type()) : value.type().canonical();
        ClangType other = arePointers ? Syntax.pointee(to) : to;
        return types.isSame(one, other)
                || types.inherits(one, other)
                || (to.is(CXType_Record())
                        && KnownFunctions.roleOf(to.declaration()) == KnownFunctions.Role.CONTAINER
                        && types.mentioned(to).containsAll(types.mentioned(one)));
    }

    /** Placement new builds an object in memory that has another name. */
    void operandOfNew(Cursor creation, Cursor operand) {
        if (Syntax.isVoidPointer(operand.type())) {
            ClangType made = Syntax.pointee(creation.type());
            Cursor place = Syntax.beforeErasure(operand);
            if (types.isSame(Syntax.pointee(place.type()), made)) {
                code.value(place);
            } else {
                adopt(creation, operand, made);
            }
        } else {
            code.store(operand, false);
        }
    }

    private Use otherwise(ClangType pointee, boolean takesBytes, String predicate, Cursor cast) {
        return takesBytes && types.held(pointee).equals(types.mentioned(pointee))
                ? new Use(types.held(pointee), Use.Extent.REACHED, Use.Grade.BREAKS, predicate, cast.location())
                : Use.doubt(types.mentioned(pointee), predicate, cast.location());
    }

    private static String rawName(Cursor pointer) {
        return Syntax.isByte(Syntax.pointee(pointer.type())) ? "char *" : "void *";
    }

    private List<Slot> retype(List<Slot> origins, ClangType to, Cursor cast) {
        Shape shape = to.isFunction() ? new Shape(1, 1) : types.measure(to);
        return pointers.move(
                origins,
                new Step.Retype(
                        pointers.temporary(),
                        types.shape(to),
                        Records.openArrayOf(to).isPresent() ? Step.UNBOUNDED : shape.size(),
                        shape.align()),
                cast);
    }

    /** The {@code p} of {@code (char *)p - offsetof(T, member)}, as {@code container_of} has it. */
    private static Optional<Cursor> memberOfContainer(Cursor operand) {
        Cursor difference = Syntax.withoutCasts(operand);
        return difference.is(CXCursor_BinaryOperator())
                        && difference.operator().equals("-")
                        && Syntax.isRaw(difference.type())
                        && !Syntax.membersNamedBy(Syntax.withoutCasts(
                                        difference.operands().getLast()))
                                .isEmpty()
                ? Optional.of(Syntax.beforeErasure(difference.operands().getFirst()))
                : Optional.empty();
    }
}
