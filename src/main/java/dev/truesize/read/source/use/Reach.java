package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CharacterLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULong;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULongLong;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * An array member is trusted with an index or a length only while no constant in sight exceeds the array. This finds those
 * constants: in the expression itself, in a variable's initialiser, in a loop's condition, and in the arguments of a call.
 */
final class Reach {
    private static final Set<Integer> SIZE_TYPES = Set.of(CXType_ULong(), CXType_ULongLong());

    private final UserTypes types;
    private final Pointers pointers;

    /** For each variable, the highest value that the latest comparison lets through. */
    private final Map<Long, Long> limits = new HashMap<>();

    Reach(UserTypes types, Pointers pointers) {
        this.types = types;
        this.pointers = pointers;
    }

    /** Takes each binary operation, in the order of the text. */
    void note(String operator, Cursor left, Cursor right) {
        Cursor variable = Syntax.bare(left);
        if (variable.is(CXCursor_DeclRefExpr()) && !Syntax.isPointer(variable.type())) {
            long id = variable.referenced().identity();
            if (Set.of("=", "<", "<=").contains(operator)) {
                OptionalLong limit = valueOf(right);
                limits.put(id, limit.orElse(0) - (operator.equals("<") ? 1 : 0));
            }
        }
    }

    /** {@code pointer[index]} is read or written. */
    void element(List<Slot> origins, Cursor pointer, Cursor index) {
        valueOf(index).ifPresent(value -> span(origins, (value + 1.0) * elementSize(pointer), index));
    }

    /** So many bytes are read or written. */
    void bytes(List<Slot> origins, Cursor length) {
        valueOf(length).ifPresent(value -> span(origins, (double) value, length));
    }

    /** {@code pointer + distance} is formed, which may be the end of the array. */
    void end(List<Slot> origins, Cursor pointer, Cursor distance) {
        valueOf(distance).ifPresent(count -> span(origins, (double) count * elementSize(pointer), distance));
    }

    /**
     * A number among a call's arguments is taken for the length of the pointer before it, or of the only pointer. The C
     * library {@code takesSizeT} for a length, and an {@code int} for flags.
     */
    void argument(List<Slot> origins, List<Cursor> arguments, int index, boolean takesSizeT) {
        Cursor pointer = arguments.get(index);
        if (origins.isEmpty() || origins.equals(Pointers.UNKNOWN) || !Syntax.isPointer(pointer.type())) {
            return;
        }
        List<Cursor> numbers =
                arguments.stream().filter(one -> !Syntax.isPointer(one.type())).toList();
        List<Cursor> next = arguments.stream().skip(index + 1L).limit(1).toList();
        for (Cursor length : numbers.size() == arguments.size() - 1 ? numbers : next) {
            if (!Sizes.termsOf(length).isEmpty()) {
                bytes(origins, length);
            } else if (takesSizeT
                    ? SIZE_TYPES.contains(length.type().canonical().kind())
                    : !Syntax.bare(length).is(CXCursor_CharacterLiteral())) {
                end(origins, pointer, length);
            }
        }
    }

    private void span(List<Slot> origins, double bytes, Cursor where) {
        if (bytes > 1) {
            pointers.act(origins, new Step.Span((long) bytes), where);
        }
    }

    private long elementSize(Cursor pointer) {
        return Syntax.isRaw(pointer.type())
                ? 1
                : types.measure(Syntax.pointee(pointer.type())).size();
    }

    private OptionalLong valueOf(Cursor number) {
        Cursor bare = Syntax.withoutCasts(number);
        if (!bare.is(CXCursor_DeclRefExpr()) || !bare.referenced().is(CXCursor_VarDecl())) {
            return Syntax.constant(number);
        }
        Long limit = limits.get(bare.referenced().identity());
        return limit != null
                ? OptionalLong.of(limit)
                : bare.referenced().initialiser().map(Syntax::constant).orElse(OptionalLong.empty());
    }
}
