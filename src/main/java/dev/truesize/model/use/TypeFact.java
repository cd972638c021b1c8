package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/** What a definition says of its type. */
public sealed interface TypeFact extends Fact {
    /** Stands for the class of an Objective-C {@code id}. Every class derives from it. */
    String ANY_OBJECT = "id";

    /** The members of a record, or a block of ivars. */
    record Definition(String type, String name, Body.Key key, Location location, List<String> members, Kind kind)
            implements TypeFact {
        /** A class has one {@code @interface}, and may have more ivars elsewhere. */
        public enum Kind {
            RECORD,
            INTERFACE,
            MORE_IVARS
        }
    }

    /** {@code outer} has a member or a base of type {@code inner}, or else a pointer that leads to one. */
    record Containment(String outer, String inner, boolean byValue) implements TypeFact {}

    /** A pointer to {@code base} may point into a {@code derived}. */
    record Derivation(String derived, String base) implements TypeFact {}

    /** These records are in the type of the ivar or the method with this name, which the Objective-C runtime can describe and hand out. */
    record Encoded(String name, List<String> types) implements TypeFact {}

    /** One declaration of a member, or of a method's parameter or result. All with the same {@code place} have to agree on the shape. */
    record Passage(String place, String name, String shape, List<String> types, Location location)
            implements TypeFact {}

    /** A constructor of these types has {@code this} in this slot. */
    record Constructor(List<String> types, Slot self) implements TypeFact {}

    /** A word that is a sign of several threads. */
    record Threads(String word, Location location) implements TypeFact {}

    /** An object that holds these types is assigned. */
    record Assignment(List<String> types, Location location) implements TypeFact {}

    /** A sequence that only an assignment of its type, or of what holds that, could show. */
    record IfAssigned(Sequence sequence) implements TypeFact {}

    /** A member stays on the side of each of {@code others} that it is on now. With a doubt, that is only a precaution. */
    record Sequence(String type, String member, List<String> others, Use.Grade grade, String reason, Location location)
            implements TypeFact {}
}
