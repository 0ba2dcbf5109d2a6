package dev.mullion.python.udf;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.python.worker.Conversation;
import dev.mullion.python.worker.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a part's rows into batches of the size that the function wants, and collects what it gives for them. */
final class Calls implements AutoCloseable {
    /** Wide rows go before they fill a batch. */
    private static final long MOST_BYTES = 16 << 20;

    final BatchQueue results = new BatchQueue();

    private final Task task;
    private final boolean iterates;
    private final int partition;
    private final BatchQueue waiting = new BatchQueue();
    private long waitingBytes;
    private boolean hasEnded;
    private @Nullable Conversation conversation;

    /** @param iterates whether one call takes all the batches */
    Calls(Task task, boolean iterates, int partition) {
        this.task = task;
        this.iterates = iterates;
        this.partition = partition;
    }

    /** The results for rows that are all there is. */
    static Batch inBatches(Task task, Batch rows) {
        List<Batch> results = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            int count = Math.min(task.batchRows(), rows.size() - from);
            results.add(task.call(rows.slice(from, count), 0));
            from += count;
        }
        return Batch.concat(results);
    }

    void add(Batch rows) {
        waiting.add(rows);
        waitingBytes += BatchSizes.flat(rows);
    }

    void end() {
        hasEnded = true;
    }

    boolean hasReturned() {
        return conversation != null && conversation.isOver();
    }

    /** Takes one step towards more results, and says whether that was possible without more rows. */
    boolean advance() {
        if (hasReturned()) {
            return false;
        }
        if (conversation != null && !conversation.isAsking()) {
            conversation.listen().forEach(results::add);
            return true;
        }
        if (!hasEnded && waiting.rows() < task.batchRows() && waitingBytes < MOST_BYTES) {
            return false;
        }
        if (!iterates) {
            if (waiting.rows() == 0) {
                return false;
            }
            results.add(task.call(next(), partition));
        } else if (conversation == null) {
            conversation = task.start(partition);
        } else if (waiting.rows() > 0) {
            conversation.feed(next());
        } else {
            conversation.endInput();
        }
        return true;
    }

    private Batch next() {
        long before = waiting.rows();
        Batch rows = waiting.take(task.batchRows());
        waitingBytes = waitingBytes / before * waiting.rows();
        return rows;
    }

    @Override
    public void close() {
        if (conversation != null) {
            conversation.close();
        }
    }
}
