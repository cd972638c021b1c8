package dev.truesize.model.objc;

import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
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
        ObjCClassContents contents,
        Location location,
        boolean listed,
        Caveats caveats) {

    /** One with no caveats. */
    public ObjCClass(
            String name,
            @Nullable String superclass,
            Storage storage,
            ObjCClassContents contents,
            Location location,
            boolean listed) {
        this(name, superclass, storage, contents, location, listed, Caveats.NONE);
    }

    /** What is known of a class's instance variables. */
    public sealed interface Storage {}

    /**
     * From source.
     *
     * @param ivars in the order that the source gives them
     * @param inherited the ivars of each ancestor, root first, that the compiler had seen when it laid this class out
     * @param pack the value of {@code -fpack-struct}, or {@link CType#NATURAL}; no pragma reaches an ivar
     */
    public record Declared(List<Ivar> ivars, List<List<Ivar>> inherited, long pack, Seen seen) implements Storage {
        public Declared {
            ivars = List.copyOf(ivars);
            inherited = List.copyOf(inherited);
        }
    }

    /**
     * From a compiled file.
     *
     * @param ivars in memory order, at their offsets before sliding
     * @param start where the compiler put the first of them
     * @param size where the last ends
     */
    public record Compiled(List<StoredIvar> ivars, long start, long size, boolean swift) implements Storage {
        public Compiled {
            ivars = List.copyOf(ivars);
        }
    }

    /** An ivar and its place, as a compiled file gives them. */
    public record StoredIvar(Field field, long bitOffset) {}

    /** A class whose size only the running program knows. */
    public enum External implements Storage {
        /** Its headers, and the files that use it, do not give its size. */
        FRAMEWORK,
        /** Swift's runtime lays it out, as the size of a member is private to another module. */
        SWIFT
    }

    /** How much of a class the source showed, from least to most. */
    public enum Seen {
        NAME,
        /** A framework's root class, which hides nothing. */
        ROOT_HEADER,
        /** The ivars that its interface declares, in a file that may be followed by the one that implements it. */
        DECLARATION,
        /** The interface in an included header, with the default synthesis. */
        INCLUDED_INTERFACE,
        /** The interface in the named file, with the default synthesis. */
        INTERFACE,
        IMPLEMENTATION
    }

    /** Every name that a user might call it by: a Swift class also goes without its module. */
    public List<String> names() {
        return name.contains(".") ? List.of(name, name.substring(name.lastIndexOf('.') + 1)) : List.of(name);
    }

    /** The value of {@code -fpack-struct}, or {@link CType#NATURAL}. */
    public long pack() {
        return storage instanceof Declared declared ? declared.pack() : CType.NATURAL;
    }

    public ObjCClass withStorage(Storage other) {
        return new ObjCClass(name, superclass, other, contents, location, listed, caveats);
    }

    public ObjCClass withListed(boolean isListed) {
        return new ObjCClass(name, superclass, storage, contents, location, isListed, caveats);
    }

    public ObjCClass withGuesses(Collection<String> guesses) {
        return new ObjCClass(name, superclass, storage, contents, location, listed, caveats.withGuesses(guesses));
    }

    /** Of two views of one class, the one that knows more. */
    public ObjCClass merge(ObjCClass other) {
        int order = knowledge().compareTo(other.knowledge());
        ObjCClass better =
                order < 0 || (order == 0 && (listed == other.listed ? other.location.compareTo(location) < 0 : !listed))
                        ? other
                        : this;
        return better.withListed(listed || other.listed);
    }

    /** Whether both are implementations, in different places. Equal copies in compiled files, as in an xcframework, do not clash. */
    public boolean clashesWith(ObjCClass other) {
        boolean isCopy = !(storage instanceof Declared)
                && storage.equals(other.storage)
                && Objects.equals(superclass, other.superclass);
        return isImplemented() && other.isImplemented() && !location.equals(other.location) && !isCopy;
    }

    public boolean isImplemented() {
        return knowledge() == Seen.IMPLEMENTATION;
    }

    public Seen knowledge() {
        return switch (storage) {
            case Declared declared -> declared.seen();
            case Compiled _ -> Seen.IMPLEMENTATION;
            case External external -> external == External.SWIFT ? Seen.IMPLEMENTATION : Seen.NAME;
        };
    }
}
