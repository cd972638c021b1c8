package dev.truesize.model.objc;

import dev.truesize.model.Field;
import java.util.Locale;

/**
 * An instance variable.
 *
 * @param extension which of the class's extensions declares it, counting from 0; 0 for any other origin
 */
public record Ivar(Field field, Origin origin, int extension) {
    /** Where an ivar is declared, in the order that the compiler lays them out. */
    public enum Origin {
        INTERFACE,
        EXTENSION,
        IMPLEMENTATION,
        SYNTHESIZED,
        /** A compiled file does not say. */
        UNKNOWN;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Ivar withField(Field other) {
        return new Ivar(other, origin, extension);
    }

    public static Ivar of(Field field, Origin origin) {
        return new Ivar(field, origin, 0);
    }
}
