package dev.truesize.model;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a function takes and returns. An array or a function among the parameters has become a pointer.
 *
 * @param result null for {@code void}
 * @param variadic whether more arguments may follow the parameters
 * @param prototyped false for {@code int f()} before C23, which says nothing of its parameters
 */
public record Signature(
        @Nullable Parameter result,
        List<Parameter> parameters,
        boolean variadic,
        boolean prototyped,
        Convention convention) {
    public Signature {
        parameters = List.copyOf(parameters);
    }

    /** The calling convention, once the compiler has dropped an attribute that the target ignores. */
    public enum Convention {
        /** The target's usual one. */
        C,
        STDCALL,
        /** Such as {@code __fastcall}, or {@code ms_abi} on Linux. */
        OTHER
    }

    /**
     * A parameter or a result.
     *
     * @param name empty if it has none
     * @param type null for a record that is only declared, and so cannot be passed
     * @param typeName the type as the source spells it
     * @param callback what it points to, if that is a function
     * @param pointee what it points to, if that is data of a known type
     */
    public record Parameter(
            String name,
            @Nullable CType type,
            String typeName,
            @Nullable Signature callback,
            @Nullable Pointee pointee) {}

    /** What a pointer points to, past any array dimensions, with the compiler's size. */
    public record Pointee(String name, Kind kind, long size) {
        /** A pointer counts as an integer. */
        public enum Kind {
            /** Plain {@code char}: text, or any bytes. */
            CHARACTER,
            /** {@code unsigned char}: any bytes, or small numbers. */
            BYTE,
            INTEGER,
            FLOATING,
            RECORD,
            /** A record that is only declared, whose size is given as 0. */
            OPAQUE
        }
    }

    /** The same, with another type for each parameter and for the result. */
    public Signature withTypes(UnaryOperator<CType> change) {
        UnaryOperator<Parameter> changed = one -> new Parameter(
                one.name,
                one.type == null ? null : change.apply(one.type),
                one.typeName,
                one.callback == null ? null : one.callback.withTypes(change),
                one.pointee);
        return new Signature(
                result == null ? null : changed.apply(result),
                parameters.stream().map(changed).toList(),
                variadic,
                prototyped,
                convention);
    }
}
