package dev.mullion.connector.jdbc.write;

import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.dialect.JavaValues;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that runs once for each row, in batches. It closes with its connection or by {@link #close}. */
final class RowStatement implements AutoCloseable {
    /** MariaDB's driver sends a batch as one packet, without asking for the server's max_allowed_packet. */
    private static final int MOST_BYTES = 1 << 20;

    private static final int BYTES_OF_SMALL_VALUE = 16;

    private final PreparedStatement statement;
    private final Columns columns;
    private final int batchSize;
    private int pending;
    private long pendingBytes;

    /** The statement has one parameter for each of the columns. */
    RowStatement(Link link, String sql, Columns columns, int batchSize) throws SQLException {
        statement = link.prepare(sql);
        this.columns = columns;
        this.batchSize = batchSize;
    }

    /** Takes the values of the columns, boxed as {@link Values} does. */
    void add(List<@Nullable Object> row) throws SQLException {
        long bytes = bytesOf(row);
        if (pendingBytes + bytes > MOST_BYTES) {
            send();
        }
        pendingBytes += bytes;
        bind(row);
        statement.addBatch();
        if (++pending == batchSize) {
            send();
        }
    }

    private static long bytesOf(List<@Nullable Object> row) {
        long bytes = 0;
        for (Object value : row) {
            bytes += switch (value) {
                case String text -> BYTES_OF_SMALL_VALUE + 3L * text.length();
                case byte[] array -> BYTES_OF_SMALL_VALUE + array.length;
                case null, default -> BYTES_OF_SMALL_VALUE;
            };
        }
        return bytes;
    }

    /** Runs the statement for one row at once, and tells how many rows it has met. */
    int run(List<@Nullable Object> row) throws SQLException {
        bind(row);
        return statement.executeUpdate();
    }

    private void bind(List<@Nullable Object> row) throws SQLException {
        Database database = columns.database();
        for (int index = 0; index < row.size(); index++) {
            RemoteColumn column = columns.remote().get(index);
            Object value = JavaValues.of(row.get(index), columns.types().get(index), column.kind(), database.zone());
            database.dialect().requireStorable(column, value);
            database.dialect().bind(statement, index + 1, column, value);
        }
    }

    void send() throws SQLException {
        if (pending > 0) {
            pending = 0;
            pendingBytes = 0;
            statement.executeBatch();
        }
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
