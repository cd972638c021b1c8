package dev.truesize.evidence;

import dev.truesize.model.Range;
import org.jspecify.annotations.Nullable;

/**
 * A figure on which the model and a witness disagree.
 *
 * @param measured null when the witness gave no answer
 * @param remark the cause, where it is known
 */
public record Mismatch(
        Figure figure,
        Range predicted,
        @Nullable Long measured,
        @Nullable String remark) {}
