package dev.truesize.check.struct;

import dev.truesize.ffm.JavaLayout;
import java.util.ArrayList;
import java.util.List;

/** A value, or an array of values, at any depth of a Java layout or a C type. {@code size} is that of one. */
public record Leaf(long offset, long size, long count, Kind kind) {
    /** The registers that a value travels in. */
    public enum Kind {
        /** Pointers too. */
        INTEGER,
        FLOATING,
        /** A type that Java lacks, such as {@code _Float16} or a vector. */
        OTHER
    }

    public long end() {
        return offset + size * count;
    }

    public static List<Leaf> of(JavaLayout java) {
        List<Leaf> leaves = new ArrayList<>();
        add(java, 0, leaves);
        return leaves;
    }

    public static List<Leaf> of(CPart c) {
        return (c.isLeaf() ? List.of(c) : c.within(0, c.size()))
                .stream()
                        .filter(part -> part.isLeaf() && part.size() > 0)
                        .map(part -> new Leaf(part.offset(), part.element().size(), part.elementCount(), kindOf(part)))
                        .toList();
    }

    private static void add(JavaLayout java, long offset, List<Leaf> leaves) {
        JavaLayout element = java.element();
        if (element.isGroup()) {
            for (long i = 0;
                    i < Math.min(java.elementCount(), CPart.MAX_ELEMENTS) && leaves.size() < CPart.MAX_PARTS;
                    i++) {
                element.placedAt(offset + i * element.size())
                        .forEach(member -> add(member.layout(), member.offset(), leaves));
            }
        } else if (element.holdsValue() && java.size() > 0) {
            leaves.add(new Leaf(offset, element.size(), java.elementCount(), kindOf(element)));
        }
    }

    public static Kind kindOf(JavaLayout value) {
        return value.kind() == JavaLayout.Kind.FLOATING ? Kind.FLOATING : Kind.INTEGER;
    }

    private static Kind kindOf(CPart part) {
        if (part.kind() == null || part.isOnlyStoredAlike()) {
            return Kind.OTHER;
        }
        return part.kind() == JavaLayout.Kind.FLOATING ? Kind.FLOATING : Kind.INTEGER;
    }
}
