package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXThisExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.attribute.Attribute;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Locals;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Numbers;
import dev.truesize.read.source.use.size.Sizes;
import java.util.List;
import java.util.Set;

/** Reads the calls of {@code memset}, {@code memcpy}, {@code write} and their like. Only whole objects survive a new order. */
final class ByteFunctions {
    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Reach reach;
    private final Sizes sizes;
    private final Expressions code;

    ByteFunctions(UseLog log, UserTypes types, Pointers pointers, Reach reach, Sizes sizes, Expressions code) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.reach = reach;
        this.sizes = sizes;
        this.code = code;
    }

    /** Returns what {@code memset} and {@code memcpy} do: their first argument. */
    List<Slot> read(KnownFunctions.Role role, Cursor call, List<Cursor> all) {
        // The checked forms take the size of the destination as a fourth argument.
        List<Cursor> arguments = all.stream().limit(3).toList();
        all.stream().filter(one -> !arguments.contains(one) || !isBuffer(one)).forEach(code::value);
        List<Cursor> buffers = arguments.stream()
                .filter(ByteFunctions::isBuffer)
                .map(Syntax::beforeErasure)
                .toList();
        List<Cursor> lengths = role == KnownFunctions.Role.FILLS
                ? arguments.reversed().stream().limit(1).toList()
                : arguments.stream()
                        .dropWhile(one -> !isBuffer(one))
                        .filter(one -> !isBuffer(one))
                        .toList();
        // A wrapper of the allocator fills a block, but never an array of bytes.
        if (buffers.stream()
                .allMatch(buffer -> Syntax.isRaw(buffer.type())
                        && (role == KnownFunctions.Role.COPIES
                                || buffer.type().canonical().isArray()))) {
            lengths.forEach(length -> sizes.givenToLibrary(length, call.name()));
        }
        boolean clears = role == KnownFunctions.Role.FILLS
                && buffers.stream().allMatch(buffer -> sizes.fillsBlock(buffer, arguments.getLast()));
        lengths.stream()
                .filter(length -> role != KnownFunctions.Role.TAKES_BYTES
                        && buffers.stream()
                                .allMatch(
                                        buffer -> suits(length, buffer, clears || role == KnownFunctions.Role.COPIES)))
                .forEach(sizes::harmless);
        Step.Access access = new Step.Access(product(lengths), clears);
        List<List<Slot>> origins = buffers.stream().map(code::value).toList();
        for (int i = 0; i < buffers.size(); i++) {
            pointers.act(origins.get(i), access, call);
            for (Cursor length : lengths) {
                reach.bytes(origins.get(i), buffers.get(i), length);
            }
            if (mayBeBase(buffers.get(i))) {
                log.add(new Use(
                        types.held(Syntax.pointee(buffers.get(i).type())),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "may be a base class, or share its padding, and is passed to " + call.name(),
                        call.location()));
            }
            if (role == KnownFunctions.Role.FILLS && arguments.size() == 3) {
                fill(call, Syntax.pointee(buffers.get(i).type()), arguments.get(1));
            }
            judge(role, call, Syntax.pointee(buffers.get(i).type()), buffers, lengths);
        }
        if (buffers.isEmpty() || !Syntax.isPointer(call.type())) {
            return List.of();
        }
        Slot result = pointers.gather(origins.getFirst(), call);
        List<String> mentioned = types.mentioned(buffers.getFirst().type());
        if (!mentioned.isEmpty()) {
            log.add(new Handover.Erasure(result, Use.doubt(mentioned, "passes through void *", call.location())));
        }
        return List.of(result);
    }

    /** The value that a bit-field gets from a pattern depends on its place in the byte. */
    private void fill(Cursor call, ClangType object, Cursor pattern) {
        boolean isUniform =
                Syntax.constant(pattern).stream().anyMatch(value -> (byte) value == 0 || (byte) value == -1);
        if (!isUniform && holdsBitField(object)) {
            log.add(new Use(
                    types.held(object),
                    Use.Extent.HELD,
                    Use.Grade.DOUBT,
                    "has its bit-fields filled with a pattern",
                    call.location()));
        }
    }

    private static boolean holdsBitField(ClangType type) {
        ClangType record = type.innermost();
        return record.is(CXType_Record())
                && (Records.basesOf(record).anyMatch(ByteFunctions::holdsBitField)
                        || record.fields().stream()
                                .anyMatch(field -> field.bitWidth().isPresent() || holdsBitField(field.type())));
    }

    /** What lies behind a {@code void *} is judged where the pointer loses or gains its type, if the call {@code takesAll} of it. */
    private boolean suits(Cursor length, Cursor buffer, boolean takesAll) {
        ClangType object = Syntax.pointee(buffer.type());
        return (takesAll && object.is(CXType_Void())) || (!types.held(object).isEmpty() && isWhole(length, object));
    }

    /** A derived class can keep its members in the tail padding of a base that is more than plain data. */
    private static boolean mayBeBase(Cursor buffer) {
        Cursor pointer = Syntax.bare(buffer);
        boolean isWholeObject = pointer.type().canonical().isArray()
                || (pointer.is(CXCursor_UnaryOperator())
                        && pointer.operator().equals("&")
                        && ownsItsPadding(
                                Syntax.bare(pointer.operands().getFirst()).referenced()));
        return buffer.owner().isCpp()
                && !isWholeObject
                && (pointer.is(CXCursor_CXXThisExpr())
                        || !Syntax.pointee(buffer.type()).isPlainOldData());
    }

    private static boolean ownsItsPadding(Cursor declaration) {
        return !Syntax.isReference(declaration.type())
                && !(declaration.is(CXCursor_FieldDecl())
                        && Attribute.on(declaration).stream()
                                .anyMatch(one -> one.name().endsWith("no_unique_address")));
    }

    private static boolean isBuffer(Cursor argument) {
        return Syntax.isPointer(argument.type());
    }

    private static long product(List<Cursor> lengths) {
        double bytes = lengths.stream()
                .mapToDouble(length -> Syntax.constant(length).orElse(Step.UNBOUNDED))
                .reduce(1, (one, other) -> one * other);
        return lengths.isEmpty() || bytes < 0 ? Step.UNBOUNDED : (long) bytes;
    }

    private void judge(
            KnownFunctions.Role role, Cursor call, ClangType object, List<Cursor> buffers, List<Cursor> lengths) {
        List<String> held = types.held(object);
        List<ClangType> others = buffers.stream()
                .map(buffer -> Syntax.pointee(buffer.type()))
                .filter(other -> !types.isSame(other, object))
                .toList();
        boolean compares = role == KnownFunctions.Role.TAKES_BYTES && buffers.size() > 1;
        String takes = "is taken for bytes by " + call.name();
        if (others.stream().anyMatch(other -> other.is(CXType_Void()))) {
            log.doubt(types.mentioned(object), takes, call);
        } else if (!others.isEmpty()) {
            log.breaks(held, Use.Extent.REACHED, takes, call);
            log.doubt(types.mentioned(object), takes, call);
        } else if (role == KnownFunctions.Role.TAKES_BYTES) {
            log.add(new Use(
                    held, Use.Extent.HELD, compares ? Use.Grade.DOUBT : Use.Grade.BREAKS, takes, call.location()));
            // A pointer that is written out can come back as any other.
            log.doubt(compares ? List.of() : types.mentioned(object), takes, call);
        } else if (!held.isEmpty() && lengths.stream().noneMatch(length -> isWhole(length, object))) {
            boolean hasOffset = lengths.stream()
                    .anyMatch(length ->
                            !length.allDescendants(Set.of(CXCursor_MemberRef())).isEmpty());
            log.add(new Use(
                    held,
                    Use.Extent.HELD,
                    hasOffset ? Use.Grade.BREAKS : Use.Grade.DOUBT,
                    "is passed to " + call.name() + " with a length that is no multiple of its sizeof",
                    call.location()));
        }
    }

    /** The length has to be written with {@code sizeof}, so that it shrinks with the type. */
    private boolean isWhole(Cursor length, ClangType object) {
        Cursor bare = Syntax.bare(length);
        if (!Numbers.holdsAnyLength(length.type()) || !Numbers.holdsAnyLength(bare.type())) {
            return false;
        }
        if (Syntax.isExplicitCast(bare)) {
            return isWhole(bare.operands().getLast(), object);
        }
        if (bare.is(CXCursor_BinaryOperator())) {
            return bare.operator().equals("*") && bare.operands().stream().anyMatch(factor -> isWhole(factor, object));
        }
        if (bare.is(CXCursor_DeclRefExpr())
                && bare.referenced().is(CXCursor_VarDecl())
                && (bare.type().canonical().isConst()
                        || Locals.valuesOf(bare, Set.of()).size() == 1)) {
            return bare.referenced()
                    .initialiser()
                    .filter(value -> value.end().offset() <= bare.start().offset()
                            || bare.type().isConst())
                    .filter(value -> isWhole(value, object))
                    .isPresent();
        }
        return bare.is(CXCursor_UnaryExpr())
                && !Numbers.mayMeasurePointers(bare)
                && types.sizedBy(bare).equals(types.held(object))
                && Syntax.constant(bare).orElse(0)
                                % Math.max(1, types.measure(object).size())
                        == 0;
    }
}
