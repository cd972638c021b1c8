package dev.truesize.evidence;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that came into a run, and has to leave it as compared or as not compared.
 *
 * @param name what the user calls it
 * @param place tells it from others of its name, such as a file and line; empty if there is no need
 * @param part which figures of a type this stands for; null for any other item
 */
public record Item(
        Kind kind, String name, String place, @Nullable Part part) {
    public Item(Kind kind, String name, String place) {
        this(kind, name, place, null);
    }

    /** Some of a type's figures, such as "the block". */
    public record Part(String figures, Item type) {}

    /** What can come into a run. */
    public enum Kind {
        TYPE,
        /** Some figures of a type whose others may have been compared. */
        FIGURES,
        FILE,
        FLAG,
        TARGET,
        /** A kind of evidence, a compiler, an allocator or a recording. */
        EVIDENCE,
        /** A Java layout. */
        LAYOUT,
        CONSTANT,
        FUNCTION,
        /** A Java class that was not loaded. */
        CLASS,
        BUDGET;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Item of(Kind kind, String name) {
        return new Item(kind, name, "");
    }

    public static Item type(String name, Location location) {
        return new Item(Kind.TYPE, name, location.toString());
    }

    public static Item partOf(String figures, String type, Location location) {
        return new Item(
                Kind.FIGURES, figures + " of " + type, location.toString(), new Part(figures, type(type, location)));
    }

    /** What a type that is not exact would be without the guess. */
    public static Item trueFiguresOf(String type, Location location) {
        return partOf("the true figures", type, location);
    }

    public static Item of(Unread unread) {
        return switch (unread) {
            case Unread.Type type -> type(type.name(), type.location());
            case Unread.Files files ->
                new Item(Kind.FILE, files.name(), files.location().toString());
            case Unread.Flag flag -> of(Kind.FLAG, flag.name());
            case Unread.File file -> of(Kind.FILE, file.location().file());
        };
    }

    /** The type that these figures belong to, or else this item. */
    public Item whole() {
        return part == null ? this : part.type();
    }

    @Override
    public String toString() {
        return place.isEmpty() ? name : name + " (" + place + ")";
    }
}
