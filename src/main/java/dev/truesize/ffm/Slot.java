package dev.truesize.ffm;

import static dev.truesize.model.Sizes.bytesFor;
import static java.util.stream.Collectors.joining;

import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One element of an FFM group: an ordinary member, or a run of bit-fields that share bytes. */
public record Slot(List<FieldLayout> members) {
    public Slot {
        members = List.copyOf(members);
    }

    /** A record's slots, in order. Unnamed bit-fields count as padding, and a member that shares an address has none. */
    public static List<Slot> of(RecordLayout layout) {
        List<Slot> slots = new ArrayList<>();
        List<FieldLayout> run = new ArrayList<>();
        for (FieldLayout placed : layout.fields()) {
            if (placed.field().isFiller() || placed.takesNoRoom()) {
                continue;
            }
            if (!run.isEmpty() && (layout.record().isUnion() || !sharesByte(run.getLast(), placed))) {
                slots.add(new Slot(run));
                run.clear();
            }
            run.add(placed);
        }
        if (!run.isEmpty()) {
            slots.add(new Slot(run));
        }
        return slots;
    }

    private static boolean sharesByte(FieldLayout earlier, FieldLayout later) {
        return earlier.field().isBitField()
                && later.field().isBitField()
                && later.byteOffset() < bytesFor(earlier.bitEnd());
    }

    public FieldLayout first() {
        return members.getFirst();
    }

    public boolean holdsBitFields() {
        return first().field().isBitField();
    }

    public long byteOffset() {
        return first().byteOffset();
    }

    public long byteSize() {
        return bytesFor(members.getLast().bitEnd()) - byteOffset();
    }

    /** The member's name, those of a run joined by {@code $}, or null for an anonymous member. */
    public @Nullable String name() {
        return members.size() == 1
                ? first().field().name()
                : members.stream().map(placed -> placed.field().label()).collect(joining("$"));
    }
}
