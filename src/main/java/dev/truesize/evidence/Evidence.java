package dev.truesize.evidence;

import dev.truesize.malloc.Allocator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one witness had to say about one target. */
public sealed interface Evidence {
    EvidenceKind kind();

    /**
     * The witness ran.
     *
     * @param witness who measured, such as a compiler and its version, or an emulator
     * @param types each type that it measured, once for each file that has it
     * @param blocks null if no allocator was involved
     * @param notes what it was told, what it left out, and why
     * @param recording what was measured, for {@code --record}; null if it would mean nothing on another machine
     */
    record Ran(
            EvidenceKind kind,
            String witness,
            List<OfType> types,
            @Nullable OfAllocator blocks,
            List<String> notes,
            @Nullable Recording recording)
            implements Evidence {
        public Ran {
            types = List.copyOf(types);
            notes = List.copyOf(notes);
        }

        public Ran withNotes(List<String> more) {
            return new Ran(
                    kind,
                    witness,
                    types,
                    blocks,
                    Stream.concat(notes.stream(), more.stream()).toList(),
                    recording);
        }

        public Ran withLabels(Map<String, String> labels) {
            return new Ran(kind, witness, types, blocks, notes, recording == null ? null : recording.with(labels));
        }

        /** Every figure, of types and of the allocator. */
        public Comparison comparison() {
            return Comparison.sum(Stream.concat(
                            types.stream().map(OfType::comparison),
                            Stream.ofNullable(blocks).map(OfAllocator::comparison))
                    .toList());
        }

        public Comparison ofDistinctTypes() {
            return Comparison.sum(List.copyOf(byType().values()));
        }

        /** The figures of each type, with those of a header that several files share taken once. */
        public Map<Item, Comparison> byType() {
            Map<Item, Comparison> distinct = new LinkedHashMap<>();
            types.forEach(one -> distinct.merge(
                    one.type(),
                    one.comparison(),
                    (first, other) -> first.mismatches().isEmpty() ? other : first));
            return distinct;
        }
    }

    /** The witness could not run. This is never a pass. */
    record Skipped(EvidenceKind kind, String reason) implements Evidence {}

    /** One type's figures, its block among them. */
    record OfType(Item type, Comparison comparison) {}

    /**
     * The blocks for bare requests, which belong to no type.
     *
     * @param detected the profile of the allocator that ran; empty if none fits
     * @param expected the profile that blocks were compared with: the one that the user named, or else that one
     */
    record OfAllocator(Optional<Allocator> detected, Optional<Allocator> expected, Comparison comparison) {
        public String detectedName() {
            return detected.map(Allocator::name).orElse("unknown");
        }

        /** The profile that the user named, if another allocator ran. */
        public Optional<String> misnamed() {
            return expected.map(Allocator::name)
                    .filter(name ->
                            detected.isEmpty() || !name.equals(detected.get().name()));
        }
    }
}
