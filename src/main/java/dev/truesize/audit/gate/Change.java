package dev.truesize.audit.gate;

import java.util.List;

/**
 * How one type on one target stands against a baseline or a budget.
 *
 * @param fails whether this makes the audit fail; if not, it is only worth knowing
 * @param members a line for each member that differs
 */
public record Change(Rule rule, String target, String type, boolean fails, String summary, List<String> members) {
    public Change {
        members = List.copyOf(members);
    }

    /** What the type was held against. */
    public enum Rule {
        BASELINE,
        BUDGET
    }
}
