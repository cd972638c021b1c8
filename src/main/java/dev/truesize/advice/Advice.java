package dev.truesize.advice;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.Alignment;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The best order of one type, on all the targets where it has the same members.
 *
 * @param moved the positions, in the new order, of the members that move; empty if no order is smaller
 */
public record Advice(List<Saving> savings, Set<Integer> moved, Search search) {
    private static final int MINOR_SHARE = 10;
    private static final int MANY_MOVES = 20;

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
        /** Only orders that keep the type's {@link Separation}, and that of the types that hold it, were tried. */
        SEPARATED,
        /** Its smallest order would make a Swift type that holds it larger, as an enum may keep its tag in a payload's hole. */
        HOLDER_GROWS,
        UNION,
        /** It or a member is volatile, or it has a fixed address, so its offsets may be a device's. */
        REGISTERS,
        /** The configuration says that its order is part of an ABI or a format. */
        PINNED,
        /** Its layout was chosen on purpose, and is left alone. */
        PACKED,
        /** It is a C type, as Swift sees it. Its order is that of its header. */
        IMPORTED,
        /** Its figures are the compiler's, by rules that the model lacks, so no other order can be predicted. */
        COMPILER;

        /** Whether the type was left as it is, though another order might be smaller. */
        public boolean wasSkipped() {
            return this == PINNED || this == REGISTERS || this == PACKED || this == COMPILER;
        }
    }

    /** {@code pinned} are the globs of the types to leave alone. */
    public static Advice of(List<LaidOutType> subjects, OptionalLong count, List<String> pinned) {
        LaidOutType first = subjects.getFirst();
        if (!pinned.isEmpty() && new Selection(pinned, false).takes(first.names(), false)) {
            return unchanged(subjects, count, Search.PINNED);
        }
        List<LaidOutType> modelled =
                subjects.stream().flatMap(subject -> modelled(subject).stream()).toList();
        if (modelled.size() < subjects.size()
                || modelled.stream().map(Advice::fillers).distinct().count() > 1) {
            return unchanged(subjects, count, Search.COMPILER);
        }
        if (first instanceof LaidOutSwiftType swift && swift.isImported()) {
            return unchanged(subjects, count, Search.IMPORTED);
        }
        if (first.isUnion()) {
            return unchanged(subjects, count, Search.UNION);
        }
        if (modelled.stream().anyMatch(Advice::isPacked)) {
            return unchanged(subjects, count, Search.PACKED);
        }
        if (subjects.stream().anyMatch(Advice::hasRegisters)) {
            return unchanged(subjects, count, Search.REGISTERS);
        }
        int movable = modelled.getFirst().members().size() - (first.isOpenEnded() ? 1 : 0);
        OrderSearch.Result found =
                OrderSearch.best(modelled.stream().map(PieceOrder.Form::of).toList(), movable, precedenceIn(first));
        Search search = found.search();
        List<Integer> order = found.order().indexes();
        if (found.order().moved().isEmpty()) {
            return unchanged(subjects, count, search);
        }
        List<Saving> savings = IntStream.range(0, subjects.size())
                .mapToObj(i -> new Saving(subjects.get(i), modelled.get(i).reordered(order), count, List.of()))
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

    /** No source can put a property before an actor's own storage, and an object starts with its isa. */
    private static Precedence precedenceIn(LaidOutType type) {
        Precedence precedence = new Precedence();
        boolean isActor = type instanceof LaidOutSwiftType swift
                && swift.declaration().members().stream().anyMatch(SwiftDeclaration.Member::isActorStorage);
        boolean isRootClass = type instanceof LaidOutObjCClass objc
                && objc.layout().declaration().superclass() == null;
        if (isActor || isRootClass) {
            precedence.cutBefore(1);
        }
        return precedence;
    }

    /** Whether the model lacks the rules that laid the type out, even with the bit-fields that a binary leaves out. */
    public static boolean isBeyondTheModel(LaidOutType type) {
        return modelled(type).isEmpty();
    }

    private static Optional<LaidOutType> modelled(LaidOutType type) {
        return type.isBeyondTheModel() ? UnnamedBitFields.restoredIn(type) : Optional.of(type);
    }

    private static List<Boolean> fillers(LaidOutType type) {
        return type.members().stream().map(member -> member.field().isFiller()).toList();
    }

    private static boolean hasRegisters(LaidOutType type) {
        return type instanceof LaidOutRecord
                && type.members().stream().anyMatch(member -> MemberRoles.isRegister(member.field()));
    }

    /** No advice, for a type that turns out to be a device's registers. */
    public Advice asRegisters() {
        return unchanged(
                savings.stream().map(Saving::now).toList(), savings.getFirst().count(), Search.REGISTERS);
    }

    public LaidOutType subject() {
        return savings.getFirst().now();
    }

    public boolean savesBlock() {
        return savings.stream().anyMatch(saving -> saving.block() > 0);
    }

    /** A Swift struct that keeps its stride may still leave more tail padding to the types that hold it. */
    public boolean savesSize() {
        return savings.stream()
                .anyMatch(saving -> saving.size() > 0 || !saving.carried().isEmpty());
    }

    /** Whether it saves too little to be worth its moves: under a tenth of the size, and no block unless that takes few moves. */
    public boolean isMinor() {
        return savings.stream()
                .allMatch(saving -> saving.totalWithContainers().signum() == 0
                        && MINOR_SHARE * saving.size() < saving.now().size()
                        && (saving.blockWithContainers() == 0
                                || (moved.size() > MANY_MOVES
                                        && 2 * MINOR_SHARE * saving.size()
                                                < saving.now().size())));
    }

    /** With each saving carried into the types that hold this one, on its target. There is no advice if that harms one. */
    public Advice carriedBy(Function<Target, Containers> containers) {
        List<Saving> carried = savings.stream()
                .flatMap(saving -> containers.apply(saving.now().target()).carry(saving).stream())
                .toList();
        return carried.size() == savings.size()
                ? new Advice(carried, moved, search)
                : unchanged(
                        savings.stream().map(Saving::now).toList(),
                        savings.getFirst().count(),
                        subject() instanceof LaidOutSwiftType ? Search.HOLDER_GROWS : Search.SEPARATED);
    }

    /** The size that no order can go below: that of the members, rounded up to the alignment. */
    public static long lowerBound(LaidOutType subject) {
        return subject.isUnion()
                ? subject.size()
                : OrderProblem.of(modelled(subject).orElse(subject)).lowerBound();
    }

    private static Advice unchanged(List<LaidOutType> subjects, OptionalLong count, Search search) {
        return new Advice(
                subjects.stream()
                        .map(subject -> new Saving(subject, subject, count, List.of()))
                        .toList(),
                Set.of(),
                search);
    }

    /** A {@code #pragma pack} that lowers no alignment, as in most of Windows' headers, does not count. */
    private static boolean isPacked(LaidOutType type) {
        return type instanceof LaidOutRecord one
                && (one.record().attributes().packed()
                        || one.members().stream()
                                .anyMatch(member -> member.alignment().source() == Alignment.Source.PRAGMA_PACK));
    }
}
