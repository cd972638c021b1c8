package dev.truesize.audit.fix;

import dev.truesize.advice.Advice;
import java.util.function.Predicate;

/**
 * What the user asks of a rewrite.
 *
 * @param takesDoubts whether the types that are only in doubt are reordered too
 * @param namesCompiler whether the user said whose rules hold. If not, clang's may be only an assumption
 */
public record Wishes(Predicate<Advice> wanted, boolean takesDoubts, boolean namesCompiler) {
    Wishes and(Predicate<Advice> also) {
        return new Wishes(wanted.and(also), takesDoubts, namesCompiler);
    }
}
