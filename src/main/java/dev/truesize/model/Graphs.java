package dev.truesize.model;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** Walks a graph that may have cycles. */
public final class Graphs {
    private Graphs() {}

    /** The starts, and all that they lead to, the nearest first. */
    public static <T> Set<T> reachable(Collection<T> starts, Function<T, ? extends Collection<T>> next) {
        Set<T> reached = new LinkedHashSet<>(starts);
        for (Deque<T> waiting = new ArrayDeque<>(reached); !waiting.isEmpty(); ) {
            next.apply(waiting.remove()).stream().filter(reached::add).forEach(waiting::add);
        }
        return reached;
    }
}
