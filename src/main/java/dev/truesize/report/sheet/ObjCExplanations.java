package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.alignUp;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.objc.ObjCClassLayouts;
import java.util.ArrayList;
import java.util.List;

/** Why an ivar lies where it does, and why a class has three sizes. */
final class ObjCExplanations {
    private ObjCExplanations() {}

    /** Adds what is particular to ivars to the {@code rule} that would place a struct's member. */
    static String ofIvar(ObjCClassLayout.Placed placed, ObjCClassLayout owner, String rule) {
        String order =
                switch (placed.ivar().origin()) {
                    case INTERFACE, UNKNOWN -> "";
                    case EXTENSION -> "Extensions follow the interface, the last one first. ";
                    case IMPLEMENTATION -> "The implementation's ivars follow the declared ones. ";
                    case SYNTHESIZED -> "Synthesized ivars come last, sorted by ascending size. ";
                };
        if (!owner.isSized()) {
            return order + "The runtime moves all of the class's ivars by one distance.";
        }
        return order
                + (owner.slide() == 0
                        ? rule
                        : "It was compiled at %s, and the runtime shifts it by %s."
                                .formatted(placed.compiled().byteOffset(), owner.slide()));
    }

    /** The way from the bytes used to the request. */
    static List<String> ofSizes(ObjCClassLayout layout, Prediction prediction) {
        ObjCClassLayouts classes = prediction.classes();
        int word = prediction.target().pointerSize();
        List<String> steps = new ArrayList<>();
        ObjCClassLayout parent = layout.superclass();
        if (parent != null && layout.slide() > 0) {
            steps.add(
                    "The compiler saw %s bytes of %s, which has %s at run time. The runtime shifts every ivar by %s, which keeps them aligned."
                            .formatted(layout.compiledBase(), parent.name(), parent.size(), layout.slide()));
        }
        steps.add("The last ivar ends at %s, which is where a subclass would start.".formatted(layout.size()));
        steps.add(
                "sizeof of a variable is that of a pointer, %s. A C struct with these members rounds %s up to its alignment, %s, giving %s."
                        .formatted(word, layout.size(), layout.align(), alignUp(layout.size(), layout.align())));
        steps.add("class_getInstanceSize rounds %s up to %s, giving %s."
                .formatted(
                        layout.size(),
                        classes.hasAppleRuntime()
                                ? "the word size, " + word
                                : "the class's alignment, " + layout.align(),
                        classes.instanceSize(layout)));
        long extra = classes.assumptions().extraBytes();
        String rounding = !classes.hasAppleRuntime()
                ? "GNU's runtime does not round"
                : classes.takesFastPath(classes.instanceSize(layout))
                        ? "On its fast path, for up to " + ObjCClassLayouts.FAST_PATH_LIMIT
                                + " bytes, the runtime rounds up to 16"
                        : "On its slow path the runtime only keeps a minimum of 16";
        steps.add((extra == 0 ? "" : "The " + extra + " extra bytes follow. ") + rounding + ", and asks calloc for "
                + classes.request(layout) + ".");
        return steps;
    }
}
