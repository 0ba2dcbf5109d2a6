package dev.mullion.engine.batch;

import dev.mullion.columns.setting.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * The threads of one job. Whoever has parts to run works on them itself, and takes on helpers while the job has threads
 * to spare, so a part can run parts of its own without waiting for a pool.
 */
public final class Workers {
    private static final long LEAST_HELD_BYTES = 1 << 20;

    private final Executor executor;
    private final Semaphore spare;
    private final long maxHeldBytes;

    public Workers(Executor executor, Settings settings) {
        this.executor = executor;
        spare = new Semaphore(settings.threads() - 1);
        maxHeldBytes = Math.max(LEAST_HELD_BYTES, settings.memoryLimit() / 8);
    }

    /** Runs the parts in parallel and gives their rows to the sink in order. All threads are done when it returns. */
    public void run(List<Part> parts, Part.Sink sink) {
        if (parts.size() == 1) {
            parts.getFirst().run(sink);
            return;
        }
        OrderedRun run = new OrderedRun(parts, sink, maxHeldBytes);
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        while (helpers.size() < parts.size() - 1 && spare.tryAcquire()) {
            helpers.add(CompletableFuture.runAsync(
                    () -> {
                        run.help();
                        spare.release();
                    },
                    executor));
        }
        run.work();
        await(CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new)), run);
        run.rethrow();
    }

    /** An interrupt reaches only the caller's thread, which must pass it on. */
    private static void await(CompletableFuture<Void> helpers, OrderedRun run) {
        Lingering.until(helpers::isDone);
        try {
            helpers.get();
        } catch (InterruptedException e) {
            run.cancel();
            Thread.currentThread().interrupt();
            helpers.join();
        } catch (ExecutionException e) {
            OrderedRun.rethrow(e.getCause());
        }
    }
}
