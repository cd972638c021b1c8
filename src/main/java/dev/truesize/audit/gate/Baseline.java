package dev.truesize.audit.gate;

import static java.util.Objects.requireNonNull;

import dev.truesize.audit.advice.AuditedType;
import dev.truesize.layout.FieldLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.RecordLayout;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.Field;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sizes, blocks and offsets of types, kept to compare a later build with. Everything is sorted by name or offset. */
public record Baseline(Map<String, OnTarget> targets) {
    /** One target's types, and the allocator behind their blocks; null if none is known. */
    public record OnTarget(@Nullable String allocator, Map<String, Type> types) {}

    /** A type, whose block may be unknown. */
    public record Type(long size, @Nullable Long block, Map<String, Member> members) {}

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
        for (Prediction prediction : predictions) {
            Map<String, Type> types = new TreeMap<>();
            List<AuditedType> subjects = AuditedType.allOf(prediction);
            Map<String, List<AuditedType>> byName = subjects.stream().collect(Collectors.groupingBy(AuditedType::name));
            for (AuditedType subject : subjects) {
                Map<String, Member> members = new LinkedHashMap<>();
                addMembers(subject.members(), "", prediction.layouts(), members);
                Range block = subject.block();
                types.put(
                        Namesakes.key(subject, requireNonNull(byName.get(subject.name()))),
                        new Type(subject.size(), block == null ? null : block.min(), members));
            }
            targets.put(
                    prediction.target().name(),
                    new OnTarget(
                            prediction.allocator() == null
                                    ? null
                                    : prediction.allocator().name(),
                            types));
        }
        return new Baseline(targets);
    }

    /** A tagless member has no entry of its own, so its members are kept with those of its owner. */
    private static void addMembers(
            List<FieldLayout> placed, String prefix, Layouts layouts, Map<String, Member> members) {
        for (FieldLayout member : placed) {
            Field field = member.field();
            if (field.name() != null) {
                members.put(prefix + field.name(), new Member(member.bitOffset(), member.bitSize()));
            }
            RecordLayout nested = layouts.nested(field);
            if (nested != null
                    && (field.isAnonymousMember()
                            || (field.type() instanceof RecordType
                                    && nested.record().tag() == null
                                    && prefix.length() < 200))) {
                addMembers(
                        nested.fields().stream()
                                .map(inner -> inner.movedBy(member.bitOffset()))
                                .toList(),
                        field.name() == null ? prefix : prefix + field.name() + ".",
                        layouts,
                        members);
            }
        }
    }

    public List<Target> knownTargets() {
        return targets.keySet().stream().map(Targets::named).toList();
    }

    /** The same prediction under the allocator that this baseline has for its target, which another machine may not detect. */
    public Prediction underItsAllocator(Prediction prediction) {
        OnTarget stored = targets.get(prediction.target().name());
        return stored == null || stored.allocator() == null
                ? prediction
                : new Prediction(
                        prediction.layouts(),
                        prediction.classes(),
                        Allocators.named(stored.allocator(), prediction.target()),
                        prediction.declarations());
    }
}
