package dev.truesize.audit;

import dev.truesize.audit.gate.Baseline;
import dev.truesize.audit.gate.Gate;
import dev.truesize.evidence.Verdict;
import dev.truesize.model.InputException;

/** The advice of an audit, how its types stand against the baseline and the budgets, and what that comes to. */
public record AuditResult(Audit audit, Gate gate, Verdict verdict) {
    /** Today's layouts, to compare a later build with. */
    public Baseline newBaseline() {
        if (audit.ranked().isEmpty()) {
            throw new InputException("no struct, union or class is defined here, so no baseline was written");
        }
        return Baseline.of(audit.predictions());
    }
}
