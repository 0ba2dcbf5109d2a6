package dev.mullion.session.trigger;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.CallerSource;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Stands for a stream in a job, and lets the thread of the triggers put in its rows and watermarks. */
final class Gate implements StreamTable {
    private final String description;
    private final StructType schema;
    private final int eventTime;
    private final List<Entrance> entrances = new ArrayList<>();
    private final CountDownLatch end = new CountDownLatch(1);
    private volatile boolean isRefused;

    /** One scan of the stream. */
    private record Entrance(List<Integer> fields, CompletableFuture<SourceOutput> output) {}

    Gate(String description, StructType schema, int eventTime) {
        this.description = description;
        this.schema = schema;
        this.eventTime = eventTime;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public int eventTime() {
        return eventTime;
    }

    @Override
    public long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        Entrance entrance = new Entrance(fields, new CompletableFuture<>());
        entrances.add(entrance);
        return CallerSource.of("A query of Structured Streaming", output -> {
            entrance.output.complete(output);
            end.await();
        });
    }

    /** The fields that any scan of the built job reads, in order. */
    List<Integer> fields() {
        return entrances.stream()
                .flatMap(entrance -> entrance.fields.stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Waits until the job is ready, and takes the rows, which have the columns of {@link #fields}, through it. */
    void emit(Batch batch) {
        List<Integer> given = fields();
        for (Entrance entrance : entrances) {
            int[] positions = entrance.fields.stream().mapToInt(given::indexOf).toArray();
            Batch own = batch.size() == 0 ? batch : batch.select(positions).withSteps(batch.steps());
            send(entrance, output -> output.emit(own));
        }
    }

    void markIdle() {
        entrances.forEach(entrance -> send(entrance, SourceOutput::markIdle));
    }

    private void send(Entrance entrance, Consumer<SourceOutput> event) {
        try {
            event.accept(entrance.output.get());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the query was stopped");
        } catch (CancellationException | ExecutionException ended) {
            // The job has failed, or a LIMIT has all its rows. Its own thread tells which.
            isRefused = true;
        }
    }

    /** Whether the job has turned something away, because it is ending. */
    boolean isRefused() {
        return isRefused;
    }

    /** Ends the stream. */
    void end() {
        end.countDown();
    }

    /** Keeps {@link #emit} from waiting for a job that has ended before it was ready. */
    void abandon() {
        entrances.forEach(entrance -> entrance.output.cancel(false));
    }
}
