package dev.truesize.toolchain.process;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs work on threads whose stacks are deep enough for types that are nested to the limit. */
public final class Parallel {
    /** Untouched stack costs no memory. */
    private static final long STACK_SIZE = 256L << 20;

    private static final int RESULTS_PER_CORE = 8;

    private Parallel() {}

    /** Starts work now; the supplier waits for its result, or throws what it threw. */
    public static <T> Supplier<T> start(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread.ofPlatform().daemon().stackSize(STACK_SIZE).start(task);
        return () -> join(task);
    }

    /** Maps items on as many threads as there are cores. The results, and the first failure, keep the items' order. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        List<FutureTask<R>> tasks = items.stream()
                .map(item -> new FutureTask<>(() -> work.apply(item)))
                .toList();
        for (int i = 0; i < Math.min(tasks.size(), Runtime.getRuntime().availableProcessors()); i++) {
            // A task that another thread has taken returns at once.
            Thread.ofPlatform().daemon().stackSize(STACK_SIZE).start(() -> tasks.forEach(FutureTask::run));
        }
        try {
            return tasks.stream().map(Parallel::join).toList();
        } finally {
            tasks.forEach(task -> task.cancel(false));
        }
    }

    /** As {@link #map}, but hands over each result as soon as its turn comes, and holds only a few at a time. */
    public static <T, R> void forEachInOrder(List<T> items, Function<T, R> work, BiConsumer<T, R> consumer) {
        int cores = Runtime.getRuntime().availableProcessors();
        ExecutorService pool = Executors.newFixedThreadPool(
                cores, Thread.ofPlatform().daemon().stackSize(STACK_SIZE).factory());
        try {
            Deque<Future<R>> started = new ArrayDeque<>();
            Iterator<T> ahead = items.iterator();
            for (T item : items) {
                while (ahead.hasNext() && started.size() < RESULTS_PER_CORE * cores) {
                    T next = ahead.next();
                    started.add(pool.submit(() -> work.apply(next)));
                }
                consumer.accept(item, join(started.remove()));
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private static <T> T join(Future<T> task) {
        try {
            return task.get();
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case RuntimeException unchecked -> throw unchecked;
                case Error error -> throw error;
                case null, default -> throw new IllegalStateException(e);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
