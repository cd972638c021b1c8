package dev.truesize.check.ledger;

import dev.truesize.input.SuggestedInclude;
import dev.truesize.target.Target;
import java.util.List;

/** The headers that would give more bindings a counterpart on one target, in an order that compiles. */
public record IncludeAdvice(Target target, List<SuggestedInclude> includes) {
    public IncludeAdvice {
        includes = List.copyOf(includes);
    }
}
