package dev.truesize.check.symbol;

import dev.truesize.binding.CallConventions;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.check.struct.LayoutMatcher;
import dev.truesize.check.struct.Leaf;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.Signature;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges an argument or a result that either side passes as a struct by value. */
record ByValueRules(Layouts layouts) {
    Optional<Finding> compare(Passage passage, JavaLayout java, CPart c) {
        if (java.isGroup()) {
            return c.isRecord() ? ofRecords(passage, java, c) : ofRecordForScalar(passage, java, c);
        }
        return ofScalarForRecord(passage, java, c);
    }

    /** The same bytes are not enough: the members' types choose the registers. */
    private Optional<Finding> ofRecords(Passage passage, JavaLayout java, CPart c) {
        Optional<Finding> inMembers = ofMembers(passage, java, c);
        if (inMembers.filter(Finding::isError).isPresent()) {
            return inMembers;
        }
        return switch (new RecordRegisters(layouts.target(), c.size()).compare(Leaf.of(java), Leaf.of(c))) {
            case SAME -> inMembers;
            case DIFFERENT ->
                Optional.of(passage.finding(
                        Finding.Grade.WRONG_KIND,
                        java.typeName(),
                        ", by value: the types of their members send them through different registers"));
            case UNKNOWN ->
                Optional.of(passage.notChecked(c.typeName() + " holds a type whose registers truesize does not know"));
        };
    }

    private static Optional<Finding> ofMembers(Passage passage, JavaLayout java, CPart c) {
        return LayoutMatcher.differences(java, c, passage.mixesIntegersAndPointers()).stream()
                .findFirst()
                .map(first -> new Finding(
                                passage.label(),
                                first.grade(),
                                c.typeName() + " by value: " + (first.member() == null ? "" : first.member() + ": ")
                                        + first.message())
                        .about(first.values().toArray()));
    }

    /** A struct around one integer or pointer may stand for that. One that C takes by its address is not such a wrapper. */
    private Optional<Finding> ofRecordForScalar(Passage passage, JavaLayout java, CPart c) {
        Signature.Pointee pointee = passage.c().pointee();
        boolean isWrapper = Leaf.of(java).equals(Leaf.of(c))
                && java.holdsAddress() == (c.kind() == JavaLayout.Kind.POINTER)
                && (pointee == null || pointee.kind() != Signature.Pointee.Kind.RECORD);
        boolean needsExtending =
                c.size() < new CallConventions(layouts).extendedSize(passage.prototype(), passage.position());
        return isWrapper && !needsExtending && travelsAsInteger(passage, java, c)
                ? Optional.empty()
                : Optional.of(passage.finding(Finding.Grade.WRONG_KIND, java.typeName() + " by value", ""));
    }

    private Optional<Finding> ofScalarForRecord(Passage passage, JavaLayout java, CPart c) {
        boolean isPointer = java.kind() == JavaLayout.Kind.POINTER;
        if (isPointer && !passage.isResult() && new CallConventions(layouts).passesByAddress(c.type())) {
            return Optional.ofNullable(passage.java().pointee())
                    .flatMap(pointee -> ofMembers(passage, pointee.element(), c))
                    .filter(Finding::isError)
                    .or(() -> Optional.of(passage.finding(
                            Finding.Grade.DIFFERS, java.typeName(), ", which this target passes by its address")));
        }
        if (travelsAsInteger(passage, java, c)) {
            if (isMemberOf(passage, java, c)) {
                return Optional.empty();
            }
            if (!isPointer) {
                return Optional.of(passage.finding(
                        Finding.Grade.DIFFERS, java.typeName(), ", by value: Java has to pack the members itself"));
            }
        }
        return Optional.of(passage.finding(Finding.Grade.WRONG_KIND, java.typeName(), ", by value"));
    }

    /** Whether the value is a member that fills the record. A pointer to a struct is meant as the record's address, except in a union. */
    private static boolean isMemberOf(Passage passage, JavaLayout java, CPart record) {
        JavaLayout pointee = passage.java().pointee();
        return (pointee == null || !pointee.element().isGroup() || record.isUnion())
                && record.within(0, record.size()).stream()
                        .anyMatch(part -> part.isLeaf()
                                && part.size() == java.size()
                                && !part.isArray()
                                && part.kind() == java.kind());
    }

    /** A small record of integers or pointers travels as one integer would. */
    private boolean travelsAsInteger(Passage passage, JavaLayout java, CPart c) {
        return java.size() == c.size()
                && c.size() <= layouts.target().pointerSize()
                && Stream.concat(Leaf.of(java).stream(), Leaf.of(c).stream())
                        .allMatch(leaf -> leaf.kind() == Leaf.Kind.INTEGER)
                && !(passage.isResult() && new CallConventions(layouts).returnsIntegersInMemory(c.size()));
    }
}
