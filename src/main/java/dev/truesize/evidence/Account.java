package dev.truesize.evidence;

import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run compared, and what it did not. {@code verify}, {@code check} and {@code audit} each fill one in, and
 * {@link Verdict} reads nothing else. Not thread-safe.
 */
public final class Account {
    private final List<Compared> compared = new ArrayList<>();
    private final Set<Omission> omissions = new LinkedHashSet<>();

    /** Who brought an item into the run. */
    public enum Origin {
        /** The user named it, so a pass has to cover it. */
        NAMED,
        /** truesize found it by itself: in a folder, in a jar, or among its defaults. */
        FOUND;

        public static Origin namedIf(boolean named) {
            return named ? NAMED : FOUND;
        }
    }

    /**
     * One item against one witness, on one target.
     *
     * @param differences how many of its figures differ
     * @param sufficient whether agreement is enough for the item to count as compared
     */
    public record Compared(Item item, Target target, String witness, long differences, boolean sufficient) {}

    /**
     * An item that was not compared.
     *
     * @param target null if this holds for all
     */
    public record Omission(Item item, @Nullable Target target, Origin origin, String reason) {}

    public void compared(Item item, Target target, String witness, long differences) {
        compared.add(new Compared(item, target, witness, differences, true));
    }

    /** A comparison that can fail a run but not pass it, as with a witness that was told part of the prediction. */
    public void crossChecked(Item item, Target target, String witness, long differences) {
        compared.add(new Compared(item, target, witness, differences, false));
    }

    public void omitted(Item item, @Nullable Target target, Origin origin, String reason) {
        omissions.add(new Omission(item, target, origin, reason));
    }

    List<Compared> comparisons() {
        return compared;
    }

    List<Omission> omissions() {
        return List.copyOf(omissions);
    }
}
