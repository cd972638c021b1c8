package dev.truesize.audit.gate;

import static java.util.stream.Collectors.joining;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.TypeDifference;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holds types to a baseline. A type fails when it grows, changes block or moves a member. */
public final class BaselineGate {
    /** The first version of a baseline that has all that this gate looks at. */
    private static final int WITH_EMBEDDED_MEMBERS = 2;

    private final Baseline stored;
    private final String file;
    private final boolean onlyGrowth;
    private final Finder elsewhere;
    private final List<Change> changes = new ArrayList<>();
    private int compared;

    /** Looks for types beyond those that are audited. */
    public interface Finder {
        /** The location of each named type that still exists. */
        Map<String, Location> find(Target target, List<String> names);
    }

    /** {@code file} holds the baseline. With {@code onlyGrowth}, a change fails only if the size or the block is larger. */
    public BaselineGate(Baseline stored, String file, boolean onlyGrowth, Finder elsewhere) {
        this.onlyGrowth = onlyGrowth;
        this.stored = stored;
        this.file = file;
        this.elsewhere = elsewhere;
    }

    public Gate hold(List<Prediction> predictions) {
        predictions.forEach(this::hold);
        if (compared == 0 && changes.stream().noneMatch(change -> change.effect() == Change.Effect.MISSED)) {
            throw new InputException(file + ": has no type in common with these files, so nothing was compared");
        }
        Set<Target> others = new LinkedHashSet<>(stored.knownTargets());
        predictions.forEach(prediction -> others.remove(prediction.target()));
        others.forEach(target ->
                add(target, file, Change.Effect.UNMATCHED, "has types for this target too, which --target leaves out"));
        return new Gate(compared, 0, changes);
    }

    private void hold(Prediction prediction) {
        Target target = prediction.target();
        Baseline.OnTarget whole = stored.targets().get(target.name());
        if (whole == null) {
            throw new InputException(file + ": holds nothing for " + target + ", only for "
                    + String.join(", ", stored.targets().keySet()));
        }
        Baseline.OnTarget was = whole.layouts();
        Baseline.OnTarget now = Baseline.OnTarget.of(prediction, Math.min(stored.version(), WITH_EMBEDDED_MEMBERS));
        if (!Objects.equals(was.allocator(), now.allocator())) {
            throw new InputException("%s: was written for %s on %s, not for %s"
                    .formatted(file, Objects.toString(was.allocator(), "no allocator"), target, now.allocator()));
        }
        if (stored.version() < WITH_EMBEDDED_MEMBERS
                && !now.equals(Baseline.OnTarget.of(prediction, WITH_EMBEDDED_MEMBERS))) {
            add(
                    target,
                    "the members of embedded types",
                    Change.Effect.UNMATCHED,
                    "version 1 of a baseline lacks them; write it again");
        }
        Map<String, Baseline.Type> guarded = withoutBlankSwiftClasses(was.types(), prediction);
        Map<String, Baseline.Type> types = BaselineKeys.underStoredKeys(now.types(), guarded);
        List<String> gone = new ArrayList<>();
        for (String key : new TreeSet<>(union(guarded, types))) {
            Baseline.Type before = guarded.get(key);
            Baseline.Type after = types.get(key);
            if (before == null) {
                add(target, key, Change.Effect.UNMATCHED, "is new");
            } else if (after == null) {
                gone.add(key);
            } else {
                compared++;
                judge(target, key, TypeDifference.of(before, after));
            }
        }
        if (!gone.isEmpty()) {
            explainGone(prediction, gone);
        }
    }

    /** Earlier releases stored a Swift class that is laid out at run time with no figure at all, which guards nothing. */
    private static Map<String, Baseline.Type> withoutBlankSwiftClasses(
            Map<String, Baseline.Type> stored, Prediction prediction) {
        Map<String, Baseline.Type> guarded = new HashMap<>(stored);
        Baseline.Type blank = new Baseline.Type(0, null, List.of(), Map.of(), null);
        for (LaidOutType type : prediction.types()) {
            if (type instanceof LaidOutSwiftType swift
                    && swift.declaration().has(SwiftDeclaration.Trait.LAID_OUT_AT_RUN_TIME)
                    && (type.isSized() || !type.caveats().isExact())) {
                type.names().forEach(name -> guarded.remove(name, blank));
            }
        }
        return guarded;
    }

    /** A guarded type must not escape by becoming unreadable, or by breaking its file. */
    private void explainGone(Prediction prediction, List<String> keys) {
        Target target = prediction.target();
        List<Unread> unread = prediction.declarations().unread();
        List<String> names = keys.stream()
                .filter(key -> key.equals(BaselineKeys.nameIn(key)))
                .toList();
        Map<String, Location> moved = names.isEmpty() ? Map.of() : elsewhere.find(target, names);
        Map<String, String> guessed = new HashMap<>();
        prediction.types().stream()
                .filter(type -> !type.caveats().isExact())
                .forEach(type -> guessed.put(type.name(), type.caveats().inexactBecause()));
        for (String key : keys) {
            Optional<Unread> itself = unread.stream()
                    .filter(one ->
                            one instanceof Unread.Type type && type.names().contains(BaselineKeys.nameIn(key)))
                    .findFirst();
            if (itself.isPresent()) {
                add(
                        target,
                        key,
                        Change.Effect.MISSED,
                        "is still there, but can no longer be read: "
                                + itself.get().reason());
            } else if (guessed.containsKey(BaselineKeys.nameIn(key))) {
                add(
                        target,
                        key,
                        Change.Effect.MISSED,
                        "is still there, but not exact: " + guessed.get(BaselineKeys.nameIn(key)));
            } else if (moved.containsKey(key)) {
                add(
                        target,
                        key,
                        Change.Effect.MISSED,
                        "is now at " + moved.get(key) + ", which is not audited; name that file too");
            } else if (unread.stream().anyMatch(Unread.File.class::isInstance)) {
                add(target, key, Change.Effect.MISSED, "is gone, and may be in a file that was skipped");
            } else {
                add(
                        target,
                        key,
                        Change.Effect.UNMATCHED,
                        "is gone, or is not among the files and types that were asked for");
            }
        }
    }

    private void judge(Target target, String type, TypeDifference difference) {
        List<String> members = difference.members().stream()
                .filter(pair -> !pair.staysInPlace())
                .map(BaselineGate::line)
                .toList();
        long moved = difference.members().stream()
                .filter(TypeDifference.MemberPair::moved)
                .count();
        boolean sameBlock = difference.sameBlock();
        String summary = Stream.of(
                        difference.sizeInWords(),
                        sameBlock
                                ? ""
                                : "block "
                                        + Objects.toString(difference.before().block(), "unknown") + " -> "
                                        + Objects.toString(difference.after().block(), "unknown"),
                        moved == 0 ? "" : Words.count(moved, "member") + " moved")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        if (!summary.isEmpty() || !members.isEmpty()) {
            boolean fails = difference.grew() || (!onlyGrowth && (!sameBlock || moved > 0));
            changes.add(new Change(
                    Change.Rule.BASELINE,
                    new Location(file, 0),
                    target,
                    type,
                    fails ? Change.Effect.FAILS : Change.Effect.NOTE,
                    summary.isEmpty() ? "has other members, in the same size" : summary,
                    members));
        }
    }

    private static String line(TypeDifference.MemberPair pair) {
        if (pair.was() == null) {
            return "+ " + pair.path() + ": " + pair.now();
        }
        return pair.now() == null
                ? "- " + pair.path() + ": " + pair.was()
                : "~ " + pair.path() + ": " + pair.was() + " -> " + pair.now();
    }

    private void add(Target target, String type, Change.Effect effect, String summary) {
        changes.add(new Change(Change.Rule.BASELINE, new Location(file, 0), target, type, effect, summary));
    }

    private static Set<String> union(Map<String, ?> first, Map<String, ?> second) {
        Set<String> names = new LinkedHashSet<>(first.keySet());
        names.addAll(second.keySet());
        return names;
    }
}
