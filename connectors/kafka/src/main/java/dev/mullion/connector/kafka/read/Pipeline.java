package dev.mullion.connector.kafka.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Fetches on one thread, decodes on others, and hands the rows over in their order on the caller's. */
final class Pipeline {
    /** Messages, perhaps none, and what takes their rows. */
    record Delivery(List<ConsumerRecord<byte[], byte[]>> messages, Consumer<Batch> taker) {}

    /** Where the deliveries come from. */
    interface Feed {
        boolean hasEnded();

        List<Delivery> next();
    }

    @SuppressWarnings("UnnecessaryLambda") // It is told by its identity.
    private static final Runnable END = () -> {};

    private final ThreadLocal<Function<List<ConsumerRecord<byte[], byte[]>>, Batch>> decoders;
    private final ExecutorService threads;
    private final ExecutorService fetching = Executors.newSingleThreadExecutor(named("mullion-kafka-fetch"));
    private final BlockingQueue<Future<Runnable>> handovers;

    @SuppressWarnings("ThreadLocalUsage") // The threads end with the pipeline.
    private Pipeline(Decoding decoding, int decodingThreads) {
        decoders = ThreadLocal.withInitial(decoding::newDecoder);
        threads = Executors.newFixedThreadPool(decodingThreads, named("mullion-kafka-decode"));
        handovers = new ArrayBlockingQueue<>(2 * decodingThreads + 2);
    }

    /** Returns when the feed has ended. However it returns, no thread uses the feed any more. */
    static void run(Feed feed, Decoding decoding, int decodingThreads) throws InterruptedException {
        new Pipeline(decoding, decodingThreads).run(feed);
    }

    private void run(Feed feed) throws InterruptedException {
        try {
            fetching.execute(() -> fetch(feed));
            for (Runnable next = handovers.take().get();
                    next != END;
                    next = handovers.take().get()) {
                next.run();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } finally {
            fetching.shutdownNow();
            fetching.close();
            threads.shutdownNow();
            threads.close();
        }
    }

    private void fetch(Feed feed) {
        try {
            handovers.put(fetchAll(feed));
        } catch (InterruptedException stopped) {
            // Nobody waits for the rows any more.
        }
    }

    /** Gives the last handover. A failure takes its turn behind the rows that came before it. */
    private Future<Runnable> fetchAll(Feed feed) throws InterruptedException {
        try {
            while (!feed.hasEnded()) {
                for (Delivery delivery : feed.next()) {
                    handovers.put(threads.submit(() -> decode(delivery)));
                }
            }
            return CompletableFuture.completedFuture(END);
        } catch (RuntimeException | Error e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Runnable decode(Delivery delivery) {
        Batch rows =
                delivery.messages().isEmpty() ? new Batch(0) : decoders.get().apply(delivery.messages());
        Consumer<Batch> taker = delivery.taker();
        return () -> taker.accept(rows);
    }

    private static ThreadFactory named(String name) {
        return Thread.ofPlatform().name(name).daemon().factory();
    }
}
