package dev.truesize.check.request;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Classes that keep a struct's size and offsets as constants.
 *
 * @param alignment null if no constant gives it
 * @param member the name of an offset's constant, with a {@code *} for the member's
 */
public record OffsetClasses(
        ClassPatterns classes, String size, @Nullable String alignment, String member) {
    static final OffsetClasses LWJGL = new OffsetClasses(ClassPatterns.NONE, "SIZEOF", "ALIGNOF", "*");

    /** The member that a constant is the offset of. */
    public Optional<String> memberOf(String constant) {
        String before = member.substring(0, member.indexOf('*'));
        String after = member.substring(member.indexOf('*') + 1);
        return constant.startsWith(before)
                        && constant.endsWith(after)
                        && constant.length() > before.length() + after.length()
                        && !constant.equals(size)
                        && !constant.equals(alignment)
                ? Optional.of(constant.substring(before.length(), constant.length() - after.length()))
                : Optional.empty();
    }

    public boolean covers(String constant) {
        return constant.equals(size)
                || constant.equals(alignment)
                || memberOf(constant).isPresent();
    }
}
