package dev.truesize.check.symbol;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.check.struct.CTypes;
import dev.truesize.check.struct.LayoutComparison;
import dev.truesize.check.struct.LayoutMatcher;
import dev.truesize.check.struct.Leaf;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Signature;
import dev.truesize.report.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Judges what a pointer in a call points to, where both Java and C say.
 *
 * @param compared the layouts that have been compared by themselves, and are not reported again for each call
 */
record PointeeRules(CTypes types, Set<Compared> compared) {
    record Compared(List<Check.Line> java, String cType) {}

    /** The two ends of one pointer. {@code java} is a sequence if Java passes an array or text. */
    private record Ends(Passage passage, JavaLayout java, Signature.Pointee c) {
        JavaLayout element() {
            return java.element();
        }

        boolean isArray() {
            return java.kind() == JavaLayout.Kind.SEQUENCE;
        }

        /** Plain bytes never get here, as they say nothing of what they hold. */
        boolean isText() {
            return isArray() && List.of("byte", "char").contains(element().carrier());
        }

        Optional<Finding> finding(Finding.Grade grade, String more) {
            return Optional.of(passage.finding(grade, nameOf(java), more));
        }

        Optional<Finding> ofSizes(Finding.Grade grade) {
            return finding(
                    grade,
                    ": they point to %s against %s"
                            .formatted(Words.count(element().size(), "byte"), c.size()));
        }

        /** C can write past the end only of memory that is Java's. */
        Optional<Finding> ofShortfall() {
            return ofSizes(passage.javaGives() ? Finding.Grade.TOO_SMALL : Finding.Grade.DIFFERS);
        }
    }

    Optional<Finding> compare(Passage passage) {
        JavaLayout java = passage.java().pointee();
        Signature.Pointee c = passage.c().pointee();
        if (java != null && passage.c().callback() != null) {
            return Optional.of(passage.finding(Finding.Grade.WRONG_KIND, nameOf(java), ", which points to a function"));
        }
        if (java == null || c == null) {
            return Optional.empty();
        }
        Ends ends = new Ends(passage, java, c);
        return switch (c.kind()) {
            case CHARACTER, BYTE -> ofBytes(ends);
            case INTEGER -> ofNumbers(ends, Leaf.Kind.INTEGER);
            case FLOATING -> ofNumbers(ends, Leaf.Kind.FLOATING);
            case RECORD, OPAQUE ->
                ends.isText() ? ends.finding(Finding.Grade.WRONG_KIND, ": text for a struct") : ofRecord(ends);
        };
    }

    /** C's bytes may be the storage of any struct, and unsigned ones of any text. Numbers may be meant as storage, or not. */
    private static Optional<Finding> ofBytes(Ends ends) {
        if (ends.element().isGroup() || ends.element().size() == 1) {
            return Optional.empty();
        }
        if (!ends.isText()) {
            return ends.ofSizes(Finding.Grade.DIFFERS);
        }
        return ends.c().kind() == Signature.Pointee.Kind.BYTE
                ? Optional.empty()
                : ends.ofSizes(Finding.Grade.WRONG_WIDTH);
    }

    private Optional<Finding> ofNumbers(Ends ends, Leaf.Kind kind) {
        JavaLayout element = ends.element();
        long size = ends.c().size();
        List<Leaf> leaves = Leaf.of(element);
        if (element.reversed()) {
            return ends.finding(Finding.Grade.WRONG_ORDER, ", in the other byte order");
        }
        // A struct may name the elements of an array.
        if (leaves.stream().allMatch(leaf -> leaf.kind() == kind && leaf.size() == size)) {
            return Optional.empty();
        }
        if (leaves.stream().noneMatch(leaf -> leaf.kind() == kind)) {
            return ends.finding(Finding.Grade.WRONG_KIND, "");
        }
        if (element.isGroup()) {
            return ofRecordForNumbers(ends, leaves, kind);
        }
        // One integer with room to spare starts with the bytes that C uses.
        boolean works = !ends.isArray()
                && element.size() > size
                && kind == Leaf.Kind.INTEGER
                && !types.layouts().target().isBigEndian();
        return ends.ofSizes(works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_WIDTH);
    }

    /** A struct may start with the number that C points to, or split an integer into its parts. */
    private static Optional<Finding> ofRecordForNumbers(Ends ends, List<Leaf> leaves, Leaf.Kind kind) {
        long size = ends.c().size();
        if (ends.element().size() < size) {
            return ends.ofShortfall();
        }
        boolean startsWithIt =
                leaves.stream().anyMatch(leaf -> leaf.offset() == 0 && leaf.size() == size && leaf.kind() == kind);
        if (startsWithIt && ends.element().size() == size) {
            return Optional.empty();
        }
        boolean splitsIt = ends.element().size() == size && areIntegers(leaves);
        return ends.finding(
                startsWithIt || splitsIt ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_KIND,
                ": only one of them is a struct");
    }

    private Optional<Finding> ofRecord(Ends ends) {
        List<NamedRecord> definitions = types.definitions(ends.c().name());
        if (definitions.isEmpty()) {
            return ends.element().kind() == JavaLayout.Kind.POINTER && ends.c().kind() == Signature.Pointee.Kind.OPAQUE
                    ? ends.finding(
                            Finding.Grade.WRONG_KIND, ": Java passes the address of a handle, and C takes the handle")
                    : Optional.of(
                            ends.passage().notChecked(types.whyMissing(ends.c().name())));
        }
        NamedRecord record = definitions.getFirst();
        if (compared.contains(new Compared(LayoutComparison.linesOf(ends.element()), record.name()))) {
            return Optional.empty();
        }
        CPart whole = CPart.whole(record, types.layouts());
        return ends.element().isGroup() ? ofRecords(ends, whole) : ofNumbersForRecord(ends, whole);
    }

    /** A larger struct may stand in if it starts alike, and any for one that ends in bytes, as {@code sockaddr} does. */
    private static Optional<Finding> ofRecords(Ends ends, CPart record) {
        if (ends.element().size() < record.size()) {
            return ends.ofShortfall();
        }
        List<Finding> errors =
                LayoutMatcher.differences(ends.element(), record, ends.passage().mixesIntegersAndPointers()).stream()
                        .filter(Finding::isError)
                        .toList();
        Optional<Finding> first = errors.stream()
                .filter(finding -> finding.grade() != Finding.Grade.TOO_LARGE)
                .findFirst();
        if (first.isPresent()) {
            return record.endsInBytes()
                    ? ends.finding(Finding.Grade.DIFFERS, ", whose members are others")
                    : ends.finding(
                            first.get().grade(),
                            ", in which " + first.get().member() + " differs: "
                                    + first.get().message());
        }
        return errors.isEmpty() || !ends.isArray() ? Optional.empty() : ends.ofSizes(Finding.Grade.TOO_LARGE);
    }

    /** Numbers are right for a record whose members are all such numbers, and one is right for a member that fills it. */
    private static Optional<Finding> ofNumbersForRecord(Ends ends, CPart record) {
        JavaLayout element = ends.element();
        Leaf.Kind kind = Leaf.kindOf(element);
        List<Leaf> leaves = Leaf.of(record);
        if (!ends.isArray() && element.size() < record.size()) {
            return ends.ofShortfall();
        }
        if (leaves.contains(new Leaf(0, record.size(), 1, kind)) && element.size() == record.size()) {
            return Optional.empty();
        }
        if (ends.isArray() && leaves.stream().allMatch(leaf -> leaf.kind() == kind && leaf.size() == element.size())) {
            return Optional.empty();
        }
        boolean joinsMembers = element.size() == record.size() && kind == Leaf.Kind.INTEGER && areIntegers(leaves);
        return ends.finding(
                joinsMembers ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_KIND, ": only one of them is a struct");
    }

    private static boolean areIntegers(List<Leaf> leaves) {
        return leaves.stream().allMatch(leaf -> leaf.kind() == Leaf.Kind.INTEGER);
    }

    private static String nameOf(JavaLayout pointee) {
        return SourceName.withoutPackage(Objects.toString(pointee.name(), ""));
    }
}
