package dev.mullion.stream.source;

import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.watermark.Watermark;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A source that a test feeds from its own thread while one job runs. Its calls wait until the job has started. */
public final class ManualSource<T> implements SourceFunction<T> {
    private static final int START_SECONDS = 30;

    private final transient CompletableFuture<SourceContext<T>> started = new CompletableFuture<>();
    private final transient CountDownLatch finished = new CountDownLatch(1);

    public void send(T element) {
        context().collect(element);
    }

    public void send(T element, long timestamp) {
        context().collectWithTimestamp(element, timestamp);
    }

    public void sendWatermark(long watermark) {
        context().emitWatermark(new Watermark(watermark));
    }

    /** Ends the stream. */
    public void finish() {
        finished.countDown();
    }

    @Override
    public void run(SourceContext<T> context) throws InterruptedException {
        started.complete(context);
        finished.await();
    }

    @Override
    public void cancel() {
        started.cancel(false);
        finish();
    }

    private SourceContext<T> context() {
        if (finished.getCount() == 0) {
            throw new IllegalStateException("The source has ended, or its job has stopped.");
        }
        try {
            return started.get(START_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the sending thread was interrupted");
        } catch (ExecutionException | TimeoutException e) {
            throw new IllegalStateException(
                    "No job runs this source. Call executeAsync first, and see whether it failed.", e);
        }
    }
}
