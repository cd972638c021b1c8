package dev.truesize.diff.grade;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Definition;
import dev.truesize.compare.Definition.Virtual;
import dev.truesize.diff.grade.Change.Kind;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppClass.VirtualMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Grades the changes to the alignment, the bases, the virtual functions and the passing of one record or class. */
record ClassRules(Definition.Aggregate was, Definition.Aggregate now, TypeMatcher matcher, Graded graded) {

    void apply() {
        gradeAlignment();
        gradeBases();
        gradeVirtuals();
        gradePassing();
    }

    /** A first virtual function or another base is reason enough, and is told by its own rule. */
    private void gradePassing() {
        if (was.nonTrivial() != now.nonTrivial()
                && was.virtuals().isEmpty() == now.virtuals().isEmpty()
                && graded.changes().stream().noneMatch(change -> change.kind() == Kind.BASES)) {
            graded.add(
                    Kind.PASSING,
                    null,
                    "it is " + (now.nonTrivial() ? "no longer" : "now")
                            + " trivial to copy and destroy, so calls pass and return it differently");
        }
    }

    /** Packing lowers an alignment and leaves no mark in debug information, so an inferred one is only an upper bound. */
    private void gradeAlignment() {
        if (was.align() == now.align()) {
            return;
        }
        Definition.Aggregate higher = was.align() > now.align() ? was : now;
        if (higher.inferredAlign() && was.inferredAlign() != now.inferredAlign()) {
            graded.gaps()
                    .add("its alignment is " + Math.min(was.align(), now.align())
                            + " on one side, and debug information does not tell whether the other is packed");
        } else {
            graded.add(
                    Kind.ALIGNMENT,
                    null,
                    "the alignment changed from " + was.align() + " to " + now.align()
                            + (was.inferredAlign() && now.inferredAlign() ? ", as inferred from the members" : ""));
        }
    }

    private void gradeBases() {
        Likeness likeness = Likeness.sameIf(was.bases().size() == now.bases().size());
        for (int i = 0; likeness != Likeness.DIFFERENT && i < was.bases().size(); i++) {
            Definition.Base before = was.bases().get(i);
            Definition.Base after = now.bases().get(i);
            likeness = likeness.and(Likeness.sameIf(before.virtual() == after.virtual()))
                    .and(matcher.matchMention(
                            new CanonicalType.Named(before.name()), new CanonicalType.Named(after.name())));
        }
        if (likeness == Likeness.DIFFERENT) {
            graded.add(Kind.BASES, null, "the bases changed from " + list(was.bases()) + " to " + list(now.bases()));
        } else if (likeness == Likeness.UNKNOWN) {
            graded.gaps().add("its bases, " + list(was.bases()) + ", are not described well enough");
        }
    }

    private static String list(List<Definition.Base> bases) {
        return bases.isEmpty() ? "none" : bases.stream().map(Object::toString).collect(Collectors.joining(" and "));
    }

    /** A signature is spelled with typedefs, so the functions are paired by name and type before anything looser. */
    private void gradeVirtuals() {
        Map<String, Virtual> removed = new LinkedHashMap<>(was.virtuals());
        Map<String, Virtual> added = new LinkedHashMap<>(now.virtuals());
        pair(removed, added, String::equals);
        pair(removed, added, (before, after) -> haveOneName(before, after) && haveOneType(before, after));
        pair(removed, added, ClassRules::haveOneName);
        pair(removed, added, (before, after) -> haveOneSlot(before, after) && haveOneType(before, after));
        removed.forEach((signature, function) -> graded.add(
                Kind.VIRTUAL_REMOVED, signature, label(signature) + " was removed" + slot(" from", function)));
        // A class that old code derives from this one has a table without the new slot, or with another function in it.
        added.forEach((signature, function) ->
                graded.add(Kind.VIRTUAL_ADDED, signature, label(signature) + " was added" + slot(" in", function)));
    }

    private void pair(Map<String, Virtual> removed, Map<String, Virtual> added, BiPredicate<String, String> areOne) {
        for (String before : List.copyOf(removed.keySet())) {
            added.keySet().stream()
                    .filter(after -> areOne.test(before, after))
                    .findFirst()
                    .ifPresent(after -> grade(
                            before,
                            requireNonNull(removed.remove(before)),
                            after,
                            requireNonNull(added.remove(after))));
        }
    }

    private void grade(String signature, Virtual before, String newSignature, Virtual after) {
        if (!Objects.equals(before.slot(), after.slot())) {
            graded.add(
                    Kind.VIRTUAL_MOVED,
                    signature,
                    label(signature) + " moved" + slot(" from", before) + slot(" to", after));
        }
        switch (matcher.matchMention(before.type().type(), after.type().type())) {
            case DIFFERENT ->
                graded.add(
                        Kind.SIGNATURE,
                        signature,
                        label(signature) + " changed its signature" + Grader.fromTo(before.type(), after.type()));
            case UNKNOWN -> graded.gaps().add(Grader.noCase(label(signature), before.type()));
            case SAME, INTERCHANGEABLE -> {
                if (!haveOneName(signature, newSignature)) {
                    graded.add(
                            Kind.RENAMED,
                            signature,
                            label(signature) + " is now called " + VirtualMethod.nameIn(newSignature));
                }
            }
        }
    }

    private static boolean haveOneName(String before, String after) {
        return VirtualMethod.nameIn(before).equals(VirtualMethod.nameIn(after));
    }

    private boolean haveOneSlot(String before, String after) {
        return Objects.equals(
                requireNonNull(was.virtuals().get(before)).slot(),
                requireNonNull(now.virtuals().get(after)).slot());
    }

    private boolean haveOneType(String before, String after) {
        return matcher.matchMention(
                        requireNonNull(was.virtuals().get(before)).type().type(),
                        requireNonNull(now.virtuals().get(after)).type().type())
                != Likeness.DIFFERENT;
    }

    private static String label(String signature) {
        return signature.equals(VirtualMethod.DESTRUCTOR) ? "the virtual destructor" : "virtual " + signature;
    }

    private static String slot(String preposition, Virtual function) {
        return function.slot() == null ? "" : preposition + " slot " + function.slot();
    }
}
