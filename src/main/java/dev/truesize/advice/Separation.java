package dev.truesize.advice;

import static dev.truesize.model.Sizes.bits;
import static dev.truesize.target.Target.COMMON_CACHE_LINE;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a type keeps apart on purpose. Alignment to a cache line and long padding are barriers, which divide the members
 * into sections: no member leaves its section, and no two of different sections come nearer to sharing a line. A
 * zero-width bit-field lets threads write the bit-fields on its two sides at once, so those keep their sides. Those on the
 * two sides of a lock or an atomic do too.
 */
public final class Separation {
    /** Shorter padding only fills a hole, unless it reaches into the next line. */
    private static final int LONG_PADDING = COMMON_CACHE_LINE / 2;

    private final LaidOutType type;
    private final List<FieldLayout> members;
    private final List<Barrier> barriers;

    /** Whether a base class has padding, which then stands before the first member. */
    private final boolean hasPaddedBase;

    private enum Barrier {
        NONE,
        /** The member starts a cache line. */
        ALIGNED,
        PADDING,
        /** The member is a record with padding of its own. */
        PADDED
    }

    /**
     * A member that holds data, before and after a change.
     *
     * @param alignedSection how many aligned members there are up to this one
     */
    private record Shift(int section, int alignedSection, FieldLayout before, FieldLayout after) {}

    public Separation(LaidOutType type) {
        this.type = type;
        this.members = type.members();
        this.barriers = type.isUnion()
                ? Collections.nCopies(members.size(), Barrier.NONE)
                : barriersAmong(members, Collections.newSetFromMap(new IdentityHashMap<>()));
        this.hasPaddedBase = type instanceof LaidOutRecord one
                && one.record().asClass().bases().stream()
                        .anyMatch(base -> barriersAmong(
                                        type.layouts().of(base.type()).fields(),
                                        Collections.newSetFromMap(new IdentityHashMap<>()))
                                .contains(Barrier.PADDING));
    }

    /** Whether every order is allowed. */
    boolean isEmpty() {
        return !hasBarriers()
                && inWholeLines(type).isEmpty()
                && IntStream.range(0, members.size()).noneMatch(this::dividesBitFields);
    }

    private boolean dividesBitFields(int position) {
        FieldLayout member = members.get(position);
        return isZeroWidth(member)
                || (synchronises(member)
                        && hasBitField(members.subList(0, position))
                        && hasBitField(members.subList(position, members.size())));
    }

    private static boolean hasBitField(List<FieldLayout> some) {
        return some.stream().anyMatch(member -> member.field().isBitField());
    }

    private boolean hasBarriers() {
        return hasPaddedBase
                || spreadsSynchronisation()
                || barriers.stream().anyMatch(barrier -> barrier != Barrier.NONE);
    }

    /** In a type that starts a line, each atomic or lock is on a line that its author could count on. */
    private boolean spreadsSynchronisation() {
        return startsLine(type)
                && members.stream().filter(Separation::synchronises).count() > 1;
    }

    private static boolean startsLine(LaidOutType owner) {
        return owner instanceof LaidOutRecord record && record.align() >= COMMON_CACHE_LINE;
    }

    private static boolean synchronises(FieldLayout member) {
        return MemberRoles.synchronises(member.field().type());
    }

    /** Keeps each piece in its section. A piece is given by the positions of its members. */
    void constrain(List<List<Integer>> pieces, Precedence precedence) {
        List<Integer> bitFields = new ArrayList<>();
        int divider = -1;
        for (int piece = 0; piece < pieces.size(); piece++) {
            for (int member : pieces.get(piece)) {
                if (barriers.get(member) != Barrier.NONE) {
                    precedence.cutBefore(piece);
                    precedence.cutBefore(piece + 1);
                }
                if (members.get(member).field().isBitField() && divider >= 0) {
                    precedence.keep(divider, piece);
                }
                if (dividesBitFields(member)) {
                    for (int earlier : bitFields) {
                        precedence.keep(earlier, piece);
                    }
                    divider = piece;
                } else if (members.get(member).field().isBitField()) {
                    bitFields.add(piece);
                }
            }
        }
    }

    /** Whether all stays apart in {@code changed}, which has the same members in another order or of other sizes. */
    public boolean survivesIn(LaidOutType changed) {
        if (!inWholeLines(changed).containsAll(inWholeLines(type))) {
            return false;
        }
        if (!hasBarriers() || members.isEmpty()) {
            return true;
        }
        List<Shift> shifts = shiftsTo(changed);
        return IntStream.of(COMMON_CACHE_LINE, type.target().cacheLineSize())
                .allMatch(line -> staysApart(shifts, bits(line)) && keepsElementsApart(changed, line));
    }

    /** In a type that starts a line, these members, or each of their elements, fill lines of their own. */
    private static List<String> inWholeLines(LaidOutType owner) {
        return owner.members().stream()
                .filter(_ -> startsLine(owner))
                .filter(member -> member.byteOffset() % COMMON_CACHE_LINE == 0)
                .map(FieldLayout::field)
                .filter(field -> field.type().innermost() instanceof RecordType element
                        && owner.layouts().shapeOf(element).size() % COMMON_CACHE_LINE == 0)
                .map(Field::label)
                .toList();
    }

    /** Padding at the end keeps the type from the next element of an array, which rests on the size. */
    private boolean keepsElementsApart(LaidOutType changed, long line) {
        return barriers.getLast() == Barrier.NONE
                || barriers.getLast() == Barrier.ALIGNED
                || (type.size() - changed.size()) % line == 0;
    }

    private List<Shift> shiftsTo(LaidOutType changed) {
        Map<String, FieldLayout> after = new HashMap<>();
        changed.members().forEach(member -> after.put(MemberRoles.nameOf(member.field()), member));
        List<Shift> shifts = new ArrayList<>();
        if (members.getFirst().bitOffset() > 0) {
            shifts.add(new Shift(0, 0, inheritedPart(type), inheritedPart(changed)));
        }
        int section = hasPaddedBase ? 1 : 0;
        int alignedSection = 0;
        for (int i = 0; i < members.size(); i++) {
            Barrier barrier = barriers.get(i);
            section += barrier != Barrier.NONE || (i > 0 && barriers.get(i - 1) == Barrier.PADDED) ? 1 : 0;
            alignedSection += barrier == Barrier.ALIGNED ? 1 : 0;
            FieldLayout member = members.get(i);
            FieldLayout moved = after.get(MemberRoles.nameOf(member.field()));
            if (moved != null
                    && member.bitSize() > 0
                    && barrier != Barrier.PADDING
                    && !member.field().isFiller()) {
                shifts.add(new Shift(section, alignedSection, member, moved));
            }
        }
        shifts.sort(Comparator.comparingLong(shift -> shift.after().bitOffset()));
        return shifts;
    }

    /** All that lies before the first member, as if it were one. */
    private static FieldLayout inheritedPart(LaidOutType owner) {
        FieldLayout first = owner.members().getFirst();
        return new FieldLayout(first.field(), 0, first.bitOffset(), first.alignment(), first.placement());
    }

    /** An object can start anywhere in a line, so across padding the distance counts as well as the lines. */
    private boolean staysApart(List<Shift> shifts, long lineBits) {
        for (int i = 0; i < shifts.size(); i++) {
            Shift one = shifts.get(i);
            for (Shift other : shifts.subList(i + 1, shifts.size())) {
                long gap = other.after().bitOffset() - one.after().bitEnd();
                if (gap >= lineBits) {
                    break;
                }
                boolean joins = shareLine(one.after(), other.after(), lineBits)
                        && !shareLine(one.before(), other.before(), lineBits);
                boolean nears = one.alignedSection() == other.alignedSection()
                        && gap < other.before().bitOffset() - one.before().bitEnd();
                boolean contend = startsLine(type) && synchronises(one.before()) && synchronises(other.before());
                if (one.section() != other.section() ? joins || nears : joins && contend) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean shareLine(FieldLayout one, FieldLayout other, long lineBits) {
        return (Math.min(one.bitEnd(), other.bitEnd()) - 1) / lineBits
                >= Math.max(one.bitOffset(), other.bitOffset()) / lineBits;
    }

    /** {@code unpadded} are the records that are already known to have no padding. */
    private List<Barrier> barriersAmong(List<FieldLayout> fields, Set<RecordType> unpadded) {
        List<Barrier> found = new ArrayList<>();
        while (found.size() < fields.size()) {
            int first = found.size();
            int end = first;
            while (end < fields.size() && MemberRoles.isPadding(fields.get(end).field())) {
                end++;
            }
            if (end > first && isLong(fields.get(first), fields.get(end - 1))) {
                found.addAll(Collections.nCopies(end - first, Barrier.PADDING));
            } else {
                IntStream.range(first, Math.max(end, first + 1))
                        .forEach(index -> found.add(barrierAt(index, fields, unpadded)));
            }
        }
        return found;
    }

    private Barrier barrierAt(int index, List<FieldLayout> fields, Set<RecordType> unpadded) {
        FieldLayout member = fields.get(index);
        CType inner = member.field().type().innermost();
        if (member.alignment().bytes() >= COMMON_CACHE_LINE && !(inner instanceof CType.Vector)) {
            return Barrier.ALIGNED;
        }
        if (inner instanceof RecordType record && isPadded(record, unpadded)) {
            return Barrier.PADDED;
        }
        // Whatever its name, a long array between nearby atomics or locks keeps them apart.
        return isLongArray(member)
                        && holdsSynchronisation(
                                withinALine(member, fields.subList(0, index).reversed()))
                        && holdsSynchronisation(withinALine(member, fields.subList(index + 1, fields.size())))
                ? Barrier.PADDED
                : Barrier.NONE;
    }

    /**
     * Whether a record's padding is there for the cache: it has atomics or locks, or fills whole lines. Names that are
     * reserved for the system, as in {@code sockaddr_storage}, pad for an ABI.
     */
    private boolean isPadded(RecordType record, Set<RecordType> unpadded) {
        if (unpadded.contains(record)) {
            return false;
        }
        RecordLayout layout = type.layouts().of(record);
        List<FieldLayout> fields = layout.fields();
        List<Barrier> inside = barriersAmong(fields, unpadded);
        int padding = inside.indexOf(Barrier.PADDING);
        boolean isFilledUp = layout.size() % COMMON_CACHE_LINE == 0
                && fields.stream().anyMatch(Separation::isLongArray)
                && holdsSynchronisation(fields);
        boolean isPadded = inside.contains(Barrier.PADDED)
                || isFilledUp
                || (padding >= 0
                        && (holdsSynchronisation(fields)
                                || (layout.size() % COMMON_CACHE_LINE == 0
                                        && !fields.get(padding).field().label().startsWith("__"))));
        if (!isPadded) {
            unpadded.add(record);
        }
        return isPadded;
    }

    private static boolean isLongArray(FieldLayout member) {
        return MemberRoles.isOnlyBytes(member.field().type().innermost()) && member.byteSize() >= LONG_PADDING;
    }

    /** {@code others} lie on one side of the member, the nearest first. */
    private static List<FieldLayout> withinALine(FieldLayout member, List<FieldLayout> others) {
        return others.stream()
                .takeWhile(other -> Math.max(other.bitOffset() - member.bitEnd(), member.bitOffset() - other.bitEnd())
                        < bits(COMMON_CACHE_LINE))
                .toList();
    }

    private static boolean holdsSynchronisation(List<FieldLayout> fields) {
        return fields.stream().anyMatch(Separation::synchronises);
    }

    private static boolean isLong(FieldLayout first, FieldLayout last) {
        long length = last.bitEnd() - first.bitOffset();
        boolean reachesNextLine =
                (first.bitOffset() - 1) / bits(COMMON_CACHE_LINE) != last.bitEnd() / bits(COMMON_CACHE_LINE);
        return length >= bits(LONG_PADDING)
                || (length >= Long.SIZE
                        && reachesNextLine
                        && last.field().type().unaliased() instanceof CType.ArrayOf);
    }

    private static boolean isZeroWidth(FieldLayout member) {
        Field field = member.field();
        return field.isBitField() && field.bitWidth().getAsInt() == 0;
    }
}
