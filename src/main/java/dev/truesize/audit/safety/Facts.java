package dev.truesize.audit.safety;

import dev.truesize.model.use.Fact;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The facts of all files and targets, sorted by kind. */
final class Facts {
    private final Map<Class<?>, List<Fact>> byKind;
    private final Map<String, List<FileFact.Read>> readings;
    private final Map<Slot, List<Step>> arriving;

    Facts(Stream<Fact> all) {
        this.byKind = all.distinct()
                .collect(Collectors.groupingBy(Fact::getClass, HashMap::new, Collectors.toCollection(ArrayList::new)));
        this.readings = of(FileFact.Read.class).collect(Collectors.groupingBy(FileFact.Read::path));
        of(FileFact.IfUnread.class)
                .filter(code -> wentUnread(code.path(), code.line()))
                .map(FileFact.IfUnread::fact)
                .forEach(fact -> byKind.computeIfAbsent(fact.getClass(), _ -> new ArrayList<>())
                        .add(fact));
        this.arriving = of(Step.class)
                .filter(step -> step.action() instanceof Step.Move)
                .collect(Collectors.groupingBy(step -> ((Step.Move) step.action()).to()));
    }

    <F extends Fact> Stream<F> of(Class<F> kind) {
        return byKind.getOrDefault(kind, List.of()).stream().map(kind::cast);
    }

    /** The steps that leave a pointer in this slot. */
    List<Step> arrivingAt(Slot slot) {
        return arriving.getOrDefault(slot, List.of());
    }

    /** Follows each end back through {@code before}, and gives every slot on the way the first end that it leads to. */
    static <E> Map<Slot, E> leadingTo(
            Stream<E> ends, Function<E, Stream<Slot>> slotsOf, Function<Slot, Stream<Slot>> before) {
        Map<Slot, E> found = new LinkedHashMap<>();
        ends.forEach(end -> {
            Deque<Slot> waiting = slotsOf.apply(end).collect(Collectors.toCollection(ArrayDeque::new));
            while (!waiting.isEmpty()) {
                Slot slot = waiting.remove();
                if (found.putIfAbsent(slot, end) == null) {
                    before.apply(slot).forEach(waiting::add);
                }
            }
        });
        return found;
    }

    Stream<Symbol> symbols(Symbol.Role role) {
        return of(Symbol.class).filter(symbol -> symbol.role() == role);
    }

    Set<String> idsOf(Symbol.Role role) {
        return symbols(role).map(Symbol::id).collect(Collectors.toSet());
    }

    Set<String> files(FileFact.Standing.Kind kind) {
        return of(FileFact.Standing.class)
                .filter(file -> file.kind() == kind)
                .map(FileFact.Standing::path)
                .collect(Collectors.toSet());
    }

    boolean wasRead(String path) {
        return readings.containsKey(path);
    }

    /** Whether every target, and every file that includes this one, skipped a line. */
    boolean wentUnread(String path, int line) {
        return readings.getOrDefault(path, List.of()).stream()
                .allMatch(read -> read.skippedLines().contains(line));
    }

    /** The files that some source file is or includes. */
    Set<String> filesInUse() {
        return of(FileFact.Read.class)
                .filter(FileFact.Read::bySource)
                .map(FileFact.Read::path)
                .collect(Collectors.toSet());
    }
}
