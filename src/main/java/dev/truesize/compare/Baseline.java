package dev.truesize.compare;

import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Types as plain values, to compare with those of another version. Everything is sorted by name or offset.
 *
 * @param version of the format. Version 2 added the members of embedded types, and version 3 the {@link Definition}s
 */
public record Baseline(int version, Map<String, OnTarget> targets) {
    public static final int VERSION = 3;

    /**
     * One target's types.
     *
     * @param allocator the one behind the blocks; null if none is known
     * @param origin null before version 3
     * @param types the records and classes that were asked for, which {@code audit} guards
     * @param others the enums and typedefs, and the records that are only there because another holds them
     * @param unknown why each further type is missing: it is not exact, or could not be read
     * @param skipped why each file or part of a file that was not read is missing
     * @param undescribed the exports of a library that its debug information lacks, whose types are unknown
     */
    public record OnTarget(
            @Nullable String allocator,
            TypeDetails.@Nullable Origin origin,
            Map<String, Type> types,
            Map<String, Type> others,
            Map<String, Missing> unknown,
            Map<String, String> skipped,
            List<String> undescribed) {

        /** As a version before 3 has it. */
        public OnTarget(@Nullable String allocator, Map<String, Type> types) {
            this(allocator, null, types, Map.of(), Map.of(), Map.of(), List.of());
        }

        /** What this version of the format holds of a prediction. */
        public static OnTarget of(Prediction prediction, int version) {
            return new Describer(prediction, Describer.Depth.ofVersion(version)).describe();
        }

        /** As the newest version, but without the members of embedded types, which those types have themselves. */
        public static OnTarget shallow(Prediction prediction) {
            return new Describer(prediction, Describer.Depth.DEFINITIONS).describe();
        }

        /** The same, with the further types of a wider reading among the {@link #others}, where none is new. */
        public OnTarget withHeld(OnTarget wider) {
            Map<String, Type> held = new TreeMap<>(others);
            Stream.of(wider.types, wider.others)
                    .forEach(more -> more.forEach((key, type) -> {
                        if (!types.containsKey(key)) {
                            held.putIfAbsent(key, type.withVisibility(Definition.Visibility.HELD));
                        }
                    }));
            Map<String, Missing> missing = new TreeMap<>(unknown);
            wider.unknown.forEach((name, why) -> missing.putIfAbsent(name, new Missing(why.reason(), true)));
            return new OnTarget(allocator, origin, types, held, missing, skipped, undescribed);
        }

        /** Only the sizes, blocks and offsets of the {@link #types}. */
        public OnTarget layouts() {
            Map<String, Type> layouts = new LinkedHashMap<>();
            types.forEach((key, type) -> layouts.put(key, type.layout()));
            return new OnTarget(allocator, layouts);
        }
    }

    /**
     * A type, whose block may be unknown.
     *
     * @param typedefs by which it is found again if its own name changes
     * @param members by path, such as {@code origin.x}. That of a base ends in {@code ::}
     * @param definition null before version 3
     */
    public record Type(
            long size,
            @Nullable Long block,
            List<String> typedefs,
            Map<String, Member> members,
            @Nullable Definition definition) {

        Type withVisibility(Definition.Visibility other) {
            return new Type(
                    size,
                    block,
                    typedefs,
                    members,
                    Objects.requireNonNull(definition).withVisibility(other));
        }

        /** Only the size, the block and the offsets. */
        public Type layout() {
            Map<String, Member> places = new LinkedHashMap<>();
            members.forEach((path, member) -> places.put(path, member.place()));
            return new Type(size, block, typedefs, places, null);
        }
    }

    /**
     * Where a member lies.
     *
     * @param declared null before version 3, and for the member of an embedded type that has a name
     */
    public record Member(
            long bitOffset, long bitSize, @Nullable Declared declared) {
        public Member place() {
            return new Member(bitOffset, bitSize, null);
        }

        public boolean liesAt(Member other) {
            return bitOffset == other.bitOffset && bitSize == other.bitSize;
        }

        public long bitEnd() {
            return bitOffset + bitSize;
        }

        public boolean overlaps(Member other) {
            return bitOffset < other.bitEnd() && other.bitOffset < bitEnd();
        }

        /** The place alone. */
        @Override
        public String toString() {
            return "offset " + Words.offset(bitOffset, false) + ", size " + Words.offset(bitSize, false);
        }
    }

    /** Why a type is not among the others, and whether it is known not to be public. */
    public record Missing(String reason, boolean isPrivate) {}

    /** The type of a member, a typedef or a virtual function, and how the source spells it. */
    public record Declared(CanonicalType type, String spelling) {}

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
