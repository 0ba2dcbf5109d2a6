package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a source that pushes its rows, and keeps them for the next trigger. A full buffer makes the source wait. */
public final class BufferedSource implements TriggerSource {
    private static final String DELIVERIES = "deliveries";
    private static final long MAX_ROWS = 1 << 20;

    /** What holding a batch costs, as a number of rows. */
    private static final int BATCH_COST = 32;

    private final boolean isEndless;
    private final int batchSize;
    private final Clock clock;
    private final Thread thread;
    private final List<Runnable> stopActions = new ArrayList<>();
    private List<StreamSource> waiting = new ArrayList<>();
    private long waitingRows;
    private long deliveries;
    private boolean isFrozen;
    private boolean isClosed;
    private boolean returned;
    private @Nullable Throwable failure;

    /** All the rows of a source that is not endless count as available. */
    public BufferedSource(StreamSource source, boolean isEndless, int batchSize, Clock clock) {
        this.isEndless = isEndless;
        this.batchSize = batchSize;
        this.clock = clock;
        thread = Thread.ofPlatform().name("mullion-source").daemon().start(() -> pump(source));
    }

    private void pump(StreamSource source) {
        try {
            source.run(new Buffer());
            synchronized (this) {
                returned = true;
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            synchronized (this) {
                failure = e;
            }
        }
    }

    @Override
    public synchronized Optional<Input> next(boolean limited) {
        if (waiting.isEmpty()) {
            return switch (failure) {
                case null -> Optional.empty();
                case RuntimeException own -> throw own;
                default -> throw new IllegalStateException(failure);
            };
        }
        List<StreamSource> taken = waiting;
        waiting = new ArrayList<>();
        waitingRows = 0;
        deliveries += taken.size();
        notifyAll();
        StreamSource rows = output -> {
            for (StreamSource each : taken) {
                each.run(output);
            }
        };
        return Optional.of(new Input(rows, String.valueOf(deliveries)));
    }

    @Override
    public synchronized Map<String, Long> position() {
        return Map.of(DELIVERIES, deliveries);
    }

    /** A source that pushes cannot be asked for earlier rows, so only the count goes on. */
    @Override
    public synchronized void seek(Map<String, Long> position) {
        deliveries = position.getOrDefault(DELIVERIES, 0L);
    }

    @Override
    public Optional<Input> again() {
        return Optional.empty();
    }

    @Override
    public boolean canGoBack() {
        return false;
    }

    @Override
    public synchronized void endAtAvailable() {
        isFrozen = isEndless;
    }

    /** The end is yet to come for whoever asks, also if the source has just returned. It closes the last windows. */
    @Override
    public boolean hasMoreComing() {
        return !isEndless;
    }

    @Override
    public synchronized boolean hasEnded() {
        return returned && waiting.isEmpty();
    }

    @Override
    public void close() {
        List<Runnable> actions;
        synchronized (this) {
            isClosed = true;
            actions = List.copyOf(stopActions);
            notifyAll();
        }
        try {
            actions.forEach(Runnable::run);
        } finally {
            thread.interrupt();
            try {
                thread.join();
            } catch (InterruptedException again) {
                Thread.currentThread().interrupt(); // Asked again to stop: wait no longer.
            }
        }
    }

    private synchronized void add(StreamSource delivery, int rows) {
        try {
            while (!isClosed && (isFrozen || waitingRows >= MAX_ROWS)) {
                wait();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the source was interrupted");
        }
        if (isClosed) {
            throw new CancellationException("the query has stopped");
        }
        waiting.add(delivery);
        waitingRows += rows + BATCH_COST;
    }

    private final class Buffer implements SourceOutput {
        @Override
        public int batchSize() {
            return batchSize;
        }

        @Override
        public Clock clock() {
            return clock;
        }

        @Override
        public void emit(Batch batch) {
            add(output -> output.emit(batch), batch.size());
        }

        /** The pieces go into one trigger, and are read then. */
        @Override
        public void read(List<Piece> pieces, long skipped) {
            add(output -> output.read(pieces, skipped), 0);
        }

        @Override
        public void markIdle() {
            add(SourceOutput::markIdle, 0);
        }

        @Override
        public void onStop(Runnable action) {
            synchronized (BufferedSource.this) {
                if (!isClosed) {
                    stopActions.add(action);
                    return;
                }
            }
            action.run();
        }
    }
}
