package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/** The members that one C++ constructor initialises. Compilers warn unless the list has them in the order of the class. */
public sealed interface InitialiserList {
    Constructor constructor();

    /** Where each listed member is declared, as an offset in the file of its class. */
    List<Integer> members();

    /** A constructor of the class {@code type}, which is itself named at {@code place}. */
    record Constructor(Body.Key type, Body.Key place, Location location) {}

    /** A list whose text can be put in another order. It has a slot for each member. */
    record Movable(Constructor constructor, List<Integer> members, List<Slot> slots) implements InitialiserList {
        public Movable {
            members = List.copyOf(members);
            slots = List.copyOf(slots);
        }
    }

    /** A list that has to stay as it is, and its members in their order. {@code reason} says why, as a clause. */
    record Fixed(Constructor constructor, List<Integer> members, String reason) implements InitialiserList {
        public Fixed {
            members = List.copyOf(members);
        }
    }

    /** The offsets of one initialiser with the comments above it, and of the comment that ends its line, which may be empty. */
    record Slot(int start, int end, int remarkStart, int remarkEnd) {}
}
