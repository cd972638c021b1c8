package dev.truesize.witness.question;

import dev.truesize.model.objc.Ivar;
import java.util.List;

/** A class for the harness to define, allocate and report on. */
public record ObjCClassQuestion(String name, String digest, Base base, List<Ivar> ivars) {
    public ObjCClassQuestion {
        ivars = List.copyOf(ivars);
    }

    /** What the class is built on. */
    public sealed interface Base {}

    /** Nothing: it is a root class. */
    public record Root() implements Base {}

    /** It is Apple's own NSObject, which the harness only declares. */
    public record Library() implements Base {}

    /** A superclass that the user's compiler saw whole. */
    public record Seen(String superclass) implements Base {}

    /** A superclass of which the user's compiler saw only this many bytes, so that the runtime has to slide. */
    public record PartlySeen(String superclass, String root, long bytes) implements Base {}
}
