package dev.truesize.layout.objc;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.Caveats;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class laid out for one target: as the compiler emits it, and after the runtime has slid it.
 *
 * @param ivars its own, in memory order, at the offsets that the compiler gives them
 * @param compiledBase where the superclass ended, for all that the compiler knew
 * @param compiledSize the end of the last ivar before sliding, not rounded
 * @param slide how far the runtime moves the ivars
 * @param unsizedAncestor the class whose unknown size leaves the run-time figures unknown; null if they are known
 */
public record ObjCClassLayout(
        ObjCClass declaration,
        @Nullable ObjCClassLayout superclass,
        List<Placed> ivars,
        long compiledBase,
        long compiledSize,
        long align,
        long slide,
        @Nullable String unsizedAncestor) {
    public ObjCClassLayout {
        ivars = List.copyOf(ivars);
    }

    /**
     * An ivar in its place.
     *
     * @param moved whether sorting by size changed its position among the synthesized ivars
     */
    public record Placed(Ivar ivar, FieldLayout compiled, boolean moved) {}

    public String name() {
        return declaration.name();
    }

    public boolean isSized() {
        return unsizedAncestor == null;
    }

    /** The class's own caveats, and the guess of the nearest inexact ancestor, on which its offsets depend. */
    public Caveats caveats() {
        for (ObjCClassLayout next = superclass; next != null; next = next.superclass) {
            Caveats inherited = next.declaration.caveats();
            if (!inherited.isExact()) {
                return declaration
                        .caveats()
                        .withGuesses(List.of("it inherits from " + next.name() + ", which is not exact: "
                                + inherited.inexactBecause()));
            }
        }
        return declaration.caveats();
    }

    /** The refusal of work that needs the run-time figures, when they are unknown. */
    public InputException unsized() {
        return unsized(declaration.location(), name(), String.valueOf(unsizedAncestor));
    }

    public static InputException unsized(Location location, String name, String ancestor) {
        return new InputException(
                location,
                "the offsets of %s depend on the size of %s; give it with --superclass-size %2$s=N"
                        .formatted(name, ancestor));
    }

    public boolean isExternal() {
        return declaration.storage() instanceof ObjCClass.External;
    }

    /** What the compiler emits as {@code instanceStart}. */
    public long compiledStart() {
        if (declaration.storage() instanceof ObjCClass.Compiled stored) {
            return stored.start();
        }
        return ivars.isEmpty() ? compiledSize : ivars.getFirst().compiled().byteOffset();
    }

    /** The end of the last ivar at run time, not rounded. Meaningful only if {@link #isSized}. */
    public long size() {
        return compiledSize + slide;
    }

    /** Where an ivar lies at run time; from the class's first own ivar if the size is unknown. */
    public FieldLayout atRunTime(Placed placed) {
        return placed.compiled().movedBy(bits(isSized() ? slide : -compiledStart()));
    }

    /** This class and its ancestors, root first. */
    public List<ObjCClassLayout> lineage() {
        List<ObjCClassLayout> lineage = new ArrayList<>();
        for (ObjCClassLayout next = this; next != null; next = next.superclass) {
            lineage.add(next);
        }
        return lineage.reversed();
    }
}
