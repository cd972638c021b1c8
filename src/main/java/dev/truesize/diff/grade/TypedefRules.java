package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.diff.grade.Change.Kind;
import dev.truesize.model.CanonicalType;
import java.util.List;

/** Grades the changes to the target and the alignment of one typedef. */
record TypedefRules(Sides sides, TypeMatcher matcher) {

    Graded grade(String oldKey, String newKey) {
        Graded graded = new Graded();
        Definition.Typedef was = meaning(oldKey, sides.before(), graded);
        Definition.Typedef now = meaning(newKey, sides.after(), graded);
        gradeTarget(was.target(), now.target(), graded);
        if (was.align() != now.align() && sides.areVersions()) {
            graded.add(Kind.ALIGNMENT, null, "the alignment changed from " + align(was) + " to " + align(now));
        } else if (was.align() != now.align()) {
            graded.gaps().add("it has an alignment of its own, which debug information may leave out");
        }
        return graded;
    }

    private static Definition.Typedef meaning(String key, Sides.Side side, Graded graded) {
        Definition definition = side.catalog().get(key).definition();
        if (definition != null && definition.form() instanceof Definition.Typedef typedef) {
            graded.gaps().addAll(definition.gaps());
            return typedef;
        }
        return new Definition.Typedef(new Baseline.Declared(new CanonicalType.Named(Catalog.bareName(key)), key), 0);
    }

    private static String align(Definition.Typedef typedef) {
        return typedef.align() == 0 ? "that of its type" : Long.toString(typedef.align());
    }

    private void gradeTarget(Baseline.Declared was, Baseline.Declared now, Graded graded) {
        boolean areAliases = was.type() instanceof CanonicalType.Named && now.type() instanceof CanonicalType.Named;
        Likeness likeness = areAliases ? matchRecords(was.type(), now.type()) : matcher.match(was, now);
        if (likeness == Likeness.UNKNOWN) {
            graded.gaps().add(Grader.noCase("it", was));
        } else if (likeness == Likeness.DIFFERENT) {
            boolean isCallback = MemberRules.isCallback(was) && MemberRules.isCallback(now);
            graded.add(
                    isCallback ? Kind.SIGNATURE : Kind.TYPE_CHANGED,
                    null,
                    (isCallback ? "the signature changed" : "it changed") + Grader.fromTo(was, now));
        } else if ((!areAliases || likeness != Likeness.SAME) && Grader.isRespelled(was, now, likeness, sides)) {
            graded.add(Kind.RESPELLED, null, "it changed" + Grader.fromTo(was, now) + ", with the same bytes");
        }
    }

    /** An opaque record may only have been given another tag, while other arguments of a template make another type. */
    private Likeness matchRecords(CanonicalType was, CanonicalType now) {
        Likeness likeness = matcher.matchMention(was, now);
        List<String> before = sides.before().catalog().named(was.inWords());
        return likeness == Likeness.DIFFERENT
                        && before.isEmpty()
                        && Names.templateArguments(was.inWords()).isEmpty()
                ? Likeness.UNKNOWN
                : likeness;
    }
}
