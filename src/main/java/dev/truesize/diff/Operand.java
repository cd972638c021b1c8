package dev.truesize.diff;

import dev.truesize.compare.Baseline;
import dev.truesize.predict.PredictionRequest;

/** One side of a comparison, as the user named it. */
public sealed interface Operand {
    String name();

    /** A baseline that was written earlier. */
    record Stored(String name, Baseline baseline) implements Operand {}

    /** Source, a project or compiled files. */
    record Files(String name, PredictionRequest request) implements Operand {}
}
