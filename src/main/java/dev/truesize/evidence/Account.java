package dev.truesize.evidence;

import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run compared, and what it did not. Each job fills one in, and
 * {@link Verdict} reads nothing else. Not thread-safe.
 */
public final class Account {
    private final List<Compared> compared = new ArrayList<>();
    private final Set<Omission> omissions = new LinkedHashSet<>();

    private final Set<Rules> rules = new LinkedHashSet<>();
    private @Nullable String nothingToCompare;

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

    /** The compiler whose rules the model followed on a target. */
    public record Rules(Target target, Compiler.Family family, int version) {}

    /** Only clang's version is ever known, and it is 0 where no clang was asked. */
    public void followed(Target target, Compiler compiler) {
        if (target.isKnown()) {
            rules.add(new Rules(
                    target, compiler.family(), compiler.family() == Compiler.Family.CLANG ? compiler.version() : 0));
        }
    }

    /** Says that the input itself holds nothing to compare, which the user has to mend. */
    public void nothingToCompare(String why) {
        nothingToCompare = why;
    }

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

    Optional<String> whyNothingToCompare() {
        return Optional.ofNullable(nothingToCompare);
    }

    List<Rules> rules() {
        return List.copyOf(rules);
    }

    List<Compared> comparisons() {
        return compared;
    }

    public List<Omission> omissions() {
        return List.copyOf(omissions);
    }
}
