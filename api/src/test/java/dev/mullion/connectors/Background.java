package dev.mullion.connectors;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** An endless statement on a thread of its own. Closing cancels it and waits for its end. */
final class Background implements AutoCloseable {
    private final CompletableFuture<RuntimeException> failure = new CompletableFuture<>();
    private final Thread thread;

    Background(Runnable statement) {
        thread = Thread.ofPlatform().start(() -> {
            try {
                statement.run();
                failure.completeExceptionally(new AssertionError("the statement ended"));
            } catch (RuntimeException e) {
                failure.complete(e);
            }
        });
    }

    void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            if (failure.isDone()) {
                throw failure.join();
            }
            Thread.sleep(2);
        }
    }

    RuntimeException awaitFailure() throws Exception {
        return failure.get();
    }

    @Override
    public void close() {
        thread.interrupt();
        failure.join();
    }
}
