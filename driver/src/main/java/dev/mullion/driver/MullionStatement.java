package dev.mullion.driver;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.RunReport;
import dev.mullion.Session;
import dev.mullion.columns.vector.Batch;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.StatementOverloads;
import dev.mullion.driver.boilerplate.Unwrapping;
import dev.mullion.driver.result.Batches;
import dev.mullion.driver.result.JdbcValues;
import dev.mullion.driver.result.MullionResultSet;
import dev.mullion.function.expression.Literal;
import dev.mullion.session.Faults;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. Any thread may cancel or close it. */
class MullionStatement implements StatementOverloads, Unwrapping {
    private static final long NO_COUNT = -1;

    /** A statement that is parsed when its turn comes. */
    record BoundText(String sql, List<Literal> parameters) {}

    final Session session;
    private final MullionConnection connection;
    private final List<BoundText> batch = new ArrayList<>();
    private long maxRows;
    private int timeoutSeconds;
    private long updateCount = NO_COUNT;
    private boolean closesOnCompletion;
    /** The execution whose report is yet to be cleared from the warnings. */
    private @Nullable Execution reporting;

    private volatile @Nullable Execution execution;
    private volatile @Nullable ResultSet resultSet;
    private volatile boolean cancelled;
    private volatile boolean closed;

    MullionStatement(MullionConnection connection, Session session) {
        this.connection = connection;
        this.session = session;
    }

    /** The text that a program passes to an execute method or to a batch. */
    BoundText given(String sql) throws SQLException {
        return new BoundText(sql, List.of());
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(begin(given(sql)));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(begin(given(sql)));
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(begin(given(sql)));
    }

    /** Ends what ran before, and parses what is next. */
    final Parsed begin(BoundText text) throws SQLException {
        reset();
        return Parsed.of(text.sql(), text.parameters());
    }

    private void reset() throws SQLException {
        checkOpen();
        cancelled = false;
        reporting = null;
        dropResult();
    }

    final boolean run(Parsed statement) throws SQLException {
        if (statement.givesRows()) {
            query(statement);
        } else {
            update(statement);
        }
        return statement.givesRows();
    }

    @CanIgnoreReturnValue
    final ResultSet query(Parsed statement) throws SQLException {
        if (!statement.givesRows()) {
            throw new SQLException("The statement gives no rows. Use execute or executeUpdate.", "07005");
        }
        JdbcValues values = SqlErrors.translating(() -> new JdbcValues(session));
        Execution started = start(statement);
        ResultSet rows = new MullionResultSet(started.awaitRows(), new QueryBatches(started), values, this);
        resultSet = rows;
        return rows;
    }

    @CanIgnoreReturnValue
    final long update(Parsed statement) throws SQLException {
        if (statement.givesRows()) {
            throw new SQLException("The statement gives rows. Use execute or executeQuery.", "07003");
        }
        updateCount = start(statement).awaitEnd().writtenRows();
        return updateCount;
    }

    private synchronized Execution start(Parsed statement) throws SQLException {
        checkOpen();
        if (cancelled) {
            throw SqlErrors.of(Faults.name(new CancellationException()));
        }
        Execution started = SqlErrors.translating(() -> new Execution(statement, session, maxRows, timeoutSeconds));
        execution = started;
        reporting = started;
        return started;
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addToBatch(given(sql));
    }

    final void addToBatch(BoundText text) throws SQLException {
        checkOpen();
        batch.add(text);
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    /** Stops at the first failure. The counts in the exception are those of the statements that took effect. */
    @Override
    public long[] executeLargeBatch() throws SQLException {
        reset();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            while (done < counts.length) {
                Parsed first = parsed(done);
                MergedInsert merged = MergedInsert.of(first);
                int end = done + 1;
                while (merged != null && end < counts.length && merged.add(parsed(end))) {
                    end++;
                }
                Arrays.fill(counts, done, end, update(merged == null ? first : merged.whole()) / (end - done));
                done = end;
            }
            return counts;
        } catch (SQLException failure) {
            throw new BatchUpdateException(
                    failure.getMessage(), failure.getSQLState(), 0, Arrays.copyOf(counts, done), failure);
        } finally {
            batch.clear();
            updateCount = NO_COUNT;
        }
    }

    private Parsed parsed(int entry) throws SQLException {
        return Parsed.of(batch.get(entry).sql(), batch.get(entry).parameters());
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return resultSet;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        checkOpen();
        dropResult();
        return false;
    }

    private void dropResult() throws SQLException {
        ResultSet rows = resultSet;
        resultSet = null;
        updateCount = NO_COUNT;
        if (rows != null) {
            rows.close();
        }
    }

    /** A query has them once its last row has been read. */
    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        RunReport report = reporting == null ? null : reporting.report();
        if (report == null) {
            return null;
        }
        SQLWarning late = report.lateRows() == 0
                ? null
                : new SQLWarning("Late rows dropped: " + report.lateRows() + ".", "01000");
        if (report.unparsedValues() == 0) {
            return late;
        }
        SQLWarning unparsed = new SQLWarning(
                "Values that could not be parsed and became NULL: " + report.unparsedValues() + ". "
                        + report.unparsedExample().orElse(""),
                "01000");
        unparsed.setNextWarning(late);
        return unparsed;
    }

    @Override
    public void clearWarnings() {
        reporting = null;
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        SqlErrors.checkNotNegative(rows, "number of rows");
        maxRows = rows;
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        SqlErrors.checkNotNegative(seconds, "timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        Optional.ofNullable(execution).ifPresent(Execution::cancel);
    }

    @Override
    public Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    @Override
    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        cancel();
        Optional.ofNullable(execution).ifPresent(Execution::close);
        dropResult();
        connection.forget(this);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    final void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.badCall("The statement is closed.");
        }
    }

    private final class QueryBatches implements Batches {
        private final Execution query;

        QueryBatches(Execution query) {
            this.query = query;
        }

        @Override
        public @Nullable Batch next() throws SQLException {
            return query.nextBatch();
        }

        @Override
        public void checkWanted() throws SQLException {
            query.checkWanted();
        }

        /** A result set that the statement itself has dropped does not complete it. */
        @Override
        public void close() throws SQLException {
            query.close();
            if (closesOnCompletion && resultSet != null) {
                MullionStatement.this.close();
            }
        }
    }
}
