package dev.mullion;

import dev.mullion.session.Background;
import dev.mullion.session.Faults;
import dev.mullion.stream.CloseableIterator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The rows of a query that runs in the background, a few batches ahead of the reader. */
final class RowIterator implements CloseableIterator<Row> {
    private static final int BATCHES_AHEAD = 2;
    private static final long RECHECK_MILLISECONDS = 20;

    private final BlockingQueue<List<Row>> ahead = new ArrayBlockingQueue<>(BATCHES_AHEAD);
    private final Deque<Row> current = new ArrayDeque<>();
    private final Future<?> job;
    private final Background background;
    private volatile boolean ended;

    RowIterator(DataFrame frame) {
        background = frame.session.state.background();
        job = background.start(() -> {
            Actions.forEach(frame, this::put);
            put(List.of());
        });
    }

    /** Any of the job's threads may wait here, and an interrupt reaches only the first. */
    private void put(List<Row> rows) {
        while (!Background.interruptibly(() -> ahead.offer(rows, RECHECK_MILLISECONDS, TimeUnit.MILLISECONDS))) {
            if (ended || background.isClosed()) {
                throw Faults.name(new CancellationException());
            }
        }
    }

    @Override
    public boolean hasNext() {
        while (current.isEmpty() && !ended) {
            boolean wasDone = job.isDone();
            Optional<List<Row>> rows = Background.interruptibly(
                    () -> Optional.ofNullable(ahead.poll(RECHECK_MILLISECONDS, TimeUnit.MILLISECONDS)));
            if (rows.isPresent()) {
                current.addAll(rows.get());
                ended = current.isEmpty();
            } else if (wasDone) {
                Background.await(job);
            }
        }
        return !current.isEmpty();
    }

    Row peek() {
        if (!hasNext()) {
            throw new NoSuchElementException("The DataFrame has no more rows.");
        }
        return current.getFirst();
    }

    @Override
    public Row next() {
        Row row = peek();
        current.removeFirst();
        return row;
    }

    @Override
    public void close() {
        ended = true;
        current.clear();
        job.cancel(true);
    }
}
