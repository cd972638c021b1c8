package dev.truesize.audit.fix;

import static java.util.Objects.requireNonNull;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Containers;
import dev.truesize.advice.PieceOrder;
import dev.truesize.advice.Precedence;
import dev.truesize.advice.Saving;
import dev.truesize.audit.safety.Outcome;
import dev.truesize.audit.safety.Safety;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.Location;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.Fact;
import dev.truesize.model.use.InitialiserList;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides which types of a draft can be reordered, and how. */
final class Planner {
    private final Draft draft;
    private final Safety safety;
    private final Wishes wishes;
    private final Initialisers initialisers;
    private final List<Plan> plans = new ArrayList<>();
    private final List<Rewrite.LeftAlone> leftAlone = new ArrayList<>();

    /** A type on one target, and its text as that target reads it. */
    private record Seen(LaidOutType type, Advice advice, Body body) {}

    Planner(Draft draft, Wishes wishes) {
        this.draft = draft;
        this.wishes = wishes;
        this.initialisers = new Initialisers(draft);
        Map<Target, Map<String, List<Body>>> bodies = draft.readings().stream()
                .collect(Collectors.toMap(
                        Reading::target,
                        reading -> reading.orderFacts().bodies().stream()
                                .collect(Collectors.groupingBy(
                                        body -> body.name().isEmpty() ? place(body.location()) : body.name()))));
        Map<Body.Key, List<Seen>> byText = new LinkedHashMap<>();
        for (Advice advice : draft.advice()) {
            if (advice.search() == Advice.Search.PINNED) {
                leave(advice.subject(), "the configuration pins it");
            } else if (advice.search() == Advice.Search.REGISTERS && hasPadding(advice)) {
                leave(advice.subject(), "it has volatile members, which may be a device's registers");
            } else if (advice.search() == Advice.Search.PACKED && hasPadding(advice)) {
                leave(advice.subject(), "it is packed, as a format would be");
            } else if (advice.search() == Advice.Search.SEPARATED && !advice.savesSize()) {
                leave(
                        advice.subject(),
                        "no smaller order was found that keeps apart what its alignment or padding does, or a holder's");
            }
            for (Saving saving : advice.savings()) {
                LaidOutType type = saving.now();
                List<Body> own = requireNonNull(bodies.get(type.target()))
                        .getOrDefault(type instanceof LaidOutRecord ? place(type.location()) : type.name(), List.of())
                        .stream()
                        .filter(body -> fits(body, type))
                        .toList();
                // A body that cannot be cut fits any type on its line.
                boolean hasCutBody =
                        own.stream().anyMatch(body -> body.obstacle().isEmpty());
                own.stream()
                        .filter(body -> body.obstacle().isEmpty() || !hasCutBody || !(type instanceof LaidOutRecord))
                        .forEach(body -> byText.computeIfAbsent(body.key(), _ -> new ArrayList<>())
                                .add(new Seen(type, advice, body)));
                if (own.isEmpty() && wishes.wanted().test(advice)) {
                    leave(
                            type,
                            type instanceof LaidOutRecord
                                    ? "its text is not in the files that were given"
                                    : "the compiler orders its synthesized ivars; declare them as audit shows");
                }
            }
        }
        this.safety = new Safety(draft.factsOf(Fact.class), settled(byText));
        byText.values()
                .forEach(forms -> forms.stream()
                        .filter(form -> wishes.wanted().test(form.advice()))
                        .findFirst()
                        .ifPresent(form -> plan(form.type(), forms)));
    }

    private static Map<Body.Key, Safety.Settled> settled(Map<Body.Key, List<Seen>> byText) {
        Map<Body.Key, Safety.Settled> settled = new LinkedHashMap<>();
        byText.forEach((key, forms) -> forms.forEach(form -> {
            switch (form.advice().search()) {
                case PINNED -> settled.put(key, new Safety.Settled(Use.Grade.BREAKS, "is pinned"));
                case PACKED -> settled.put(key, new Safety.Settled(Use.Grade.DOUBT, "is packed, as a format would be"));
                case REGISTERS -> settled.put(key, new Safety.Settled(Use.Grade.DOUBT, "may be a device's registers"));
                default -> {}
            }
        }));
        return settled;
    }

    List<Rewrite.LeftAlone> leftAlone() {
        return leftAlone;
    }

    /**
     * The plans for types that embed no other type being reordered, by value or in their text. A class with several blocks
     * of ivars has one done at a time.
     */
    List<Plan> innermost() {
        Predicate<LaidOutType> embedsOne = new Containers(draft.types(), null)
                .holdersOf(plans.stream().map(plan -> plan.types().getFirst()).toList());
        List<Plan> ready = plans.stream()
                .filter(plan -> !embedsOne.test(plan.types().getFirst()))
                .sorted(Comparator.comparing(Plan::file)
                        .thenComparingInt(plan -> plan.body().start()))
                .toList();
        Set<String> classes = new HashSet<>();
        return IntStream.range(0, ready.size())
                .filter(i -> i + 1 == ready.size() || !encloses(ready.get(i), ready.get(i + 1)))
                .mapToObj(ready::get)
                .filter(plan ->
                        plan.body().name().isEmpty() || classes.add(plan.body().name()))
                .toList();
    }

    private static boolean encloses(Plan plan, Plan later) {
        return plan.file().equals(later.file())
                && later.body().start() < plan.body().end();
    }

    private void plan(LaidOutType type, List<Seen> forms) {
        Body body = forms.getFirst().body();
        Outcome outcome = withFormsChecked(safety.of(body.key()), forms);
        Optional<String> obstacle = forms.stream()
                .map(form -> obstacle(form, body))
                .filter(reason -> !reason.isEmpty())
                .findFirst();
        if (outcome instanceof Outcome.WouldBreak broken) {
            // Two interfaces of one name count as one class, whose location is that of the first.
            Location where = type instanceof LaidOutRecord ? type.location() : body.location();
            leftAlone.add(new Rewrite.LeftAlone(type.name(), where, Rewrite.Cause.WOULD_BREAK, broken.reason()));
        } else if (obstacle.isPresent()) {
            leave(type, obstacle.get());
        } else {
            bestOrder(type, forms, outcome).ifPresent(plan -> {
                if (plan.outcome() instanceof Outcome.InDoubt doubt && !wishes.takesDoubts()) {
                    leave(type, Rewrite.Cause.IN_DOUBT, doubt.reason());
                } else {
                    plans.add(plan);
                }
            });
        }
    }

    /** Files that see different members of one type may rely on those at its start being the same. */
    private static Outcome withFormsChecked(Outcome outcome, List<Seen> forms) {
        boolean differ = forms.stream()
                .collect(Collectors.groupingBy(
                        form -> form.type().target(),
                        Collectors.mapping(form -> labels(form.body()), Collectors.toSet())))
                .values()
                .stream()
                .anyMatch(onOneTarget -> onOneTarget.size() > 1);
        return outcome instanceof Outcome.Safe && differ
                ? new Outcome.InDoubt("not every file sees the same members in it ("
                        + forms.getFirst().type().location() + ")")
                : outcome;
    }

    /** Empty, with the reason noted, if what has to stay together or in sequence leaves nothing to save. */
    private Optional<Plan> bestOrder(LaidOutType type, List<Seen> forms, Outcome outcome) {
        Body body = forms.getFirst().body();
        // The first and the last piece hold the ivars that lie before and after this block.
        int count = body.pieces().size();
        Precedence precedence = new Precedence();
        List<PieceOrder.Form> grouped = forms.stream()
                .map(form -> new PieceOrder.Form(form.type(), group(form)))
                .toList();
        boolean hasEarlier =
                grouped.stream().anyMatch(form -> !form.pieces().getFirst().isEmpty());
        for (int i = 0; i < count; i++) {
            int piece = i + 1;
            forms.forEach(form ->
                    form.body().pieces().get(piece - 1).follows().forEach(other -> precedence.keep(other + 1, piece)));
            if (hasEarlier) {
                precedence.keep(0, piece);
            }
        }
        int movable = forms.stream().anyMatch(form -> form.type().isOpenEnded()) ? lastWithMembers(grouped) : count + 1;
        if (!PieceOrder.best(grouped, movable, precedence).saves()) {
            leave(
                    type,
                    "the members that would have to part are declared together, or need what is declared before them");
            return Optional.empty();
        }
        Sequences sequences = new Sequences(
                safety.sequencesOf(body.key()), forms.stream().map(Seen::body).toList());
        Optional<TypeFact.Sequence> inTheWay = sequences.firstInTheWay(
                precedence, kept -> PieceOrder.best(grouped, movable, kept).saves());
        if (inTheWay.isPresent()) {
            leave(type, inTheWay.get());
            return Optional.empty();
        }
        sequences.addTo(precedence);
        List<InitialiserList.Fixed> fixed = initialisers.fixed(body);
        fixed.forEach(list -> keepInOrder(list.members().stream().mapToInt(body::pieceAt), precedence));
        PieceOrder order = PieceOrder.best(grouped, movable, precedence, paragraphCuts(body), groupsOf(body));
        if (!order.saves()) {
            leave(
                    type,
                    "a constructor that %s would draw -Wreorder (%s)"
                            .formatted(
                                    fixed.getFirst().reason(),
                                    fixed.getFirst().constructor().location()));
            return Optional.empty();
        }
        List<Integer> indexes = order.indexes().stream()
                .filter(index -> index > 0 && index <= count)
                .map(index -> index - 1)
                .toList();
        return Optional.of(new Plan(
                body,
                indexes,
                order.moved().stream().map(index -> index - 1).collect(Collectors.toSet()),
                order,
                initialisers.edits(body, indexes),
                SideEffects.checked(outcome, order, safety, body.key())));
    }

    /** Where paragraphs start, and then around each piece that may be under a heading. Members that all stand alone form no groups. */
    private static List<Integer> paragraphCuts(Body body) {
        int count = body.pieces().size();
        return IntStream.concat(
                        IntStream.range(1, count)
                                .filter(i ->
                                        body.startsParagraph(i) && !(body.standsAlone(i - 1) && body.standsAlone(i))),
                        IntStream.range(0, count)
                                .filter(i -> body.pieces().get(i).leads())
                                .flatMap(i -> IntStream.of(i, i + 1)))
                .distinct()
                .mapToObj(i -> i + 1)
                .toList();
    }

    private static List<Set<Integer>> groupsOf(Body body) {
        Map<Body.Group, Set<Integer>> groups = new LinkedHashMap<>();
        IntStream.range(0, body.pieces().size())
                .forEach(i -> body.pieces()
                        .get(i)
                        .group()
                        .ifPresent(group -> groups.computeIfAbsent(group, _ -> new HashSet<>())
                                .add(i + 1)));
        return List.copyOf(groups.values());
    }

    private String obstacle(Seen form, Body first) {
        if (!form.body().obstacle().isEmpty()) {
            return form.body().obstacle();
        }
        if (UserFiles.isReadOnly(Path.of(first.key().path()))) {
            return "its file is read-only";
        }
        if (!form.type().caveats().isExact()) {
            return "its figures are not exact: " + form.type().caveats().inexactBecause();
        }
        String otherCompiler = form.type().caveats().otherCompiler();
        if (otherCompiler != null
                && !wishes.namesCompiler()
                && draft.followsClang(form.type().target())) {
            return otherCompiler + ". Say with --compiler which builds it";
        }
        if (form.advice().search().wasSkipped() || form.type().isUnion()) {
            return "as " + form.type().name() + " on " + form.type().target()
                    + " it is pinned, packed, volatile or beyond the model";
        }
        return form.body().pieces().stream()
                        .map(Body.Piece::start)
                        .toList()
                        .equals(first.pieces().stream().map(Body.Piece::start).toList())
                ? ""
                : "its text divides differently from one target to the next";
    }

    /** Whether these are the type's members: a line may hold several types, and a header may be read in several forms. */
    private static boolean fits(Body body, LaidOutType type) {
        List<String> written = labels(body);
        return !body.obstacle().isEmpty()
                || (type instanceof LaidOutRecord
                        ? TypeIndex.labels(type).equals(written)
                        : Collections.indexOfSubList(TypeIndex.labels(type), written) >= 0);
    }

    private static List<List<Integer>> group(Seen form) {
        List<List<Integer>> groups = new ArrayList<>();
        int next = Collections.indexOfSubList(TypeIndex.labels(form.type()), labels(form.body()));
        groups.add(IntStream.range(0, next).boxed().toList());
        for (Body.Piece piece : form.body().pieces()) {
            groups.add(
                    IntStream.range(next, next + piece.members().size()).boxed().toList());
            next += piece.members().size();
        }
        groups.add(IntStream.range(next, form.type().members().size()).boxed().toList());
        return groups;
    }

    private static int lastWithMembers(List<PieceOrder.Form> forms) {
        return forms.stream()
                .mapToInt(form -> IntStream.range(0, form.pieces().size())
                        .filter(i -> !form.pieces().get(i).isEmpty())
                        .max()
                        .orElseThrow())
                .min()
                .orElseThrow();
    }

    private static void keepInOrder(IntStream positions, Precedence precedence) {
        int[] pieces = positions.sorted().toArray();
        for (int i = 1; i < pieces.length; i++) {
            precedence.keep(pieces[i - 1] + 1, pieces[i] + 1);
        }
    }

    private static boolean hasPadding(Advice advice) {
        return advice.subject().size() > Advice.lowerBound(advice.subject());
    }

    private void leave(LaidOutType type, TypeFact.Sequence sequence) {
        String reason = sequence.reason() + " (" + sequence.location() + ")";
        if (sequence.grade() == Use.Grade.BREAKS) {
            leave(type, Rewrite.Cause.WOULD_BREAK, reason);
        } else {
            leave(type, "its members keep their sequence, as " + reason);
        }
    }

    private void leave(LaidOutType type, String reason) {
        leave(type, Rewrite.Cause.OTHER, reason);
    }

    private void leave(LaidOutType type, Rewrite.Cause cause, String reason) {
        leftAlone.add(new Rewrite.LeftAlone(type.name(), type.location(), cause, reason));
    }

    private static List<String> labels(Body body) {
        return body.pieces().stream().flatMap(piece -> piece.members().stream()).toList();
    }

    private static String place(Location location) {
        return UserFiles.realPath(Path.of(location.file())) + ":" + location.line();
    }
}
