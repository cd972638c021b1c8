package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.compare.TypeDifference;
import dev.truesize.diff.grade.Change.Kind;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppNames;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grades every change between an old type and a new one. */
public final class Grader {
    private final Sides sides;
    private final TypeMatcher matcher;

    /** How types that are no partners stand, by their keys. Two that are still being compared count as alike. */
    private final Map<List<String>, Likeness> strangers = new HashMap<>();

    public Grader(Sides sides, Pairing pairing) {
        this.sides = sides;
        this.matcher = new TypeMatcher(sides, pairing, this::compareStrangers);
    }

    public Graded grade(String oldKey, String newKey) {
        Baseline.Type before = sides.before().catalog().get(oldKey);
        Baseline.Type after = sides.after().catalog().get(newKey);
        boolean isTypedef = Catalog.isTypedef(before) || Catalog.isTypedef(after);
        Graded graded = isTypedef ? gradeMeanings(oldKey, newKey) : new Graded();
        String name = Catalog.bareName(newKey);
        if (sides.areVersions()
                && !name.startsWith("{")
                && !Names.compilerNeutral(Catalog.bareName(oldKey)).equals(Names.compilerNeutral(name))) {
            graded.add(Kind.RENAMED, null, "it is now called " + newKey);
        }
        if (isTypedef) {
            return graded;
        }
        TypeDifference difference = MemberAlignment.of(before, after, sides, matcher);
        if (!hidesItsMembers(before) && !hidesItsMembers(after)) {
            new MemberRules(difference, sides, matcher, graded).apply();
        }
        if (before.definition() != null && after.definition() != null) {
            graded.gaps().addAll(before.definition().gaps());
            graded.gaps().addAll(after.definition().gaps());
            gradeForms(
                    before.definition().form(),
                    Names.isUnnamedEnum(oldKey)
                            ? regrouped(before, after)
                            : after.definition().form(),
                    graded);
        }
        if (before.size() != after.size()) {
            graded.add(
                    Kind.SIZE, null, "the size " + difference.sizeInWords() + (after.size() == 1 ? " byte" : " bytes"));
        }
        return graded;
    }

    /** Grades what one typedef stands for on each side. A key is that of the typedef, or that of the type which it names. */
    public Graded gradeMeanings(String oldKey, String newKey) {
        return new TypedefRules(sides, matcher).grade(oldKey, newKey);
    }

    /** Rust's enums with data are described as records without members, which does not mean that any was removed. */
    private static boolean hidesItsMembers(Baseline.Type type) {
        Definition definition = type.definition();
        return definition != null
                && (definition.language() == Definition.Language.C
                        || definition.language() == Definition.Language.OTHER)
                && type.members().isEmpty()
                && !definition.gaps().isEmpty();
    }

    /** The new values of an unnamed enum's constants, in whichever unnamed enum each now is, and its partner's new ones. */
    private Definition.Form regrouped(Baseline.Type before, Baseline.Type after) {
        Map<String, BigInteger> was = Catalog.enumerators(before);
        Map<String, BigInteger> values = new LinkedHashMap<>(Catalog.enumerators(after));
        values.keySet()
                .removeIf(name -> !was.containsKey(name)
                        && sides.before().unnamedEnumsWith(name).findAny().isPresent());
        was.keySet()
                .forEach(name -> sides.after()
                        .unnamedEnumsWith(name)
                        .forEach(key -> values.putIfAbsent(
                                name,
                                Catalog.enumerators(sides.after().catalog().get(key))
                                        .get(name))));
        return new Definition.Enumeration(values);
    }

    private void gradeForms(Definition.Form was, Definition.Form now, Graded graded) {
        switch (was) {
            case Definition.Aggregate before
            when now instanceof Definition.Aggregate after -> new ClassRules(before, after, matcher, graded).apply();
            case Definition.Enumeration before
            when now instanceof Definition.Enumeration after -> {
                boolean lacksValues =
                        before.enumerators().isEmpty() || after.enumerators().isEmpty();
                if (!lacksValues || graded.gaps().isEmpty()) {
                    EnumRules.apply(before.enumerators(), after.enumerators(), sides, graded);
                }
            }
            default ->
                graded.add(
                        Kind.TYPE_CHANGED,
                        null,
                        was instanceof Definition.Enumeration ? "it is no longer an enum" : "it is now an enum");
        }
    }

    private Likeness compareStrangers(String oldKey, String newKey) {
        List<String> keys = List.of(oldKey, newKey);
        Likeness known = strangers.putIfAbsent(keys, Likeness.INTERCHANGEABLE);
        if (known == null) {
            Graded graded = grade(oldKey, newKey);
            // Members or enumerators that all have other names mean other things, however well they fit.
            boolean differs = graded.breaks()
                    || graded.changes().stream()
                            .anyMatch(change ->
                                    change.member() != null && change.kind() == Kind.RENAMED && sides.areVersions());
            known = differs
                    ? Likeness.DIFFERENT
                    : graded.gaps().isEmpty() ? Likeness.INTERCHANGEABLE : Likeness.UNKNOWN;
            strangers.put(keys, known);
        }
        return known;
    }

    /** Two views spell every type in their own way, and a renamed record is told once, so neither counts. */
    static boolean isRespelled(
            Baseline.@Nullable Declared was, Baseline.@Nullable Declared now, Likeness likeness, Sides sides) {
        if (was == null || now == null || !sides.areVersions() || was.spelling().equals(now.spelling())) {
            return false;
        }
        return likeness == Likeness.INTERCHANGEABLE
                || (was.type().equals(now.type())
                        && !was.type().innermost().equals(CanonicalType.Named.UNNAMED)
                        && !CppNames.tokens(was.spelling()).equals(CppNames.tokens(now.spelling())));
    }

    /** Where a typedef hides the change, the canonical types show it. */
    static String fromTo(Baseline.Declared was, Baseline.Declared now) {
        return was.spelling().equals(now.spelling())
                ? " from " + was.type().inWords() + " to " + now.type().inWords()
                : " from " + was.spelling() + " to " + now.spelling();
    }

    static String noCase(String subject, Baseline.Declared type) {
        return type.type()
                .parts()
                .flatMap(part -> part instanceof CanonicalType.Unknown(String what) ? Stream.of(what) : Stream.empty())
                .findFirst()
                .map(what -> subject + " depends on " + what + ", for which there is no rule")
                .orElse(subject + " has the type " + type.spelling()
                        + ", which is not described well enough to compare");
    }
}
