package dev.truesize.predict;

import dev.truesize.input.ReadRequest;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to predict.
 *
 * @param targets those that the user named; empty for those that the input speaks for, or else the host
 * @param allocator the profile that the user named; null for each target's own
 */
public record PredictionRequest(
        ReadRequest source,
        List<Target> targets,
        @Nullable String allocator,
        ObjCClassLayouts.Assumptions assumptions) {
    public PredictionRequest {
        targets = List.copyOf(targets);
    }

    public PredictionRequest withSource(ReadRequest other) {
        return new PredictionRequest(other, targets, allocator, assumptions);
    }

    /** The same, with these targets if it names none. */
    public PredictionRequest orTargets(List<Target> others) {
        return targets.isEmpty() ? new PredictionRequest(source, others, allocator, assumptions) : this;
    }
}
