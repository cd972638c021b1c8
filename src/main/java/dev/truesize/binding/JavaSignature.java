package dev.truesize.binding;

import dev.truesize.ffm.JavaLayout;
import java.lang.foreign.FunctionDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Java passes to a function and takes back.
 *
 * @param result null for {@code void}
 * @param firstVariadic the index of the first variadic argument; null if Java takes the function for a fixed one
 */
public record JavaSignature(
        @Nullable JavaLayout result,
        List<Argument> arguments,
        @Nullable Integer firstVariadic) {
    public JavaSignature {
        arguments = List.copyOf(arguments);
    }

    /**
     * One argument.
     *
     * @param layout null where only the caller knows, as for JNA's {@code Object}
     * @param callback the signature of the function that it points to, if Java says
     */
    public record Argument(
            @Nullable JavaLayout layout, @Nullable JavaSignature callback) {}

    public static JavaSignature of(FunctionDescriptor function, @Nullable Integer firstVariadic) {
        return new JavaSignature(
                function.returnLayout().map(JavaLayout::of).orElse(null),
                function.argumentLayouts().stream()
                        .map(layout -> new Argument(JavaLayout.of(layout), null))
                        .toList(),
                firstVariadic);
    }
}
