package dev.truesize.check;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.check.request.Scope;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import java.util.List;
import java.util.Map;

/**
 * The C and the Java of one scope on one target.
 *
 * @param classes those of the scope that are meant for the target, with the members that are to be compared
 * @param foreign those that are meant for another system
 * @param cNames C's name for each constant that C has, by the constant's source
 */
record Sides(
        Scope scope,
        Reading c,
        Toolchain toolchain,
        List<JavaClass> classes,
        List<JavaClass> foreign,
        Map<String, String> cNames,
        LoadedBindings java) {
    Target target() {
        return c.target();
    }
}
