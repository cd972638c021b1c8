package dev.truesize.diff.output;

import static java.util.stream.Collectors.joining;

import dev.truesize.compare.BaselineKeys;
import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Finding;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Names;
import dev.truesize.model.CppClass.VirtualMethod;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The sentences that all of {@code diff}'s reports share. */
final class DiffWords {
    private static final int MAX_NAMES = 6;

    /** More moves than this in one type are told in one line, which leaves their cause in sight. */
    private static final int MAX_MOVES = 3;

    private static final Set<Change.Kind> PUSHING =
            Set.of(Change.Kind.SIZE, Change.Kind.ALIGNMENT, Change.Kind.TYPE_CHANGED);

    private DiffWords() {}

    /** One line under a type: a change, or many of one kind. */
    record Line(Change.Grade grade, String text) {
        static Line of(Change change) {
            return new Line(change.grade(), change.message());
        }

        @Override
        public String toString() {
            return grade.label() + ": " + text;
        }
    }

    static String conclusion(DiffResult result) {
        long breaking = result.count(Change.Grade.BREAKING);
        long compatible = result.count(Change.Grade.COMPATIBLE);
        String changes = Stream.of(
                        breaking == 0 ? "" : Words.number(breaking) + " broken",
                        compatible == 0 ? "" : Words.number(compatible) + " changed compatibly")
                .filter(part -> !part.isEmpty())
                .reduce((some, more) -> some + ", " + more)
                .orElse("no change");
        int targets = result.targets().size();
        return new VerdictReport(result.verdict())
                .conclusion(Words.count(result.verdict().compared(), "type") + " compared on "
                        + (targets == 1 ? result.targets().getFirst().target() : Words.count(targets, "target")) + ", "
                        + changes);
    }

    /** What was and was not looked at, which goes just before the conclusion. */
    static List<String> remarks(DiffResult result) {
        List<String> remarks = new ArrayList<>(new VerdictReport(result.verdict()).omissions());
        List<String> unpaired = result.targets().stream()
                .flatMap(target -> target.unpaired().stream())
                .distinct()
                .toList();
        if (!unpaired.isEmpty()) {
            remarks.add(
                    result.follower().name() + " has " + Words.count(unpaired.size(), "more type") + " with no partner"
                            + (unpaired.size() > MAX_NAMES ? "." : ": " + String.join(", ", unpaired) + "."));
        }
        scope(result.scope()).ifPresent(remarks::add);
        remarks.add("Functions' own signatures and symbols are not compared.");
        return remarks;
    }

    private static Optional<String> scope(DiffResult.Scope scope) {
        return Optional.ofNullable(
                switch (scope) {
                    case DECLARED ->
                        "Compared: the types of the named headers, and what they hold. --all takes every type.";
                    case EXPORTED ->
                        "Compared: the types that exported functions and variables reach. --all takes every type.";
                    case OWN -> "Compared: all types outside system headers, as nothing tells which are public.";
                    case NAMED, ALL -> null;
                });
    }

    static String heading(DiffResult.Shared shared, DiffResult result) {
        Finding finding = shared.finding();
        boolean namesPartner = finding.partner() != null
                && !Names.isUnnamedEnum(finding.type())
                && !BaselineKeys.nameIn(finding.partner()).equals(BaselineKeys.nameIn(finding.type()))
                && finding.changes().stream()
                        .noneMatch(change -> change.kind() == Change.Kind.RENAMED && change.member() == null);
        return finding.type() + (namesPartner ? " against " + finding.partner() : "") + " (" + finding.location() + ")"
                + targets(shared, result);
    }

    /** Empty if the finding holds on every target. */
    static String targets(DiffResult.Shared shared, DiffResult result) {
        return shared.targets().size() == result.targets().size()
                ? ""
                : shared.targets().stream().map(Target::name).collect(joining(", ", " on ", ""));
    }

    /** The breaking changes come first. */
    static List<Line> lines(Finding finding) {
        return Stream.of(
                        finding.changes().stream()
                                .filter(change -> change.kind() != Change.Kind.MEMBER_MOVED
                                        && change.kind() != Change.Kind.VIRTUAL_MOVED)
                                .map(Line::of),
                        moves(finding, Change.Kind.MEMBER_MOVED, "member", path -> path),
                        moves(finding, Change.Kind.VIRTUAL_MOVED, "virtual function", VirtualMethod::nameIn))
                .flatMap(lines -> lines)
                .sorted(Comparator.comparing(Line::grade))
                .toList();
    }

    private static Stream<Line> moves(Finding finding, Change.Kind kind, String noun, UnaryOperator<String> shorten) {
        List<Change> moves = finding.changes().stream()
                .filter(change -> change.kind() == kind)
                .toList();
        List<String> names = moves.stream()
                .map(move -> shorten.apply(Objects.toString(move.member())))
                .toList();
        return moves.size() <= MAX_MOVES
                ? moves.stream().map(Line::of)
                : Stream.of(new Line(
                        Change.Grade.BREAKING,
                        Words.count(names.size(), noun) + " moved: " + Words.some(names, MAX_NAMES)));
    }

    static Optional<String> reach(Finding finding) {
        // A type that keeps its own size and alignment is not why a holder has another size.
        boolean pushes = finding.changes().stream().anyMatch(change -> PUSHING.contains(change.kind()));
        List<String> types = finding.reaches().stream()
                .map(one -> one.type()
                        + (!pushes || one.oldSize() == one.newSize()
                                ? ""
                                : " (" + one.oldSize() + " -> " + one.newSize() + " bytes)"))
                .toList();
        return types.isEmpty() ? Optional.empty() : Optional.of("reaches " + Words.some(types, 2 * MAX_NAMES));
    }

    /** A finding as lines of plain text, under its heading. */
    static List<String> body(Finding finding) {
        List<String> body =
                new ArrayList<>(lines(finding).stream().map(Line::toString).toList());
        reach(finding).ifPresent(body::add);
        return body;
    }
}
