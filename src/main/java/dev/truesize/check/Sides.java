package dev.truesize.check;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.check.request.Scope;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import java.util.List;

/**
 * The C and the Java of one scope on one target.
 *
 * @param classes those of the scope that are meant for the target, with the members that are to be compared
 * @param foreign those that are meant for another system
 */
record Sides(Scope scope, Reading c, List<JavaClass> classes, List<JavaClass> foreign, LoadedBindings java) {
    Target target() {
        return c.target();
    }
}
