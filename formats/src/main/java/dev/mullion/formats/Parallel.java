package dev.mullion.formats;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** Spreads the reading that comes before a job, such as inference, over threads that end with it. */
public final class Parallel {
    /** So many small steps are done before another thread has started. */
    private static final int SHARE = 32;

    private Parallel() {}

    /** As {@link #forEachInOrder}, for a small step on each of perhaps many files, such as reading its header. */
    public static <T, R> List<R> map(List<T> inputs, int threads, Function<T, R> work) {
        List<List<T>> shares = new ArrayList<>();
        for (int from = 0; from < inputs.size(); from += SHARE) {
            shares.add(inputs.subList(from, Math.min(inputs.size(), from + SHARE)));
        }
        List<R> results = new ArrayList<>();
        forEachInOrder(shares, threads, share -> share.stream().map(work).toList(), results::addAll);
        return results;
    }

    /** The results reach {@code next} on the caller's thread and in order, so the first failure is always the same. */
    public static <T, R> void forEachInOrder(List<T> inputs, int threads, Function<T, R> work, Consumer<R> next) {
        if (inputs.size() < 2 || threads < 2) {
            for (T input : inputs) {
                checkNotStopped();
                next.accept(work.apply(input));
            }
            return;
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().name("mullion-inference").daemon().factory())) {
            try {
                List<Future<R>> ahead = new ArrayList<>();
                for (T input : inputs) {
                    ahead.add(pool.submit(() -> work.apply(input)));
                    if (ahead.size() > 2 * threads) {
                        next.accept(await(ahead.removeFirst()));
                    }
                }
                ahead.forEach(result -> next.accept(await(result)));
            } finally {
                pool.shutdownNow();
            }
        }
    }

    /** Long work calls this now and then, so that it ends when its statement is stopped. */
    public static void checkNotStopped() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    private static <R> R await(Future<R> result) {
        try {
            return result.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
        }
    }
}
