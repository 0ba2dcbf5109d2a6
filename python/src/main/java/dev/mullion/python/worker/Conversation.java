package dev.mullion.python.worker;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.python.arrow.ArrowStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One run of a task, on a worker that is borrowed until the function returns or this is closed. */
public final class Conversation implements AutoCloseable {
    static final Ranges NO_RANGES = new Ranges(0, new int[0], new int[0], false);

    private enum State {
        NEW,
        WORKING,
        ASKING,
        OVER
    }

    private final WorkerPool pool;
    private final Task task;
    private final Worker worker;
    private State state = State.NEW;

    Conversation(WorkerPool pool, Task task) {
        this.pool = pool;
        this.task = task;
        worker = pool.borrow(task.launch());
    }

    Batch call(Batch rows, Ranges ranges, int partition) {
        byte[] stream = ArrowStream.write(task.input(), rows);
        say(new Message(Message.Tag.CALL, worker.prepare(task, partition), stream, bounds(ranges)));
        List<Batch> results = new ArrayList<>();
        while (!isOver()) {
            results.addAll(listen());
        }
        return results.isEmpty() ? task.noResults() : Batch.concat(results);
    }

    void start(int partition) {
        say(new Message(Message.Tag.START, worker.prepare(task, partition)));
    }

    /** Whether the function has returned. */
    public boolean isOver() {
        return state == State.OVER;
    }

    /** Whether the function waits for {@link #feed} or {@link #endInput}. */
    public boolean isAsking() {
        return state == State.ASKING;
    }

    public void feed(Batch rows) {
        say(new Message(Message.Tag.ROWS, ArrowStream.write(task.input(), rows), bounds(NO_RANGES)));
    }

    public void endInput() {
        say(new Message(Message.Tag.END));
    }

    /** Waits until the function gives results, asks for rows or returns. */
    public List<Batch> listen() {
        Message message = hear();
        if (message.tag() == Message.Tag.FAILED) {
            throw PythonErrors.EXCEPTION.error("%s failed in the Python worker.\n%s", task.name(), message.text());
        }
        return message.tag() == Message.Tag.ROWS
                ? Results.checked(
                        task, ArrowStream.read(ByteBuffer.wrap(message.parts().getFirst()), Integer.MAX_VALUE))
                : List.of();
    }

    private void say(Message message) {
        state = State.WORKING;
        worker.send(message);
    }

    private Message hear() {
        Message message = worker.receive();
        if (message.tag() == Message.Tag.MORE) {
            state = State.ASKING;
        } else if (message.tag() != Message.Tag.ROWS) {
            leave();
        }
        return message;
    }

    private static byte[] bounds(Ranges ranges) {
        ByteBuffer bounds = ByteBuffer.allocate(8 * ranges.size()).order(ByteOrder.nativeOrder());
        for (int i = 0; i < ranges.size(); i++) {
            bounds.putInt(ranges.starts()[i]).putInt(ranges.ends()[i]);
        }
        return bounds.array();
    }

    @Override
    public void close() {
        if (state == State.NEW) {
            leave();
        } else if (!isOver()) {
            boolean isIdle = false;
            try {
                isIdle = abort();
            } finally {
                if (!isIdle) {
                    worker.kill();
                }
                leave();
            }
        }
    }

    /** Asks the function to end, and says whether it did so in time. */
    private boolean abort() {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        CompletableFuture<Void> watch = ended.orTimeout(pool.grace.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    worker.kill();
                    return null;
                });
        try {
            Message.Tag heard = isAsking() ? Message.Tag.MORE : Message.Tag.ROWS;
            while (heard == Message.Tag.MORE || heard == Message.Tag.ROWS) {
                if (heard == Message.Tag.MORE) {
                    worker.send(new Message(Message.Tag.ABORT));
                }
                heard = worker.receive().tag();
            }
            return true;
        } catch (MullionException | CancellationException killed) {
            return false;
        } finally {
            ended.complete(null);
            watch.join();
        }
    }

    private void leave() {
        state = State.OVER;
        pool.giveBack(worker);
    }
}
