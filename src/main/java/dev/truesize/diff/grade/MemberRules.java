package dev.truesize.diff.grade;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Baseline.Member;
import dev.truesize.compare.Definition;
import dev.truesize.compare.TypeDifference;
import dev.truesize.compare.TypeDifference.MemberPair;
import dev.truesize.diff.grade.Change.Kind;
import dev.truesize.model.CanonicalType;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grades the changes to the members of one type. */
final class MemberRules {
    private final TypeDifference difference;
    private final Sides sides;
    private final TypeMatcher matcher;
    private final Graded graded;
    private final List<MemberPair> added = new ArrayList<>();
    private final List<MemberPair> removed = new ArrayList<>();

    /** The old type's reserved members and unnamed bit-fields, in order of offset. */
    private final List<Member> reserved;

    MemberRules(TypeDifference difference, Sides sides, TypeMatcher matcher, Graded graded) {
        this.difference = difference;
        this.sides = sides;
        this.matcher = matcher;
        this.graded = graded;
        Definition definition = difference.before().definition();
        this.reserved = Stream.concat(
                        difference.members().stream()
                                .filter(pair -> pair.was() != null && Names.isReserved(pair.path()))
                                .map(pair -> requireNonNull(pair.was())),
                        definition != null && definition.form() instanceof Definition.Aggregate record
                                ? record.fillers().stream()
                                : Stream.empty())
                .sorted(Comparator.comparingLong(Member::bitOffset))
                .toList();
    }

    void apply() {
        graded.members().addAll(difference.members());
        difference.members().stream().filter(pair -> pair.was() == null).forEach(added::add);
        difference.members().stream().filter(pair -> pair.now() == null).forEach(removed::add);
        List<MemberPair> newcomers = List.copyOf(added);
        List.copyOf(removed).forEach(this::findRename);
        removed.forEach(pair -> gradeRemoved(pair, newcomers));
        added.forEach(this::gradeAdded);
        for (MemberPair pair : difference.members()) {
            if (pair.was() != null && pair.now() != null && (pair.staysInPlace() || !gaveWay(pair, newcomers))) {
                gradeKept(pair, pair.was(), pair.now());
            }
        }
    }

    private void findRename(MemberPair gone) {
        Member was = requireNonNull(gone.was());
        for (MemberPair candidate : added) {
            Member now = requireNonNull(candidate.now());
            if (was.liesAt(now) && (Names.isReserved(candidate.path()) || !Names.isReserved(gone.path()))) {
                Likeness likeness = likeness(was, now);
                if (likeness != Likeness.DIFFERENT) {
                    graded.add(Kind.RENAMED, gone.path(), label(gone) + " is now called " + label(candidate));
                    noteGap(gone, likeness);
                    added.remove(candidate);
                    removed.remove(gone);
                    return;
                }
            }
        }
    }

    private void gradeRemoved(MemberPair gone, List<MemberPair> newcomers) {
        boolean isPaddingOfOneView = !sides.areVersions() && Names.isReserved(gone.path());
        if (!gaveWay(gone, newcomers) && !isToldAsBase(gone) && !isPaddingOfOneView) {
            graded.add(
                    Kind.MEMBER_REMOVED,
                    gone.path(),
                    label(gone) + " was removed from " + offset(requireNonNull(gone.was())));
        }
    }

    private void gradeAdded(MemberPair fresh) {
        Member now = requireNonNull(fresh.now());
        if (isToldAsBase(fresh)) {
            return;
        }
        if (isInReservedRoom(now)) {
            graded.add(Kind.RESERVED_USED, fresh.path(), label(fresh) + " takes reserved room at " + offset(now));
        } else if (isAlternative(fresh, now) && !extendsOldStruct(fresh, now)) {
            graded.add(Kind.ALTERNATIVE_ADDED, fresh.path(), label(fresh) + " is a new alternative in a union");
        } else if (Names.isReserved(fresh.path()) && isInPadding(now)) {
            graded.add(Kind.RENAMED, fresh.path(), label(fresh) + " gives a name to the padding at " + offset(now));
        } else {
            graded.add(
                    Kind.MEMBER_ADDED,
                    fresh.path(),
                    label(fresh) + " was added at " + offset(now)
                            + (isInPadding(now) ? ", in padding that old code neither sets nor keeps" : ""));
        }
    }

    private void gradeKept(MemberPair pair, Member was, Member now) {
        Likeness likeness = likeness(was, now);
        String spellings =
                was.declared() == null || now.declared() == null ? "" : Grader.fromTo(was.declared(), now.declared());
        if (pair.resized()) {
            boolean respelled = was.declared() != null
                    && now.declared() != null
                    && !was.declared().spelling().equals(now.declared().spelling());
            graded.add(
                    Kind.MEMBER_RESIZED,
                    pair.path(),
                    label(pair) + (now.bitSize() > was.bitSize() ? " grew from " : " shrank from ")
                            + Words.amount(was.bitSize()) + " to " + Words.amount(now.bitSize())
                            + (respelled ? ": it changed" + spellings : ""));
        } else if (likeness == Likeness.DIFFERENT) {
            boolean isCallback = isCallback(was.declared()) && isCallback(now.declared());
            graded.add(
                    isCallback ? Kind.SIGNATURE : Kind.MEMBER_RETYPED,
                    pair.path(),
                    label(pair) + (isCallback ? " changed its signature" : " changed") + spellings);
        } else if (likeness != Likeness.UNKNOWN
                && Grader.isRespelled(was.declared(), now.declared(), likeness, sides)) {
            graded.add(Kind.RESPELLED, pair.path(), label(pair) + " changed" + spellings + ", with the same bytes");
        }
        noteGap(pair, likeness);
        if (pair.moved()) {
            graded.add(
                    Kind.MEMBER_MOVED,
                    pair.path(),
                    label(pair) + " moved from " + offset(was) + " to " + Words.offset(now.bitOffset(), false));
        }
    }

    static boolean isCallback(Baseline.@Nullable Declared declared) {
        return declared != null && declared.type().parts().anyMatch(CanonicalType.Function.class::isInstance);
    }

    /** Without definitions there is no type to compare, which is counted once for the whole baseline. */
    private Likeness likeness(Member was, Member now) {
        return was.declared() == null || now.declared() == null
                ? Likeness.SAME
                : matcher.match(was.declared(), now.declared());
    }

    private void noteGap(MemberPair pair, Likeness likeness) {
        if (likeness == Likeness.UNKNOWN) {
            graded.gaps()
                    .add(Grader.noCase(
                            label(pair),
                            requireNonNull(requireNonNull(pair.was()).declared())));
        }
    }

    /** Whether a reserved member shrank or went to make room for a new one. */
    private boolean gaveWay(MemberPair pair, List<MemberPair> newcomers) {
        Member was = requireNonNull(pair.was());
        return Names.isReserved(pair.path())
                && (pair.now() == null || isInReservedRoom(pair.now()))
                && newcomers.stream()
                        .anyMatch(other -> requireNonNull(other.now()).overlaps(was));
    }

    private boolean isInReservedRoom(Member member) {
        long covered = member.bitOffset();
        for (Member room : reserved) {
            covered = room.bitOffset() <= covered ? Math.max(covered, room.bitEnd()) : covered;
        }
        return covered > member.bitOffset() && covered >= member.bitEnd();
    }

    /** Only in a union can a member share bytes with one that stayed where it was. */
    private boolean isAlternative(MemberPair fresh, Member now) {
        return difference.members().stream()
                .anyMatch(other -> other.staysInPlace()
                        && !fresh.path().startsWith(other.path() + "[")
                        && !fresh.path().startsWith(other.path() + ".")
                        && !other.path().endsWith("::")
                        && now.overlaps(requireNonNull(other.now())));
    }

    /**
     * A union's new alternative starts where an old one does, or is part of a struct that is new as a whole. Any other new member
     * has joined a struct that old code fills in without it.
     */
    private boolean extendsOldStruct(MemberPair fresh, Member now) {
        List<MemberPair> siblings = difference.members().stream()
                .filter(other -> other.now() != null && parent(other).equals(parent(fresh)))
                .toList();
        List<Member> kept = siblings.stream()
                .filter(other -> other.was() != null)
                .map(other -> requireNonNull(other.now()))
                .toList();
        return !kept.isEmpty()
                && siblings.stream()
                        .filter(other -> other.was() == null)
                        .map(other -> requireNonNull(other.now()))
                        .noneMatch(start -> start.bitOffset() <= now.bitOffset()
                                && kept.stream().anyMatch(old -> old.bitOffset() == start.bitOffset()));
    }

    private static String parent(MemberPair pair) {
        return pair.path().substring(0, pair.path().lastIndexOf('.') + 1);
    }

    private boolean isInPadding(Member member) {
        return member.bitSize() > 0
                && member.bitEnd() <= Byte.SIZE * difference.before().size()
                && difference.members().stream()
                        .noneMatch(other -> other.was() != null && other.was().overlaps(member));
    }

    /** A base of the type's own that comes or goes is told by the rule for bases, where the sides have a list of them. */
    private boolean isToldAsBase(MemberPair pair) {
        return sides.haveDefinitions()
                && pair.path().endsWith("::")
                && !pair.path().contains(".");
    }

    private static String label(MemberPair pair) {
        String path = pair.path();
        return path.endsWith("::") ? "the base " + path.substring(0, path.length() - 2) : path;
    }

    private static String offset(Member member) {
        return "offset " + Words.offset(member.bitOffset(), false);
    }
}
