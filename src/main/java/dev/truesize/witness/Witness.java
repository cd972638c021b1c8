package dev.truesize.witness;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.witness.question.Questions;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of evidence. A new one is a class with this interface, and a line in {@link #onThisMachine}. */
public interface Witness {
    EvidenceKind kind();

    /** Answers the questions that this witness can. */
    Testimony measure(Questions questions);

    /**
     * Every witness that measures here and now, in the order to start them: the harness takes longest, and leaves little
     * for the compiler to do. {@code mallocLibrary} is null for the system's allocator.
     */
    static List<Witness> onThisMachine(WitnessCompiler compiler, @Nullable Path mallocLibrary, Toolchain toolchain) {
        CompiledWitness compiled = new CompiledWitness(compiler, toolchain);
        return List.of(
                new ExecutedWitness(compiled, mallocLibrary, toolchain),
                new FfmWitness(toolchain.host()),
                new LiveWitness(toolchain.host(), mallocLibrary),
                compiled);
    }
}
