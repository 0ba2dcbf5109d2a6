package dev.mullion.stream.source;

import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.watermark.Watermark;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** A source that a test feeds from its own thread while one job runs. Its calls wait until the job has started. */
public final class ManualSource<T> implements SourceFunction<T> {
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
        return started.join();
    }
}
