package dev.truesize.model.declared;

import dev.truesize.model.Location;
import java.util.List;

/** Something that was asked for, and is not among the declarations. */
public sealed interface Unread {
    /** What reports call it. */
    String name();

    Location location();

    String reason();

    /** A type, with every name that it goes by, its own first. */
    record Type(List<String> names, Location location, String reason) implements Unread {
        public Type {
            names = List.copyOf(names);
        }

        @Override
        public String name() {
            return names.getFirst();
        }
    }

    /** A flag in a compilation database that could change a layout, and was not followed. */
    record Flag(String flag, Location location, String reason) implements Unread {
        @Override
        public String name() {
            return "the flag " + flag;
        }
    }

    /** Files in another language, which are counted and not named. */
    record Files(String name, Location location, String reason) implements Unread {}

    /** A whole file, whose types are unknown. */
    record File(Location location, String reason) implements Unread {
        @Override
        public String name() {
            return "the file";
        }
    }
}
