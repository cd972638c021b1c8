package dev.truesize.advice;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftLayouts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The one case whose payload makes a Swift enum large.
 *
 * @param nextSize that of the next largest payload
 * @param indirectStride the enum's, if this case were {@code indirect}
 */
public record LargeCase(LaidOutSwiftType subject, String name, long size, long nextSize, long indirectStride) {
    /** An indirect case costs a box, whose header takes this much. A smaller saving is not worth a word. */
    private static final long LEAST_SAVING = SwiftLayouts.HEADER;

    /** A case that accounts for under a third of the stride is not the one that makes the enum large. */
    private static final long LEAST_SHARE = 3;

    /** Empty unless the type is such an enum, and the model can lay it out. */
    public static Optional<LargeCase> of(LaidOutType type) {
        if (!(type instanceof LaidOutSwiftType swift)
                || !type.isUnion()
                || !type.isSized()
                || type.basis() != Basis.MODEL) {
            return Optional.empty();
        }
        List<Property> payloads = swift.layout().properties().stream()
                .sorted(Comparator.comparingLong(Property::size).reversed())
                .toList();
        if (payloads.isEmpty() || payloads.getFirst().size() <= LEAST_SAVING) {
            return Optional.empty();
        }
        String name = payloads.getFirst().member().name();
        return Optional.of(new LargeCase(
                        swift,
                        name,
                        payloads.getFirst().size(),
                        payloads.size() > 1 ? payloads.get(1).size() : 0,
                        swift.withIndirect(name).size()))
                .filter(large -> large.saving() >= Math.max(LEAST_SAVING, swift.size() / LEAST_SHARE)
                        && swift.declaration().members().size() > 1);
    }

    /** What every value of the enum would save in an array. */
    public long saving() {
        return subject.size() - indirectStride;
    }
}
