package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/** Objective-C lets a pointer to one class hold an object of another. A message still arrives, but {@code ->} misreads the ivars. */
public sealed interface ObjectFact extends Fact {
    /** It is to any class what {@code sizeof} is to a struct. */
    String SIZE_FUNCTION = "class_getInstanceSize";

    /** Code reaches an ivar of this class through a pointer. {@code isShown} if the code around it shows the object's class. */
    record Opened(String type, String ivar, boolean isShown, Location location) implements ObjectFact {}

    /** A pointer to one of these classes is given an object whose class nothing shows. */
    record Unproven(List<String> types, Location location) implements ObjectFact {}

    /** A pointer gets an object, and nothing shows the pointer's class: by a key, or from a generic property or subscript. */
    record Hidden(Location location) implements ObjectFact {}

    /**
     * A method such as {@code init} may return an object that is not of its receiver's class.
     *
     * @param type the class that has the method
     * @param isOfType whether the object is at least of that class, so that only its subclasses are misled
     */
    record Substituted(String type, boolean isOfType, Location location) implements ObjectFact {}

    /** Code counts on {@code isKindOfClass:}, or its like, for the class of an object. */
    record Tested(Location location) implements ObjectFact {}

    /** The user's code answers such a test, and may say yes for a class that the object does not have. */
    record Answered(Location location) implements ObjectFact {}

    /** A method has parameters that are pointers and no objects. They lead to these records. */
    record TakesPointer(String selector, List<String> types) implements ObjectFact {}

    /** A selector is a value, and so may be sent with any objects. It is empty if it is made as the program runs. */
    record Selector(String name, Location location) implements ObjectFact {}
}
