package dev.truesize.decode;

import dev.truesize.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dump, member by member.
 *
 * @param size the bytes that the type takes, which the dump may fall short of
 */
public record Decoded(String type, Target target, Dump dump, long size, List<Value> values) {
    public Decoded {
        values = List.copyOf(values);
    }

    /**
     * One scalar, or one array of characters.
     *
     * @param path as C would reach it, such as {@code frame.origin.x}
     * @param text null where the dump ends too early
     */
    public record Value(
            String path,
            String typeName,
            long bitOffset,
            long bitSize,
            boolean bitField,
            @Nullable String text) {}

    public boolean isComplete() {
        return values.stream().allMatch(value -> value.text() != null);
    }
}
