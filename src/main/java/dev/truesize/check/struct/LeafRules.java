package dev.truesize.check.struct;

import dev.truesize.check.finding.Finding;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.report.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Judges a Java value, or an array of values, against the C that lies at its place. */
final class LeafRules {
    private final CPart whole;
    private final boolean isJna;
    private final Set<String> covered = new HashSet<>();
    private boolean reachedOpenEnd;

    record Fault(@Nullable CPart part, Finding.Grade grade, String message) {}

    /** JNA has many classes of integers and of handles, which its users mix freely where the size is the same. */
    LeafRules(CPart whole, boolean isJna) {
        this.isJna = isJna;
        this.whole = whole;
    }

    /** Whether Java gave a length to an array that C leaves open. */
    boolean reachedOpenEnd() {
        return reachedOpenEnd;
    }

    void cover(CPart part) {
        covered.add(part.path());
        reachedOpenEnd |= part.isOpenEnded();
    }

    @Nullable
    Fault byName(JavaLayout java, long offset, CPart part) {
        cover(part);
        if (!part.bitField()) {
            return against(java, part);
        }
        if (part.offset() < offset || part.end() > offset + java.size()) {
            return new Fault(
                    part,
                    Finding.Grade.MISPLACED,
                    "Java has it at %s, and C has the bit-field in bytes %s to %s"
                            .formatted(offset, part.offset(), part.end() - 1));
        }
        return byOffset(java, offset);
    }

    @Nullable
    Fault byOffset(JavaLayout java, long offset) {
        long end = offset + java.size();
        List<CPart> parts = whole.within(offset, Math.max(end, offset + 1));
        List<CPart> leaves = parts.stream()
                .filter(part -> part.isLeaf()
                        && (part.size() > 0
                                || (part.isOpenEnded() && (part.offset() == offset || offset >= whole.size()))))
                .toList();
        if (leaves.isEmpty() || java.size() == 0) {
            return java.size() == 0 ? null : inPadding(java, offset);
        }
        List<CPart> starting = leaves.stream()
                .filter(part -> part.offset() == offset && !part.bitField())
                .toList();
        // In a union, any one of the alternatives will do.
        Optional<CPart> fitting = starting.stream()
                .filter(part -> against(java, part) == null)
                .findFirst()
                .or(() -> leaves.stream()
                        .filter(part -> isElementOf(java, offset, part))
                        .findFirst());
        leaves.forEach(this::cover);
        if (fitting.isPresent()
                || isRunOfBitFields(java, offset, leaves)
                || holdsBitFields(java, offset, leaves)
                || spansWholeMembers(java, offset, leaves, starting)) {
            return java.element().reversed() ? wrongOrder(leaves.getFirst()) : null;
        }
        Optional<CPart> reserve = leaves.stream()
                .filter(part -> isInsideReserve(java, offset, part))
                .findFirst();
        if (reserve.isPresent()) {
            return isBytes(java) || isElementOf(java.element(), offset, reserve.get())
                    ? null
                    : new Fault(
                            reserve.get(),
                            Finding.Grade.DIFFERS,
                            "Java has %s inside C's %s, which is right only if that is spare room"
                                    .formatted(java.typeName(), reserve.get().describe()));
        }
        if (!starting.isEmpty()) {
            return against(java, starting.getFirst());
        }
        CPart there = leaves.getFirst();
        return new Fault(
                there,
                Finding.Grade.MISPLACED,
                "Java has %s at %s, where no C member starts; C has %s at %s"
                        .formatted(java.typeName(), offset, there.describe(), there.offset()));
    }

    private @Nullable Fault against(JavaLayout java, CPart part) {
        JavaLayout element = java.element();
        JavaLayout.Kind kind = part.kind();
        boolean isArray = java.kind() == JavaLayout.Kind.SEQUENCE;
        String both = "Java has %s, and C has %s".formatted(java.typeName(), part.describe());
        Fault width = new Fault(
                part,
                Finding.Grade.WRONG_WIDTH,
                java.size() == part.size()
                        ? "%s: elements of %s against %s"
                                .formatted(
                                        both,
                                        Words.count(element.size(), "byte"),
                                        part.element().size())
                        : "%s: %s against %s".formatted(both, Words.count(java.size(), "byte"), part.size()));
        if (kind == null || (isBytes(java) && kind == JavaLayout.Kind.INTEGER)) {
            boolean pointsAtIt = element.kind() == JavaLayout.Kind.POINTER
                    && !isArray
                    && part.within(part.offset(), part.end()).stream()
                            .noneMatch(inner -> inner.kind() == JavaLayout.Kind.POINTER);
            if (pointsAtIt) {
                return new Fault(part, Finding.Grade.WRONG_KIND, both + ", which is inline");
            }
            if (java.size() != part.size() && !part.isOpenEnded()) {
                return width;
            }
            return part.isLeaf() || isBytes(java) ? null : overRecord(java, part, both);
        }
        if (!isKindOf(element, part)) {
            boolean works = isJna
                    && java.size() == part.size()
                    && element.size() == part.element().size()
                    && kind != JavaLayout.Kind.FLOATING
                    && element.kind() != JavaLayout.Kind.FLOATING;
            return new Fault(
                    part,
                    works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_KIND,
                    "%s: %s against %s"
                            .formatted(
                                    both,
                                    element.kind().name().toLowerCase(Locale.ROOT),
                                    kind.name().toLowerCase(Locale.ROOT)));
        }
        if (element.size() != part.element().size()
                || (java.elementCount() != part.elementCount() && !part.isOpenEnded())) {
            return width;
        }
        List<Long> rows = java.dimensions();
        if (rows.size() > 1
                && rows.size() == part.dimensions().size()
                && !part.isOpenEnded()
                && !rows.equals(part.dimensions())) {
            return new Fault(part, Finding.Grade.WRONG_WIDTH, both + ": the rows differ in length");
        }
        if (part.element().overflowsJavaChar(element)) {
            return new Fault(part, Finding.Grade.DIFFERS, both + ": a char keeps only half of its bits");
        }
        return element.reversed() ? wrongOrder(part) : null;
    }

    /** Values in place of a record should follow its members. Integers that do not may be meant as plain storage. */
    private @Nullable Fault overRecord(JavaLayout java, CPart record, String both) {
        JavaLayout element = java.element();
        if (LongStream.range(0, Math.min(java.elementCount(), CPart.MAX_ELEMENTS))
                .allMatch(i -> byOffset(element, record.offset() + i * element.size()) == null)) {
            return null;
        }
        return element.kind() == JavaLayout.Kind.INTEGER
                ? new Fault(record, Finding.Grade.NOT_CHECKED, both + ": the size is right, but not the members")
                : new Fault(record, Finding.Grade.WRONG_KIND, both + ", whose members are of other types");
    }

    /** A value in a hole is padding by another name, unless it looks like the member before the hole, shifted. */
    private @Nullable Fault inPadding(JavaLayout java, long offset) {
        if (offset + java.size() > whole.size()) {
            // What lies wholly past the end is one fault with the size.
            return isBytes(java) || offset >= whole.size()
                    ? null
                    : new Fault(
                            null,
                            Finding.Grade.MISPLACED,
                            "Java has %s at %s, and C ends at %s".formatted(java.typeName(), offset, whole.size()));
        }
        return whole.within(0, whole.size()).stream()
                .filter(part -> part.isLeaf() && !part.bitField() && part.end() <= offset)
                .max(Comparator.comparingLong(CPart::end))
                .filter(before -> !covered.contains(before.path()) && before.size() == java.size())
                .map(before -> new Fault(
                        before,
                        Finding.Grade.MISPLACED,
                        "Java has %s at %s, which is padding in C; C has %s at %s"
                                .formatted(java.typeName(), offset, before.describe(), before.offset())))
                .orElse(
                        java.name() == null || java.name().startsWith("_") || Names.isSpare(java.name())
                                ? null
                                : new Fault(
                                        null,
                                        Finding.Grade.UNKNOWN_MEMBER,
                                        "C has no such member, and only padding at " + offset));
    }

    /** Java has no address of 4 bytes, so there an {@code int} has to carry a pointer. */
    private static boolean isKindOf(JavaLayout element, CPart part) {
        return element.kind() == part.kind()
                || (element.kind() == JavaLayout.Kind.POINTER && part.holdsPointerAsInteger())
                || (part.kind() == JavaLayout.Kind.POINTER
                        && element.kind() == JavaLayout.Kind.INTEGER
                        && part.element().size() == Integer.BYTES
                        && element.size() == Integer.BYTES);
    }

    /**
     * A newer or an undocumented member may lie where the header has only spare room. Only a name says that an array of
     * integers or pointers is spare, so a member of another type there still gets a warning.
     */
    static boolean isInsideReserve(JavaLayout java, long offset, CPart part) {
        return part.isArray()
                && part.isLeaf()
                && part.kind() != JavaLayout.Kind.FLOATING
                && Names.isSpare(part.name())
                && part.offset() <= offset
                && offset + java.size() <= part.end();
    }

    /** A single value may be one element of an array, or a piece of a type that Java lacks. */
    private static boolean isElementOf(JavaLayout java, long offset, CPart part) {
        boolean inside = offset >= part.offset() && (offset + java.size() <= part.end() || part.isOpenEnded());
        return inside
                && java.kind() != JavaLayout.Kind.SEQUENCE
                && !part.bitField()
                && (part.kind() == null
                        || (part.isArray()
                                && isKindOf(java, part)
                                && java.size() == part.element().size()
                                && (offset - part.offset()) % java.size() == 0));
    }

    /** Bytes that start and end with bit-fields, whatever else a union lays over them. */
    private static boolean isRunOfBitFields(JavaLayout java, long offset, List<CPart> leaves) {
        return isBytes(java)
                && leaves.stream().anyMatch(part -> part.bitField() && part.offset() == offset)
                && leaves.stream().anyMatch(part -> part.bitField() && part.end() == offset + java.size());
    }

    /** In a union other members overlap the bit-fields too; in a struct they would have to start elsewhere. */
    private static boolean holdsBitFields(JavaLayout java, long offset, List<CPart> leaves) {
        List<CPart> bitFields = leaves.stream().filter(CPart::bitField).toList();
        return java.element().kind() == JavaLayout.Kind.INTEGER
                && !bitFields.isEmpty()
                && leaves.stream()
                        .allMatch(part -> part.bitField()
                                || bitFields.stream()
                                        .anyMatch(bits -> bits.offset() < part.end() && part.offset() < bits.end()))
                && (bitFields.stream().anyMatch(bits -> bits.offset() >= offset && bits.end() <= offset + java.size())
                        || java.size() == 1);
    }

    /** An array may stand for several members of its element's type, and bytes for any. */
    private static boolean spansWholeMembers(JavaLayout java, long offset, List<CPart> leaves, List<CPart> starting) {
        JavaLayout element = java.element();
        boolean cutsNone =
                leaves.stream().allMatch(part -> part.offset() >= offset && part.end() <= offset + java.size());
        if (java.kind() != JavaLayout.Kind.SEQUENCE
                || !cutsNone
                || starting.stream()
                        .anyMatch(part -> part.isArray() && part.element().size() == element.size())) {
            return false;
        }
        return isBytes(java)
                || (leaves.stream().mapToLong(CPart::size).sum() == java.size()
                        && leaves.stream()
                                .allMatch(part -> isKindOf(element, part)
                                        && part.element().size() == element.size()));
    }

    private static boolean isBytes(JavaLayout java) {
        return java.kind() == JavaLayout.Kind.SEQUENCE && java.element().size() == 1;
    }

    private static Fault wrongOrder(CPart part) {
        return new Fault(
                part,
                Finding.Grade.WRONG_ORDER,
                part.layouts().target().isBigEndian()
                        ? "Java reads it as little-endian, and the target is big-endian"
                        : "Java reads it as big-endian, and the target is little-endian. If the data is in network order, ignore this member");
    }
}
