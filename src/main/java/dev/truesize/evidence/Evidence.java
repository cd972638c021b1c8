package dev.truesize.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one witness had to say about one target. */
public sealed interface Evidence {
    EvidenceKind kind();

    /**
     * The witness ran.
     *
     * @param witness who measured, such as a compiler and its version, or an emulator
     * @param allocator the profile that blocks were compared with, "unknown", or null if no allocator was involved
     * @param notes what was left out of the comparison, and why
     * @param recording what was measured, for {@code --record}; null if it would mean nothing on another machine
     */
    record Ran(
            EvidenceKind kind,
            String witness,
            @Nullable String allocator,
            Comparison comparison,
            List<String> notes,
            @Nullable Recording recording)
            implements Evidence {
        public Ran {
            notes = List.copyOf(notes);
        }
    }

    /** The witness could not run. This is never a pass. */
    record Skipped(EvidenceKind kind, String reason) implements Evidence {}
}
