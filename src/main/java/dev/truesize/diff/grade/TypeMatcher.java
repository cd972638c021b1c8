package dev.truesize.diff.grade;

import static dev.truesize.diff.grade.Likeness.DIFFERENT;
import static dev.truesize.diff.grade.Likeness.INTERCHANGEABLE;
import static dev.truesize.diff.grade.Likeness.SAME;
import static dev.truesize.diff.grade.Likeness.UNKNOWN;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CanonicalType.Arithmetic;
import dev.truesize.model.CanonicalType.Array;
import dev.truesize.model.CanonicalType.Function;
import dev.truesize.model.CanonicalType.Named;
import dev.truesize.model.CanonicalType.Nothing;
import dev.truesize.model.CanonicalType.Pointer;
import dev.truesize.model.CanonicalType.Spelled;
import dev.truesize.model.CanonicalType.Unknown;
import dev.truesize.model.CanonicalType.Unlisted;
import dev.truesize.model.CppNames;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Compares an old canonical type with a new one. Partners count as the same here, as their own changes are told once. */
final class TypeMatcher {
    private final Sides sides;
    private final Pairing pairing;
    private final BiFunction<String, String, Likeness> inside;

    /** Where a type stands in a declaration. */
    private enum Position {
        VALUE,
        ELEMENT,
        POINTEE,
        /** A parameter, a result or a base, where it is enough for a record to keep its name. */
        MENTION
    }

    /** Compares the one member of a wrapper in the wrapper's place. */
    private interface Unwrapped {
        Likeness match(CanonicalType member);
    }

    /** {@code inside} compares two types that are no partners member by member, given their keys. */
    TypeMatcher(Sides sides, Pairing pairing, BiFunction<String, String, Likeness> inside) {
        this.sides = sides;
        this.pairing = pairing;
        this.inside = inside;
    }

    Likeness match(Baseline.Declared was, Baseline.Declared now) {
        Likeness likeness = match(was.type(), now.type(), Position.VALUE);
        return likeness == DIFFERENT && differOnlyInUndescribedNames(was, now) ? UNKNOWN : likeness;
    }

    Likeness matchMention(CanonicalType was, CanonicalType now) {
        return match(was, now, Position.MENTION);
    }

    /** The tag behind a handle may be renamed, and libclang leaves out the default arguments that debug information has. */
    private boolean differOnlyInUndescribedNames(Baseline.Declared was, Baseline.Declared now) {
        return was.spelling().equals(now.spelling())
                && was.type() instanceof Pointer(Named(String before))
                && now.type() instanceof Pointer(Named(String after))
                && (sides.before().catalog().named(before).isEmpty()
                        || sides.after().catalog().named(after).isEmpty());
    }

    private Likeness match(CanonicalType was, CanonicalType now, Position position) {
        if (was instanceof Unknown || now instanceof Unknown || was instanceof Unlisted || now instanceof Unlisted) {
            return UNKNOWN;
        }
        if (position == Position.POINTEE && isVoid(was) != isVoid(now)) {
            return was instanceof Function || now instanceof Function ? DIFFERENT : INTERCHANGEABLE;
        }
        if (was instanceof Spelled || now instanceof Spelled) {
            return was.equals(now) ? SAME : sides.areVersions() ? DIFFERENT : UNKNOWN;
        }
        if (isVoid(was) && isVoid(now)) {
            return SAME;
        }
        return switch (was) {
            case Arithmetic before when now instanceof Arithmetic after -> numbers(before, after, position);
            case Pointer(var before) when now instanceof Pointer(var after) -> match(before, after, Position.POINTEE);
            case Array before
            when now instanceof Array after ->
                Likeness.sameIf(before.length() == after.length())
                        .and(match(
                                before.element(),
                                after.element(),
                                position == Position.POINTEE ? position : Position.ELEMENT));
            case Function before when now instanceof Function after -> functions(before, after);
            case Named(String before) when now instanceof Named(String after) -> named(before, after, position);
            case Named(String before) ->
                inPlaceOf(sides.before().catalog(), before, now, inner -> match(inner, now, position));
            default ->
                now instanceof Named(String after)
                        ? inPlaceOf(sides.after().catalog(), after, was, inner -> match(was, inner, position))
                        : DIFFERENT;
        };
    }

    /** Rust's {@code c_void} is an enum that stands for C's {@code void}. */
    private static boolean isVoid(CanonicalType type) {
        return type instanceof Nothing || type.equals(new Named("core::ffi::c_void"));
    }

    /** Text and buffers are bytes, whichever sign each compiler or language gives them. */
    private static Likeness numbers(Arithmetic was, Arithmetic now, Position position) {
        boolean areBytes = (position == Position.ELEMENT || position == Position.POINTEE)
                && was.bits() == Byte.SIZE
                && now.bits() == Byte.SIZE
                && isInteger(was)
                && isInteger(now);
        return was.equals(now) ? SAME : areBytes ? INTERCHANGEABLE : DIFFERENT;
    }

    private static boolean isInteger(Arithmetic number) {
        return number.kind() == Scalar.Kind.SIGNED || number.kind() == Scalar.Kind.UNSIGNED;
    }

    private Likeness functions(Function was, Function now) {
        if (was.parameters().size() != now.parameters().size()
                || was.variadic() != now.variadic()
                || was.stdcall() != now.stdcall()) {
            return DIFFERENT;
        }
        Likeness likeness = matchMention(was.result(), now.result());
        for (int i = 0; i < was.parameters().size(); i++) {
            likeness = likeness.and(
                    matchMention(was.parameters().get(i), now.parameters().get(i)));
        }
        return likeness;
    }

    private Likeness named(String was, String now, Position position) {
        boolean isHeld = position == Position.VALUE || position == Position.ELEMENT;
        if (was.isEmpty() || now.isEmpty()) {
            // The members of a held record that has no name are compared as those of its holder.
            return isHeld ? SAME : UNKNOWN;
        }
        if (position == Position.POINTEE && !was.equals(now)) {
            if (was.equals(Named.OBJC_OBJECT.name())) {
                return inPlaceOfId(sides.after().catalog(), now);
            }
            if (now.equals(Named.OBJC_OBJECT.name())) {
                return inPlaceOfId(sides.before().catalog(), was);
            }
        }
        List<String> before = sides.before().catalog().named(was);
        List<String> after = sides.after().catalog().named(now);
        if (before.stream().map(pairing::partnerOf).anyMatch(key -> key != null && after.contains(key))) {
            return SAME;
        }
        if (!before.isEmpty() && !after.isEmpty()) {
            return inside.apply(before.getFirst(), after.getFirst());
        }
        boolean sameName = sides.crossLanguages()
                ? Names.foldedType(was).equals(Names.foldedType(now))
                : Names.compilerNeutral(was).equals(Names.compilerNeutral(now));
        if (sameName) {
            return isHeld ? UNKNOWN : SAME;
        }
        boolean mayBeOne = sides.crossLanguages()
                || (!sides.areVersions() && CppNames.simple(was).equals(CppNames.simple(now)));
        return mayBeOne ? UNKNOWN : DIFFERENT;
    }

    /** {@code id} may stand for a pointer to an instance of any class. A type that is only declared may be a struct. */
    private static Likeness inPlaceOfId(Catalog catalog, String pointee) {
        if (List.of(Named.OBJC_CLASS, Named.OBJC_SELECTOR).contains(new Named(pointee))) {
            return DIFFERENT;
        }
        return catalog.named(pointee).stream()
                .flatMap(key -> Stream.ofNullable(catalog.get(key).definition()))
                .map(definition -> definition.language() == Definition.Language.OBJC ? INTERCHANGEABLE : DIFFERENT)
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** An enum may stand for an integer of its size, and in another language a wrapper for its one member. */
    private Likeness inPlaceOf(Catalog catalog, String name, CanonicalType other, Unwrapped unwrapped) {
        Optional<Baseline.Type> found = catalog.named(name).stream().findFirst().map(catalog::get);
        Definition definition = found.map(Baseline.Type::definition).orElse(null);
        if (definition == null) {
            return sides.crossLanguages() ? UNKNOWN : DIFFERENT;
        }
        Baseline.Type type = found.orElseThrow();
        if (sides.crossLanguages() && !definition.gaps().isEmpty()) {
            return UNKNOWN;
        }
        if (definition.form() instanceof Definition.Enumeration) {
            boolean fits = type.members().isEmpty()
                    && other instanceof Arithmetic number
                    && isInteger(number)
                    && number.bits() == Sizes.bits(type.size());
            return fits ? INTERCHANGEABLE : DIFFERENT;
        }
        List<Baseline.Declared> parts = type.members().values().stream()
                .filter(member -> member.bitSize() == Sizes.bits(type.size()))
                .flatMap(member -> Stream.ofNullable(member.declared()))
                .toList();
        // A wrapper of a pointer to itself would be unwrapped without end.
        return sides.crossLanguages()
                        && parts.size() == 1
                        && parts.getFirst().type().parts().noneMatch(new Named(name)::equals)
                ? INTERCHANGEABLE.and(unwrapped.match(parts.getFirst().type()))
                : DIFFERENT;
    }
}
