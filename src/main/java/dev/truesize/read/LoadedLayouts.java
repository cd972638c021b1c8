package dev.truesize.read;

import dev.truesize.ffm.JavaLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layouts that a class path holds when it takes itself to be on one target.
 *
 * @param troubles the initialisers that failed, which may have left others with wrong values
 * @param unread the sources that were not asked for
 */
public record LoadedLayouts(List<Entry> entries, List<String> troubles, List<String> unread) {
    public LoadedLayouts {
        entries = List.copyOf(entries);
        troubles = List.copyOf(troubles);
        unread = List.copyOf(unread);
    }

    /**
     * One static field or method.
     *
     * @param source as {@code CLASS#MEMBER}
     * @param layout null if it could not be read
     * @param obstacle why it cannot be checked; null if it can
     * @param refused whether the obstacle is that the JDK finds a layout invalid, as it would on the target
     */
    public record Entry(
            String source,
            @Nullable JavaLayout layout,
            @Nullable String obstacle,
            boolean refused) {
        public Entry(String source, @Nullable JavaLayout layout, @Nullable String obstacle) {
            this(source, layout, obstacle, false);
        }
    }

    /** Whether a source is the one that a user means, who may write a nested class with a dot, or leave out the package. */
    public static boolean isMeantBy(String source, String typed) {
        String plain =
                source.substring(0, source.indexOf('#')).replace('$', '.') + source.substring(source.indexOf('#'));
        int member = Math.max(0, typed.indexOf('#'));
        String wanted = typed.substring(0, member).replace('$', '.')
                + typed.substring(member).replace("()", "");
        return plain.equals(wanted) || plain.endsWith("." + wanted);
    }
}
