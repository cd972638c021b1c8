package dev.truesize.diff;

import dev.truesize.diff.grade.Change;
import dev.truesize.evidence.Verdict;
import dev.truesize.layout.Prediction;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The changes between two sides, and what they come to.
 *
 * @param follower of two views, the side that does not say which types count
 * @param predictions those of the new side, or of the old one if the new is a baseline; empty if both are baselines
 */
public record DiffResult(
        DiffRequest request,
        Scope scope,
        Operand follower,
        List<OnTarget> targets,
        List<Prediction> predictions,
        Verdict verdict) {

    /** Which types were compared. */
    public enum Scope {
        /** Those that the user named. */
        NAMED,
        /** Those of the source that was named. */
        DECLARED,
        /** Those that a library's exports reach. */
        EXPORTED,
        /** All but the system's, as nothing shows which are public. */
        OWN,
        ALL
    }

    /**
     * One target's findings, the breaking ones first.
     *
     * @param unpaired of two views, the types that only the {@link #follower} has
     */
    public record OnTarget(Target target, List<Finding> findings, List<String> unpaired) {}

    /** A finding, and every target on which it is the same. */
    public record Shared(Finding finding, List<Target> targets) {}

    /** Each finding once, the breaking ones first. */
    public List<Shared> findings() {
        Map<List<Object>, Shared> shared = new LinkedHashMap<>();
        for (OnTarget one : targets) {
            for (Finding finding : one.findings()) {
                shared.computeIfAbsent(
                                List.of(finding.type(), finding.changes(), finding.reaches()),
                                _ -> new Shared(finding, new ArrayList<>()))
                        .targets()
                        .add(one.target());
            }
        }
        return shared.values().stream()
                .sorted(Comparator.comparing((Shared one) -> !one.finding().breaks())
                        .thenComparing(one -> one.finding().type()))
                .toList();
    }

    /** How many types have a change of this grade, and none of a worse one. */
    public long count(Change.Grade grade) {
        Map<String, Boolean> breaks = new LinkedHashMap<>();
        targets.forEach(one ->
                one.findings().forEach(finding -> breaks.merge(finding.type(), finding.breaks(), Boolean::logicalOr)));
        return breaks.values().stream()
                .filter(broken -> broken == (grade == Change.Grade.BREAKING))
                .count();
    }
}
