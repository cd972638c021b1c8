package dev.truesize.audit;

import dev.truesize.advice.Advice;
import dev.truesize.audit.gate.Budget;
import dev.truesize.compare.Baseline;
import dev.truesize.predict.PredictionRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to audit, and what to hold it to.
 *
 * @param subject where it names no target or allocator, the baseline's are taken
 * @param pinned globs of the types whose order must stay
 * @param advice null for what suits the run: none where there is a baseline or a budget, and all for types that are named
 * @param fixes which types to reorder in a copy of the source
 * @param writesBaseline whether to read all that a new baseline holds
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record AuditRequest(
        PredictionRequest subject,
        @Nullable Counts counts,
        @Nullable StoredBaseline baseline,
        List<Budget> budgets,
        List<String> pinned,
        @Nullable Extent advice,
        Fixes fixes,
        boolean writesBaseline,
        boolean strict) {
    public AuditRequest {
        budgets = List.copyOf(budgets);
        pinned = List.copyOf(pinned);
    }

    /**
     * A baseline, and the file that it came from.
     *
     * @param onlyGrowth whether a type fails only if its size or its block is larger
     */
    public record StoredBaseline(String file, Baseline content, boolean onlyGrowth) {}

    /** How much advice is spelled out, or followed. */
    public enum Extent {
        NONE,
        /** All but what saves little. */
        MAJOR,
        ALL;

        public boolean covers(Advice advice) {
            return advice.savesSize() && (this == ALL || (this == MAJOR && !advice.isMinor()));
        }
    }

    /** Which types are reordered. One that would break never is. */
    public enum Fixes {
        NONE,
        SAFE,
        /** Those about which there is only a doubt too. */
        UNSAFE
    }

    boolean reorders() {
        return fixes != Fixes.NONE;
    }

    Extent extent() {
        if (advice != null) {
            return advice;
        }
        return !reorders() && (baseline != null || !budgets.isEmpty())
                ? Extent.NONE
                : subject.source().selection().globs().isEmpty() ? Extent.MAJOR : Extent.ALL;
    }
}
