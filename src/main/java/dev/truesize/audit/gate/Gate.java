package dev.truesize.audit.gate;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import java.util.List;
import java.util.stream.Stream;

/**
 * How types stand against a baseline and budgets.
 *
 * @param compared how many types were compared with the baseline, once for each target
 * @param limits how many limits of budgets were checked
 */
public record Gate(int compared, int limits, List<Change> changes) {
    public Gate {
        changes = List.copyOf(changes);
    }

    public Gate plus(Gate other) {
        return new Gate(
                compared + other.compared,
                limits + other.limits,
                Stream.concat(changes.stream(), other.changes.stream()).toList());
    }

    public List<Change> with(Change.Effect effect) {
        return changes.stream().filter(change -> change.effect() == effect).toList();
    }

    /** Enters what differs, and what was not compared. */
    public void enter(Account account) {
        for (Change change : changes) {
            Item item = Item.of(change.rule() == Change.Rule.BUDGET ? Item.Kind.BUDGET : Item.Kind.TYPE, change.type());
            switch (change.effect()) {
                case FAILS ->
                    account.crossChecked(
                            item, requireNonNull(change.target()), change.rule().label(), 1);
                case MISSED -> account.omitted(item, change.target(), Account.Origin.NAMED, change.summary());
                case UNMATCHED -> account.omitted(item, change.target(), Account.Origin.FOUND, change.summary());
                case NOTE -> {}
            }
        }
    }
}
