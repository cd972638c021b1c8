package dev.truesize.layout;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the bases, hidden members and fields of one record in one list. */
final class Parts {
    private final List<Part> parts = new ArrayList<>();
    private final String prefix;
    private final Layouts layouts;
    private long freeBit;
    private @Nullable BaseLayout lastBase;

    private Parts(long startBit, String prefix, Layouts layouts) {
        this.freeBit = startBit;
        this.prefix = prefix;
        this.layouts = layouts;
    }

    /** A base is not {@code whole}: its virtual bases lie elsewhere, except for a virtual primary base. */
    static List<Part> in(RecordLayout layout, boolean whole, long startBit, String prefix, Layouts layouts) {
        Parts list = new Parts(startBit, prefix, layouts);
        Deque<Part> others = notFields(layout, whole, startBit / Byte.SIZE, layouts);
        for (FieldLayout declared : layout.fields()) {
            FieldLayout placed = startBit == 0 ? declared : declared.movedBy(startBit);
            while (!others.isEmpty() && others.getFirst().bitOffset() <= placed.bitOffset()) {
                list.addOther(others.removeFirst());
            }
            list.add(
                    new Part.Member(
                            placed, prefix, list.freeBit, layout.record().attributes(), list.lastBase, layouts),
                    !placed.takesNoRoom());
            list.lastBase = placed.takesNoRoom() ? list.lastBase : null;
        }
        others.forEach(list::addOther);
        return list.parts;
    }

    private static Deque<Part> notFields(RecordLayout layout, boolean whole, long start, Layouts layouts) {
        ClassLayout ofClass = layout.ofClass();
        if (ofClass.bases().isEmpty() && ofClass.hidden().isEmpty()) {
            return new ArrayDeque<>(0);
        }
        Stream<Part> hidden = ofClass.hidden(whole).stream().map(one -> new Part.Hidden(one.movedBy(start), 0));
        Stream<Part> bases = ofClass.bases().stream()
                .filter(base -> whole || !base.virtual() || base.rule() == BaseLayout.Rule.PRIMARY)
                .map(base -> new Part.Base(base.movedBy(start), "", 0, layouts));
        return Stream.concat(hidden, bases)
                .sorted(Comparator.comparingLong(Part::bitOffset))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private void addOther(Part part) {
        if (part instanceof Part.Base base) {
            add(new Part.Base(base.placed(), prefix, freeBit, layouts), base.bitSize() > 0);
            lastBase = base.bitSize() > 0 ? base.placed() : lastBase;
        } else {
            add(new Part.Hidden(((Part.Hidden) part).placed(), freeBit), true);
            lastBase = null;
        }
    }

    private void add(Part part, boolean takesRoom) {
        parts.add(part);
        freeBit = takesRoom ? Math.max(freeBit, part.bitOffset() + part.bitSize()) : freeBit;
    }
}
