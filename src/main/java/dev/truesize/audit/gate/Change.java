package dev.truesize.audit.gate;

import dev.truesize.compare.BaselineKeys;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.Location;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one type stands against a baseline or a budget.
 *
 * @param ruleLocation the baseline's file, or the budget's line
 * @param target null if this holds for all
 * @param members a line for each member that differs
 */
public record Change(
        Rule rule,
        Location ruleLocation,
        @Nullable Target target,
        String type,
        Effect effect,
        String summary,
        List<String> members) {
    public Change {
        members = List.copyOf(members);
    }

    Change(Rule rule, Location ruleLocation, @Nullable Target target, String type, Effect effect, String summary) {
        this(rule, ruleLocation, target, type, effect, summary, List.of());
    }

    /** Types of one name are told apart by the end of their path. */
    public boolean isAbout(LaidOutType other) {
        String path = type.substring(BaselineKeys.nameIn(type).length())
                .replaceFirst("^ in ", "")
                .replaceFirst(" \\(\\d+\\)$", "");
        return other.target().equals(target)
                && other.name().equals(BaselineKeys.nameIn(type))
                && other.location().file().endsWith(path);
    }

    /** What the type was held against. */
    public enum Rule {
        BASELINE,
        BUDGET;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a change does to the verdict. */
    public enum Effect {
        FAILS,
        /** It was compared, and differs in a way that is only worth knowing. */
        NOTE,
        /** It had to be compared, and could not be. */
        MISSED,
        /** There was nothing to compare it with. */
        UNMATCHED
    }
}
