package dev.mullion.connector.jdbc.read;

import dev.mullion.connector.jdbc.database.Link;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Ends a query when the thread that waits for it is interrupted, which a driver that reads its socket does not notice. */
final class Canceller implements AutoCloseable {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private final Link link;
    private final Statement statement;
    private final Thread watcher = Thread.ofVirtual().unstarted(this::watch);
    private volatile @Nullable Thread waiting;
    private volatile boolean hasCancelled;

    interface Call<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    Canceller(Link link, Statement statement) {
        this.link = link;
        this.statement = statement;
        watcher.start();
    }

    /** A query that was cancelled may fail, or seem to have ended, and neither is its outcome. */
    @SuppressWarnings({"Finally", "ThrowFromFinallyBlock"})
    <T extends @Nullable Object, E extends Exception> T run(Call<T, E> call) throws E {
        waiting = Thread.currentThread();
        try {
            return call.run();
        } finally {
            waiting = null;
            if (hasCancelled) {
                throw new CancellationException("interrupted while waiting for the database");
            }
        }
    }

    private void watch() {
        try {
            for (Thread thread = waiting; thread == null || !thread.isInterrupted(); thread = waiting) {
                Thread.sleep(BETWEEN_LOOKS);
            }
        } catch (InterruptedException closed) {
            return;
        }
        hasCancelled = true;
        try {
            statement.cancel();
        } catch (SQLException unsupported) {
            // The server then stops when it finds the connection gone.
        }
        link.abandon();
    }

    @Override
    public void close() {
        if (!hasCancelled) {
            watcher.interrupt();
        }
    }
}
