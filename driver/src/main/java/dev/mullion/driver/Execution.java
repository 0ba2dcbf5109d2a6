package dev.mullion.driver;

import dev.mullion.FrontEnd;
import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.session.Faults;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One statement on a thread of its own, so that it can be stopped, and so that it stays a few batches ahead of its reader. */
final class Execution {
    private static final int BATCHES_AHEAD = 2;

    private final Parsed statement;
    private final Session session;
    private final long maxRows;
    private final int timeoutSeconds;
    private final Thread thread;
    private final Deque<Batch> ahead = new ArrayDeque<>();

    /** Only the reader's waiting uses it up, so a slow reader meets no timeout. */
    private long nanosLeft;

    private @Nullable Result result;
    private boolean isLive;
    private @Nullable RunReport report;
    private @Nullable MullionException failure;
    private volatile @Nullable SQLException whyStopped;

    /** Starts the statement. A limit of zero is none. */
    Execution(Parsed statement, Session session, long maxRows, int timeoutSeconds) {
        this.statement = statement;
        this.session = session;
        this.maxRows = maxRows;
        this.timeoutSeconds = timeoutSeconds;
        nanosLeft = timeoutSeconds == 0 ? Long.MAX_VALUE : TimeUnit.SECONDS.toNanos(timeoutSeconds);
        thread = FrontEnd.state(session).background().launch(this::run);
    }

    private void run() {
        try {
            finish(Faults.named(this::execute), null);
        } catch (MullionException error) {
            finish(null, error);
        } catch (Error fault) {
            finish(null, Faults.name(fault));
        }
    }

    private RunReport execute() {
        Result all = statement.execute(session);
        if (!statement.givesRows()) {
            return all.commandReport();
        }
        if (all.isLive() && all.updates()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The query keeps updating its rows, which a result set cannot show.")
                    .hint("Group by a time window, or insert into a table that takes updates.");
        }
        Result wanted = maxRows == 0 ? all : all.limit(maxRows);
        begin(wanted);
        return wanted.forEachBatch(this::put);
    }

    private synchronized void begin(Result rows) {
        result = rows;
        isLive = rows.isLive();
        notifyAll();
    }

    private synchronized void put(Batch batch) {
        while (ahead.size() >= BATCHES_AHEAD && whyStopped == null) {
            try {
                wait();
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
        if (whyStopped != null) {
            throw new CancellationException();
        }
        ahead.add(batch);
        notifyAll();
    }

    private synchronized void finish(@Nullable RunReport success, @Nullable MullionException error) {
        report = success;
        failure = error;
        notifyAll();
    }

    /** Waits for the first rows, so that most errors come from here, but not for those of a stream that may be quiet. */
    synchronized StructType awaitRows() throws SQLException {
        await(() -> isLive || !ahead.isEmpty());
        checkWanted();
        if (ahead.isEmpty() && (!isLive || result == null)) {
            checkFailure();
        }
        return Objects.requireNonNull(result).schema();
    }

    /** Waits for a command's end. One that was complete before it could be stopped has succeeded. */
    synchronized RunReport awaitEnd() throws SQLException {
        await(() -> false);
        checkFailure();
        return Objects.requireNonNull(report);
    }

    synchronized @Nullable Batch nextBatch() throws SQLException {
        await(() -> !ahead.isEmpty());
        checkWanted();
        if (ahead.isEmpty()) {
            checkFailure();
        }
        notifyAll();
        return ahead.poll();
    }

    /** Returns when the statement has ended, or has what is wanted and was not stopped. */
    private void await(BooleanSupplier isReady) {
        boolean interrupted = false;
        while (report == null && failure == null && (whyStopped != null || !isReady.getAsBoolean())) {
            if (nanosLeft <= 0) {
                stop(new SQLTimeoutException(
                        "The statement was stopped by its timeout of " + timeoutSeconds + " s.", "HYT00"));
                nanosLeft = Long.MAX_VALUE;
            }
            long start = System.nanoTime();
            try {
                TimeUnit.NANOSECONDS.timedWait(this, nanosLeft);
            } catch (InterruptedException stop) {
                interrupted = true;
                cancel();
            }
            nanosLeft -= System.nanoTime() - start;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void checkWanted() throws SQLException {
        SQLException reason = whyStopped;
        if (reason != null) {
            throw reason;
        }
    }

    private void checkFailure() throws SQLException {
        MullionException error = failure;
        if (error != null) {
            checkWanted();
            throw SqlErrors.of(error);
        }
    }

    /** Null until the statement has succeeded. */
    synchronized @Nullable RunReport report() {
        return report;
    }

    void cancel() {
        stop(SqlErrors.of(Faults.name(new CancellationException())));
    }

    private synchronized void stop(SQLException reason) {
        if (whyStopped == null) {
            whyStopped = reason;
            ahead.clear();
            thread.interrupt();
            notifyAll();
        }
    }

    /** Returns when the statement's threads, memory and files are free. */
    void close() {
        cancel();
        if (LargeStack.await(thread)) {
            Thread.currentThread().interrupt();
        }
    }
}
