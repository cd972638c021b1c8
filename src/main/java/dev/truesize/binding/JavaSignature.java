package dev.truesize.binding;

import dev.truesize.ffm.JavaLayout;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Java passes to a function and takes back.
 *
 * @param result null for {@code void}
 * @param firstVariadic the index of the first variadic argument; null if Java takes the function for a fixed one
 * @param isStdcall whether Java asks for the convention of 32-bit Windows in which the callee pops the arguments
 */
public record JavaSignature(
        @Nullable Argument result,
        List<Argument> arguments,
        @Nullable Integer firstVariadic,
        Style style,
        boolean isStdcall) {
    public JavaSignature {
        arguments = List.copyOf(arguments);
    }

    /** The library that makes the call, and so decides how a Java value reaches C. */
    public enum Style {
        FFM,
        /** A JNA interface or callback. */
        JNA,
        /** A native method that JNA maps directly. */
        JNA_DIRECT,
        JNR,
        /** LWJGL has one type for a pointer and for an integer of a pointer's size. */
        LWJGL
    }

    /**
     * One argument, or the result.
     *
     * @param layout null where only the caller knows, as for JNA's {@code Object}
     * @param callback the signature of the function that it points to, if Java says
     * @param pointee the data that it points to, if Java says and that is more than bytes. Its name says what Java passes
     * @param isUnsigned whether Java extends a narrow integer with zeros, as it does a {@code char}
     */
    public record Argument(
            @Nullable JavaLayout layout,
            @Nullable JavaSignature callback,
            @Nullable JavaLayout pointee,
            boolean isUnsigned) {
        public static final Argument UNKNOWN = new Argument(null, null, null);

        /** For a plain Java type, of which only {@code char} and {@code boolean} have no sign. */
        public Argument(@Nullable JavaLayout layout, @Nullable JavaSignature callback, @Nullable JavaLayout pointee) {
            this(
                    layout,
                    callback,
                    pointee,
                    layout != null && List.of("char", "boolean").contains(layout.carrier()));
        }

        static Argument of(MemoryLayout layout) {
            Optional<JavaLayout> pointee = layout instanceof AddressLayout address
                    ? address.targetLayout().map(JavaLayout::of)
                    : Optional.empty();
            return new Argument(
                    JavaLayout.of(layout),
                    null,
                    pointee.filter(data -> data.holdsValue()
                                    && !data.element().carrier().equals("byte"))
                            .map(data -> data.withName(
                                    "a pointer to " + Objects.requireNonNullElse(data.name(), data.typeName())))
                            .orElse(null));
        }
    }

    public static JavaSignature of(FunctionDescriptor function, @Nullable Integer firstVariadic) {
        return new JavaSignature(
                function.returnLayout().map(Argument::of).orElse(null),
                function.argumentLayouts().stream().map(Argument::of).toList(),
                firstVariadic,
                Style.FFM,
                false);
    }
}
