package dev.truesize.compare;

import dev.truesize.model.Location;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a type is, beyond its size and its offsets.
 *
 * @param location that of the baseline, for a type that was stored
 * @param gaps why some part of the type cannot be compared
 */
public record Definition(Language language, Visibility visibility, Location location, Form form, List<String> gaps) {

    /** Whose conventions the names and the types follow. */
    public enum Language {
        /** With C++. */
        C,
        /** An Objective-C class. */
        OBJC,
        /** Rust, Go or any other that debug information describes. */
        OTHER,
        SWIFT
    }

    /** Who can depend on the type. */
    public enum Visibility {
        PUBLIC,
        /** It is defined in a source file of a project, or no export of a library reaches it. */
        PRIVATE,
        /** It is another header's, and is only there for the types that hold it. */
        HELD
    }

    /** What each kind of type has. */
    public sealed interface Form {}

    /**
     * A struct, a union or a class.
     *
     * @param inferredAlign whether debug information gave no alignment, so that packing may make the true one lower
     * @param bases the direct ones in order, or the superclass
     * @param virtuals the functions to which this class gives a slot of its vtable, by signature
     * @param fillers the unnamed bit-fields
     * @param nonTrivial whether it is what the C++ ABIs call non-trivial for the purposes of calls
     */
    public record Aggregate(
            long align,
            boolean inferredAlign,
            List<Base> bases,
            Map<String, Virtual> virtuals,
            List<Baseline.Member> fillers,
            boolean nonTrivial)
            implements Form {}

    /** An enum. The values of a Swift enum are the numbers of its cases, and its payloads are its members. */
    public record Enumeration(Map<String, BigInteger> enumerators) implements Form {}

    /**
     * A typedef.
     *
     * @param align the alignment that it asks for; 0 if it has that of its target
     */
    public record Typedef(Baseline.Declared target, long align) implements Form {}

    /** A base class, by its name without a keyword. */
    public record Base(String name, boolean virtual) {
        @Override
        public String toString() {
            return virtual ? "virtual " + name : name;
        }
    }

    /**
     * A virtual function.
     *
     * @param slot null for a destructor, whose place shows only in the slots of the others
     */
    public record Virtual(@Nullable Long slot, Baseline.Declared type) {}

    Definition withVisibility(Visibility other) {
        return new Definition(language, other, location, form, gaps);
    }
}
