package dev.truesize.audit;

import dev.truesize.advice.Advice;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.audit.gate.Gate;
import dev.truesize.compare.Baseline;
import dev.truesize.evidence.Verdict;
import dev.truesize.model.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The advice of an audit, how its types stand against the baseline and the budgets, and what that comes to.
 *
 * @param rewrite null unless it was asked for. All else is about the source as it was
 */
public record AuditResult(
        Audit audit, AuditRequest.Extent extent, @Nullable Rewrite rewrite, Gate gate, Verdict verdict) {
    /** The advice to spell out. */
    public List<Advice> advice() {
        return audit.ranked().stream().filter(extent::covers).toList();
    }
    /** Today's layouts, to compare a later build with. */
    public Baseline newBaseline() {
        if (audit.ranked().isEmpty()) {
            throw new InputException("no struct, union or class is defined here, so no baseline was written");
        }
        return Baseline.of(audit.predictions());
    }
}
