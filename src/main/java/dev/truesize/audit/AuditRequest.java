package dev.truesize.audit;

import dev.truesize.advice.Advice;
import dev.truesize.audit.gate.Baseline;
import dev.truesize.audit.gate.Budget;
import dev.truesize.predict.PredictionRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to audit, and what to hold it to.
 *
 * @param subject where it names no target or allocator, the baseline's are taken
 * @param pinned globs of the types whose order must stay
 * @param advice null for what suits the run: none where there is a baseline or a budget, and all for types that are named
 * @param reorders whether to work out the source with its members moved
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record AuditRequest(
        PredictionRequest subject,
        @Nullable Counts counts,
        @Nullable StoredBaseline baseline,
        List<Budget> budgets,
        List<String> pinned,
        @Nullable Extent advice,
        boolean reorders,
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

    Extent extent() {
        if (advice != null) {
            return advice;
        }
        return !reorders && (baseline != null || !budgets.isEmpty())
                ? Extent.NONE
                : subject.source().selection().globs().isEmpty() ? Extent.MAJOR : Extent.ALL;
    }
}
