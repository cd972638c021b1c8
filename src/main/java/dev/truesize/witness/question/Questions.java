package dev.truesize.witness.question;

import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import java.util.List;

/**
 * Everything that witnesses are asked about one target.
 *
 * @param classes for a program to define, each after its superclass
 * @param liveClasses for a runtime to build, each after its superclass
 * @param extraBytes what {@code class_createInstance} is to add to each object
 */
public record Questions(
        Target target,
        List<FileQuestions> files,
        Asked<ObjCClassQuestion> classes,
        Asked<LiveClass> liveClasses,
        long extraBytes) {
    public Questions {
        files = List.copyOf(files);
    }

    /** Questions of one form, and a sentence for each reason why some class cannot be put in that form. */
    public record Asked<T>(List<T> questions, List<String> leftOut) {}

    /** A class as {@code class_addIvar} builds it. */
    public record LiveClass(String name, String superclass, List<LiveIvar> ivars) {
        public String key() {
            return "live " + name;
        }
    }

    /** An ivar, with the size and alignment that the parser gives its type. */
    public record LiveIvar(String name, Shape shape) {}
}
