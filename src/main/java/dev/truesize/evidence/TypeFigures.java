package dev.truesize.evidence;

import dev.truesize.model.Range;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures of one type, in the order they were given. They lie in arrays, as a large header has half a million. */
final class TypeFigures {
    /** Up to so many figures are searched one by one. */
    private static final int FEW = 48;

    private static final int FIRST_ROOM = 12;

    private final String type;
    private @Nullable String[] members = new String[FIRST_ROOM];
    private Quantity[] quantities = new Quantity[FIRST_ROOM];
    private long[] least = new long[FIRST_ROOM];
    private long[] greatest = new long[FIRST_ROOM];
    private int count;
    private @Nullable Map<Figure, Integer> index;

    TypeFigures(String type) {
        this.type = type;
    }

    int count() {
        return count;
    }

    Figure figure(int at) {
        return new Figure(type, members[at], quantities[at]);
    }

    Range value(int at) {
        return new Range(least[at], greatest[at]);
    }

    /** Replaces any earlier value. */
    void put(@Nullable String member, Quantity quantity, long min, long max) {
        int known = find(member, quantity);
        int at = known >= 0 ? known : add(member, quantity);
        least[at] = min;
        greatest[at] = max;
    }

    /** Negative if there is no such figure. */
    int find(@Nullable String member, Quantity quantity) {
        if (index != null) {
            return index.getOrDefault(new Figure(type, member, quantity), -1);
        }
        int at = count - 1;
        while (at >= 0 && !isAt(at, member, quantity)) {
            at--;
        }
        return at;
    }

    /** The index in {@code other} of the figure at {@code at}, which is mostly the same index. Negative if it is missing. */
    int twinIn(TypeFigures other, int at) {
        return at < other.count && other.isAt(at, members[at], quantities[at])
                ? at
                : other.find(members[at], quantities[at]);
    }

    boolean admits(int at, TypeFigures measured, int twin) {
        return least[at] <= measured.least[twin] && measured.least[twin] <= greatest[at];
    }

    private boolean isAt(int at, @Nullable String member, Quantity quantity) {
        return quantities[at] == quantity && Objects.equals(members[at], member);
    }

    private int add(@Nullable String member, Quantity quantity) {
        if (count == members.length) {
            members = Arrays.copyOf(members, 2 * count);
            quantities = Arrays.copyOf(quantities, 2 * count);
            least = Arrays.copyOf(least, 2 * count);
            greatest = Arrays.copyOf(greatest, 2 * count);
        }
        members[count] = member;
        quantities[count++] = quantity;
        if (count > FEW) {
            index = index == null ? new HashMap<>() : index;
            for (int at = index.size(); at < count; at++) {
                index.put(figure(at), at);
            }
        }
        return count - 1;
    }
}
