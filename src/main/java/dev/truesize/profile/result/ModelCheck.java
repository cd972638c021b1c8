package dev.truesize.profile.result;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.target.Target;
import java.util.List;

/**
 * The blocks of a run against the allocator's model.
 *
 * @param compared how many blocks were
 * @param remainders how many of those were one step larger, as glibc's are when the rest of a free chunk is too small to keep
 * @param gaps what was not compared
 */
public record ModelCheck(long compared, long remainders, List<Difference> differences, List<Gap> gaps) {
    public ModelCheck {
        differences = List.copyOf(differences);
        gaps = List.copyOf(gaps);
    }

    /** Blocks that the model does not predict. */
    public record Difference(long request, long predicted, long measured, long blocks) {}

    /** {@code essential} if the profile is incomplete without the item. */
    public record Gap(String item, String reason, boolean essential) {
        public Gap {
            requireNonNull(item);
            requireNonNull(reason);
        }
    }

    public long differing() {
        return differences.stream().mapToLong(Difference::blocks).sum();
    }

    public Verdict verdict(Target target, boolean strict) {
        Account account = new Account();
        if (compared > 0) {
            account.compared(Item.of(Item.Kind.EVIDENCE, "the blocks"), target, "the allocator", differing());
        }
        gaps.forEach(gap -> account.omitted(
                Item.of(Item.Kind.EVIDENCE, gap.item()), null, Account.Origin.namedIf(gap.essential()), gap.reason()));
        return Verdict.of(account, strict);
    }
}
