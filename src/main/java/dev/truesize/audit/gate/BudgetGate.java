package dev.truesize.audit.gate;

import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.Range;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Unread;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds types to their budgets. A budget that cannot be checked is never met. */
public final class BudgetGate {
    private final List<Change> changes = new ArrayList<>();
    private int limits;

    private BudgetGate() {}

    public static Gate hold(List<Budget> budgets, List<Prediction> predictions) {
        BudgetGate gate = new BudgetGate();
        List<LaidOutType> types = budgets.isEmpty()
                ? List.of()
                : predictions.stream()
                        .flatMap(prediction -> prediction.types().stream())
                        .toList();
        budgets.forEach(budget -> gate.hold(budget, types, predictions));
        return new Gate(0, gate.limits, gate.changes);
    }

    private void hold(Budget budget, List<LaidOutType> types, List<Prediction> predictions) {
        Selection selection = new Selection(List.of(budget.types()), false);
        boolean matched = false;
        for (Prediction prediction : predictions) {
            for (Unread unread : prediction.declarations().unread()) {
                if (unread instanceof Unread.Type type && selection.takes(type.names(), true)) {
                    matched = true;
                    miss(prediction.target(), type.name(), budget, type.reason());
                }
            }
        }
        for (LaidOutType type : types) {
            if (selection.takes(type.names(), true)) {
                matched = true;
                if (!type.caveats().isExact()) {
                    miss(type.target(), type.name(), budget, type.caveats().inexactBecause());
                    continue;
                }
                Range block = type.block();
                hold(type, "size", type.isSized() ? type.size() : null, budget.size(), budget);
                hold(type, "block", block == null ? null : block.min(), budget.block(), budget);
            }
        }
        if (!matched) {
            miss(
                    null,
                    budget.types(),
                    budget,
                    String.valueOf(InputException.unknown(
                                    "type",
                                    budget.types(),
                                    types.stream()
                                            .map(LaidOutType::name)
                                            .distinct()
                                            .toList())
                            .getMessage()));
        }
    }

    private void hold(LaidOutType type, String figure, @Nullable Long value, @Nullable Long limit, Budget budget) {
        if (limit == null) {
            return;
        }
        if (value == null) {
            miss(type.target(), type.name(), budget, "its " + figure + " is unknown");
            return;
        }
        limits++;
        if (value > limit) {
            changes.add(new Change(
                    Change.Rule.BUDGET,
                    budget.location(),
                    type.target(),
                    type.name(),
                    Change.Effect.FAILS,
                    figure + " " + value + " is over the budget of " + limit + " (" + budget.location() + ")"));
        }
    }

    private void miss(@Nullable Target target, String type, Budget budget, String reason) {
        changes.add(new Change(
                Change.Rule.BUDGET,
                budget.location(),
                target,
                type,
                Change.Effect.MISSED,
                "is not checked (" + budget.location() + "): " + reason));
    }
}
