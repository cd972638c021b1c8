package dev.truesize.audit;

import dev.truesize.audit.gate.Baseline;
import dev.truesize.audit.gate.Budget;
import dev.truesize.predict.PredictionRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to audit, and what to hold it to.
 *
 * @param subject where it names no target or allocator, the baseline's are taken
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record AuditRequest(
        PredictionRequest subject,
        @Nullable Counts counts,
        @Nullable StoredBaseline baseline,
        List<Budget> budgets,
        boolean strict) {
    public AuditRequest {
        budgets = List.copyOf(budgets);
    }

    /** A baseline, and the file that it came from. */
    public record StoredBaseline(String file, Baseline content) {}
}
