package dev.truesize.diff;

import dev.truesize.evidence.Account;
import dev.truesize.model.declared.Selection;
import dev.truesize.target.Target;
import java.util.List;

/**
 * What to compare.
 *
 * @param targets those that the user named; empty for those that the sides speak for, or else the host
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record DiffRequest(Operand before, Operand after, List<Target> targets, Selection selection, boolean strict) {
    public DiffRequest {
        targets = List.copyOf(targets);
    }

    /** A pass has to cover the types that the user named. */
    Account.Origin origin() {
        return Account.Origin.namedIf(!selection.globs().isEmpty());
    }
}
