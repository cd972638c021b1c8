package dev.truesize.audit.gate;

import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.Range;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The sizes, blocks and offsets of types, kept to compare a later build with. Everything is sorted by name or offset.
 *
 * @param version of the format, which says how deep the members go
 */
public record Baseline(int version, Map<String, OnTarget> targets) {
    public static final int VERSION = 2;

    /** One target's types, and the allocator behind their blocks; null if none is known. */
    public record OnTarget(@Nullable String allocator, Map<String, Type> types) {

        /** A guess is never stored. Version 1 has the members of tagless types only. */
        static OnTarget of(Prediction prediction, int version) {
            Part.Reach reach = version == 1 ? Part.Reach.TAGLESS : Part.Reach.ARRAY_ELEMENTS;
            Map<String, Type> types = new TreeMap<>();
            prediction.types().stream()
                    .filter(type -> type.caveats().isExact())
                    .collect(Collectors.groupingBy(LaidOutType::name))
                    .values()
                    .forEach(ofOneName -> types.putAll(BaselineKeys.keyed(ofOneName, type -> Type.of(type, reach))));
            return new OnTarget(
                    prediction.allocator() == null
                            ? null
                            : prediction.allocator().name(),
                    types);
        }
    }

    /**
     * A type, whose block may be unknown.
     *
     * @param typedefs by which it is found again if its own name changes
     */
    public record Type(long size, @Nullable Long block, List<String> typedefs, Map<String, Member> members) {
        static Type of(LaidOutType type, Part.Reach reach) {
            Map<String, Member> members = new LinkedHashMap<>();
            add(type.walk(reach), reach, members);
            Range block = type.block();
            return new Type(
                    type.size(),
                    block == null ? null : block.min(),
                    type.typedefs().stream().sorted().toList(),
                    members);
        }

        private static void add(List<Part> parts, Part.Reach reach, Map<String, Member> members) {
            for (Part part : parts) {
                if (part instanceof Part.Member member && member.field().name() != null) {
                    members.put(member.path(), new Member(part.bitOffset(), part.bitSize()));
                } else if (part instanceof Part.Base base) {
                    members.put(base.path(), new Member(part.bitOffset(), part.bitSize()));
                }
                add(part.parts(reach), reach, members);
            }
        }
    }

    /** Where a member lies. */
    public record Member(long bitOffset, long bitSize) {
        @Override
        public String toString() {
            return "offset " + inBytes(bitOffset) + ", size " + inBytes(bitSize);
        }

        private static String inBytes(long bits) {
            return bits / Byte.SIZE + (bits % Byte.SIZE == 0 ? "" : ":" + bits % Byte.SIZE);
        }
    }

    public static Baseline of(List<Prediction> predictions) {
        Map<String, OnTarget> targets = new TreeMap<>();
        predictions.forEach(prediction -> targets.put(prediction.target().name(), OnTarget.of(prediction, VERSION)));
        return new Baseline(VERSION, targets);
    }

    public List<Target> knownTargets() {
        return targets.keySet().stream().map(Targets::named).toList();
    }

    /** The same prediction under the allocator that this baseline has for its target, which another machine may not detect. */
    public Prediction underItsAllocator(Prediction prediction) {
        OnTarget stored = targets.get(prediction.target().name());
        return stored == null || stored.allocator() == null
                ? prediction
                : prediction.withAllocator(Allocators.named(stored.allocator(), prediction.target()));
    }
}
