package dev.truesize.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An Objective-C class.
 *
 * @param superclass null for a root class
 * @param listed whether it was asked for, rather than being an ancestor of one that was
 */
public record ObjCClass(
        String name,
        @Nullable String superclass,
        Storage storage,
        ClassContents contents,
        Location location,
        boolean listed) {
    /** What is known of a class's instance variables. */
    public sealed interface Storage {}

    /**
     * From source.
     *
     * @param ivars in the order that the source gives them
     * @param inherited the ivars of each ancestor, root first, that the compiler had seen when it laid this class out
     * @param pack the value of {@code -fpack-struct}, or {@link CType#NATURAL}; no pragma reaches an ivar
     */
    public record Declared(List<Ivar> ivars, List<List<Ivar>> inherited, long pack, Basis basis) implements Storage {
        public Declared {
            ivars = List.copyOf(ivars);
            inherited = List.copyOf(inherited);
        }
    }

    /** A class of a framework, whose headers do not give its size. */
    public record External() implements Storage {}

    /** How much of a class the source showed, from least to most. */
    public enum Basis {
        NAME,
        /** A framework's root class, which hides nothing. */
        ROOT_HEADER,
        /** The interface in an included header, with the default synthesis. */
        INCLUDED_INTERFACE,
        /** The interface in the named file, with the default synthesis. */
        INTERFACE,
        IMPLEMENTATION
    }

    /** Of two views of one class, the one that knows more. */
    ObjCClass merge(ObjCClass other) {
        int order = knowledge().compareTo(other.knowledge());
        ObjCClass better = order < 0 || (order == 0 && !listed) ? other : this;
        return new ObjCClass(
                name, better.superclass, better.storage, better.contents, better.location, listed || other.listed);
    }

    /** Whether both are implementations, in different places. */
    boolean clashesWith(ObjCClass other) {
        return isImplemented() && other.isImplemented() && !location.equals(other.location);
    }

    public boolean isImplemented() {
        return knowledge() == Basis.IMPLEMENTATION;
    }

    private Basis knowledge() {
        return switch (storage) {
            case Declared declared -> declared.basis();
            case External _ -> Basis.NAME;
        };
    }
}
