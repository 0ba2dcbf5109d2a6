package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.jdbc.database.LastingLink;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.sink.SinkOperator;
import dev.mullion.engine.sink.WritableTable;
import java.sql.SQLException;

/** Runs a {@link SinkTable}. A batch job is one transaction, and a stream is committed as it goes. */
final class FlushingOperator extends SinkOperator {
    /** After so long without rows, the input counts as paused. */
    private static final long PAUSE_MILLIS = 50;

    /** So many changes are sent whatever the options say, to bound the memory. */
    private static final int MAX_WAITING = 1 << 15;

    private final SinkTable table;
    private final WritableTable.Input input;
    private final Clock clock;
    private final Changes changes;
    private final LastingLink link;
    private final int maxRows;
    private long waitingSince;
    private long deadline = Clock.NEVER;

    FlushingOperator(SinkTable table, WritableTable.Input input, Clock clock) {
        this.table = table;
        this.input = input;
        this.clock = clock;
        changes = new Changes(table);
        int asked = table.flushing().maxRows();
        maxRows = Math.min(MAX_WAITING / 2, input.streaming() && asked > 0 ? asked : MAX_WAITING);
        // A new connection would lack what the open transaction has sent.
        link = new LastingLink(
                table.database(), input.streaming() ? table.flushing().retries() : 0);
    }

    @Override
    public void push(int number, Batch batch) {
        long now = clock.millis();
        waitingSince = changes.size() == 0 ? now : waitingSince;
        boolean[] added = Signs.of(batch, input.updates());
        changes.add(batch, added);
        if (input.streaming()) {
            long interval = table.flushing().intervalMillis();
            deadline = Math.min(now + PAUSE_MILLIS, interval == 0 ? Clock.NEVER : waitingSince + interval);
        }
        // The row that replaces a withdrawn one may be in the next batch, and deleting in between could cascade.
        if (changes.size() >= (added[batch.size() - 1] ? maxRows : MAX_WAITING)) {
            send(input.streaming());
        }
    }

    @Override
    public long nextTimer() {
        return deadline;
    }

    @Override
    public void onTime(long now) {
        flush();
    }

    @Override
    public void endOfInput(int number) {
        flush();
    }

    @Override
    public void stop() {
        flush();
    }

    @Override
    protected void flush() {
        send(true);
    }

    private void send(boolean commits) {
        link.run("write " + table.name(), open -> {
            open.connection().setAutoCommit(false);
            changes.send(open);
            if (commits) {
                commit(open);
            }
        });
        changes.clear();
        deadline = Clock.NEVER;
    }

    /** Rows without a key are not sent again if the database may have them. */
    private void commit(Link open) throws SQLException {
        try {
            open.connection().commit();
        } catch (SQLException failure) {
            if (table.primaryKey().isEmpty() && open.isBroken()) {
                throw table.database().inDoubt("write " + table.name(), failure);
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        link.close();
    }
}
