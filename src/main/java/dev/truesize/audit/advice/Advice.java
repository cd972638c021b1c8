package dev.truesize.audit.advice;

import dev.truesize.layout.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The best order of one type, on all the targets where it has the same members.
 *
 * @param moved the positions, in the new order, of the members that move; empty if no order is smaller
 */
public record Advice(List<Saving> savings, Set<Integer> moved, Search search) {
    public Advice {
        savings = List.copyOf(savings);
        moved = Set.copyOf(moved);
    }

    /** What can be said of the order. */
    public enum Search {
        /** No order is smaller: all were searched, or the lower bound was met. */
        MINIMAL,
        /** The type has too many members to search, and the best order found is above the lower bound. */
        BOUND_NOT_MET,
        UNION,
        /** Its layout was chosen on purpose, and is left alone. */
        PACKED,
        /** Its figures are the compiler's, by rules that the model lacks, so no other order can be predicted. */
        COMPILER
    }

    public static Advice of(List<AuditedType> subjects, OptionalLong count) {
        AuditedType first = subjects.getFirst();
        if (first instanceof AuditedRecord one && one.record().record().isUnion()) {
            return unchanged(subjects, count, Search.UNION);
        }
        if (subjects.stream()
                .anyMatch(subject -> subject instanceof AuditedRecord one
                        && one.record().record().stored() != null)) {
            return unchanged(subjects, count, Search.COMPILER);
        }
        if (subjects.stream().anyMatch(subject -> subject instanceof AuditedRecord one && one.isPacked())) {
            return unchanged(subjects, count, Search.PACKED);
        }
        List<FieldLayout> members = first.members();
        int movable = members.size()
                - (!members.isEmpty() && isOpenEnded(members.getLast().field().type()) ? 1 : 0);
        OrderSearch.Result found =
                OrderSearch.best(subjects.stream().map(Advice::problem).toList(), movable);
        Search search = found.minimal() ? Search.MINIMAL : Search.BOUND_NOT_MET;
        List<Integer> order = found.order().indexes();
        if (found.order().moved().isEmpty()) {
            return unchanged(subjects, count, search);
        }
        List<Saving> savings = subjects.stream()
                .map(subject -> new Saving(subject, subject.reordered(order), count))
                .toList();
        // Sliding can take back what an order of ivars gained.
        return savings.stream().anyMatch(saving -> saving.size() < 0)
                ? unchanged(subjects, count, Search.BOUND_NOT_MET)
                : new Advice(
                        savings,
                        IntStream.range(0, order.size())
                                .filter(position -> found.order().moved().contains(order.get(position)))
                                .boxed()
                                .collect(Collectors.toSet()),
                        search);
    }

    public AuditedType subject() {
        return savings.getFirst().now();
    }

    public boolean savesBlock() {
        return savings.stream().anyMatch(saving -> saving.block() > 0);
    }

    public boolean savesSize() {
        return savings.stream().anyMatch(saving -> saving.size() > 0);
    }

    /** The size that no order can go below: that of the members, rounded up to the alignment. */
    public static long lowerBound(AuditedType subject) {
        return subject instanceof AuditedRecord one && one.record().record().isUnion()
                ? subject.size()
                : problem(subject).lowerBound();
    }

    private static Advice unchanged(List<AuditedType> subjects, OptionalLong count, Search search) {
        return new Advice(
                subjects.stream()
                        .map(subject -> new Saving(subject, subject, count))
                        .toList(),
                Set.of(),
                search);
    }

    private static OrderProblem problem(AuditedType subject) {
        return switch (subject) {
            case AuditedRecord record -> record.problem();
            case AuditedObjCClass one -> one.problem();
        };
    }

    /** Whether data goes on past the end of this type: {@code T[]}, {@code T[0]}, or a record that ends in one. */
    private static boolean isOpenEnded(CType type) {
        return isOpenEnded(type, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static boolean isOpenEnded(CType type, Set<RecordType> seen) {
        return switch (type.unaliased()) {
            case CType.ArrayOf array -> array.length() == 0;
            case RecordType record
            when seen.add(record) ->
                record.fields().reversed().stream()
                        .limit(record.isUnion() ? Long.MAX_VALUE : 1)
                        .anyMatch(field -> isOpenEnded(field.type(), seen));
            default -> false;
        };
    }
}
