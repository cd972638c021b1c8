package dev.truesize.model.swift;

import java.util.List;
import java.util.Locale;

/**
 * The name of a Swift struct, enum, class or protocol.
 *
 * @param path the names of the enclosing types, and then its own
 * @param namesake tells apart private and local types of one name; 0 for the first, and for any other type
 */
public record SwiftName(Kind kind, String module, List<String> path, int namesake) {
    /** The module of all that is imported from C and Objective-C. */
    public static final String IMPORTED = "__C";

    public static final String STANDARD_LIBRARY = "Swift";

    /** Stands for a superclass that only the running program can name. */
    public static final SwiftName UNNAMED_CLASS = new SwiftName(Kind.CLASS, IMPORTED, List.of("(unnamed class)"), 0);

    public SwiftName {
        path = List.copyOf(path);
    }

    /** The keyword that declares a type. */
    public enum Kind {
        STRUCT,
        ENUM,
        CLASS,
        PROTOCOL;

        public String keyword() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** From {@code Module.Outer.Name}. */
    public static SwiftName of(Kind kind, String qualified) {
        List<String> parts = List.of(qualified.split("\\."));
        return new SwiftName(kind, parts.getFirst(), parts.subList(1, parts.size()), 0);
    }

    /** {@code Module.Outer.Name}. */
    public String qualified() {
        return module + "." + inModule();
    }

    /** {@code Outer.Name}. */
    public String inModule() {
        return String.join(".", path);
    }

    /** The qualified name, and the shorter ones that Swift's source may use. */
    public List<String> spellings() {
        return List.of(qualified(), inModule(), path.getLast());
    }

    /** What the Objective-C runtime calls a class, unless an attribute gives it another name. */
    public String runtimeName() {
        return isImported() ? inModule() : qualified();
    }

    public SwiftName withKind(Kind other) {
        return new SwiftName(other, module, path, namesake);
    }

    public boolean isImported() {
        return module.equals(IMPORTED);
    }
}
