package dev.truesize.audit;

import static java.util.Objects.requireNonNull;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Containers;
import dev.truesize.advice.Saving;
import dev.truesize.audit.gate.Change;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reordering can save.
 *
 * @param ranked every type, the one that saves most first. Without counts, a binary's own types come before its libraries'
 * @param uncounted the names among the counts that no type has; null if no counts were given
 */
public record Audit(
        List<Prediction> predictions,
        List<Advice> ranked,
        @Nullable List<String> uncounted) {
    private static final Comparator<Advice> BY_SAVING = Comparator.<Advice, BigInteger>comparing(advice ->
                    advice.savings().stream().map(Saving::totalWithContainers).reduce(BigInteger.ZERO, BigInteger::add))
            .thenComparing(advice -> !isFromLibrary(advice))
            .thenComparingLong(advice -> sum(advice, Saving::blockWithContainers))
            .thenComparingLong(advice -> sum(advice, Saving::size))
            .thenComparingLong(advice -> advice.savings().getFirst().count().orElse(0))
            .reversed();

    public Audit {
        predictions = List.copyOf(predictions);
        ranked = List.copyOf(ranked);
    }

    public static Audit of(List<Prediction> predictions, @Nullable Counts counts, List<String> pinned) {
        return of(predictions, counts, pinned, _ -> false);
    }

    /** The types that lie {@code atFixedAddress} are a device's registers, and get no advice. */
    static Audit of(
            List<Prediction> predictions,
            @Nullable Counts counts,
            List<String> pinned,
            Predicate<LaidOutType> atFixedAddress) {
        Map<Target, List<LaidOutType>> byTarget = new HashMap<>();
        // One order can serve several targets only where the type has the same members on them.
        Map<List<Object>, List<LaidOutType>> types = new LinkedHashMap<>();
        for (Prediction prediction : predictions) {
            Map<String, Integer> namesakes = new HashMap<>();
            for (LaidOutType subject : byTarget.computeIfAbsent(prediction.target(), _ -> prediction.types())) {
                List<String> members = predictions.size() == 1
                        ? List.of()
                        : subject.members().stream()
                                .map(member -> member.field().label())
                                .toList();
                types.computeIfAbsent(
                                List.of(subject.name(), namesakes.merge(subject.name(), 1, Integer::sum), members),
                                _ -> new ArrayList<>())
                        .add(subject);
            }
        }
        Counts.Matched matched = counts == null
                ? null
                : counts.match(types.values().stream()
                        .map(subjects -> subjects.getFirst().names())
                        .toList());
        ToLongFunction<LaidOutType> count =
                matched == null ? null : type -> matched.byType().getOrDefault(type.name(), 0L);
        Map<Target, Containers> containers = new HashMap<>();
        byTarget.forEach((target, all) -> containers.put(target, new Containers(all, count)));
        List<LaidOutType> placed = byTarget.values().stream()
                .flatMap(List::stream)
                .filter(atFixedAddress)
                .toList();
        Predicate<LaidOutType> isPlaced = type -> atFixedAddress.test(type)
                || (!placed.isEmpty()
                        && placed.stream()
                                .anyMatch(requireNonNull(containers.get(type.target()))
                                        .holdersOf(List.of(type))));
        List<Advice> ranked = types.values().stream()
                .map(subjects -> Advice.of(
                        subjects,
                        count == null ? OptionalLong.empty() : OptionalLong.of(count.applyAsLong(subjects.getFirst())),
                        pinned))
                .map(advice -> advice.savesSize() && isPlaced.test(advice.subject()) ? advice.asRegisters() : advice)
                .map(advice -> advice.carriedBy(target -> requireNonNull(containers.get(target))))
                .sorted(BY_SAVING)
                .toList();
        return new Audit(predictions, ranked, matched == null ? null : matched.unmatched());
    }

    /** The savings on one target, in the order of the ranking. */
    public Stream<Saving> on(Target target) {
        return ranked.stream()
                .flatMap(advice -> advice.savings().stream())
                .filter(saving -> saving.now().target().equals(target));
    }

    /** Where the type of a change is defined; null if it is gone. */
    public @Nullable Location locate(Change change) {
        return ranked.stream()
                .flatMap(advice -> advice.savings().stream())
                .map(Saving::now)
                .filter(change::isAbout)
                .map(LaidOutType::location)
                .findFirst()
                .orElse(null);
    }

    /** Whether a binary has the type only from a system header or the C++ library, which its author cannot change. */
    static boolean isFromLibrary(Advice advice) {
        return advice.subject() instanceof LaidOutRecord type
                && type.declaration().role() == NamedRecord.Role.DEBUG_INFO
                && (type.location().isInSystemHeader()
                        || type.names().stream().anyMatch(name -> name.startsWith("std::")));
    }

    private static long sum(Advice advice, ToLongFunction<Saving> figure) {
        return advice.savings().stream().mapToLong(figure).sum();
    }
}
