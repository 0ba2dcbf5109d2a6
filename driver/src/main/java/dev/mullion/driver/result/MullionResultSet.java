package dev.mullion.driver.result;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.driver.boilerplate.ForwardResultSet;
import dev.mullion.driver.boilerplate.ReadOnlyResultSet;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.StatementOverloads;
import dev.mullion.driver.boilerplate.Unwrapping;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A cursor over batches, which holds one of them at a time. */
public final class MullionResultSet extends Getters implements ReadOnlyResultSet, ForwardResultSet, Unwrapping {
    private final StructType schema;
    private final Batches batches;
    private final @Nullable Statement statement;
    private final List<ColumnReader> readers;
    private final Map<String, Integer> columnsByLabel = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** The next batch, if it had to be fetched to learn whether there is one. */
    private @Nullable Batch ahead;

    private int batchSize;
    private int row = -1;
    private long rowsSeen;
    private boolean ended;
    private volatile boolean closed;

    public MullionResultSet(StructType schema, Batches batches, JdbcValues values, @Nullable Statement statement) {
        super(values);
        this.schema = schema;
        this.batches = batches;
        this.statement = statement;
        readers = schema.types().stream()
                .map(type -> new ColumnReader(type, values))
                .toList();
        for (int i = 0; i < readers.size(); i++) {
            columnsByLabel.putIfAbsent(schema.fields().get(i).name(), i + 1);
        }
    }

    /** Rows that are at hand, boxed as {@link Values} does. */
    public static ResultSet of(StructType schema, List<? extends List<?>> rows, JdbcValues values) {
        Queue<Batch> all = new ArrayDeque<>();
        if (!rows.isEmpty()) {
            StructVector columns = (StructVector) Values.toVector(schema, rows);
            all.add(new Batch(rows.size(), columns.fields().toArray(new Vector[0])));
        }
        return new MullionResultSet(schema, all::poll, values, null);
    }

    @Override
    public boolean next() throws SQLException {
        if (!hasNext()) {
            ended = true;
            return false;
        }
        if (++row == batchSize || rowsSeen == 0) {
            Batch batch = Objects.requireNonNull(ahead);
            for (int i = 0; i < readers.size(); i++) {
                readers.get(i).moveTo(batch.column(i));
            }
            ahead = null;
            batchSize = batch.size();
            row = 0;
        }
        rowsSeen++;
        return true;
    }

    private boolean hasNext() throws SQLException {
        checkOpen();
        if (ended) {
            return false;
        }
        batches.checkWanted();
        if (row + 1 < batchSize) {
            return true;
        }
        if (ahead == null) {
            ahead = batches.next();
        }
        return ahead != null;
    }

    @Override
    ColumnReader reader(int column) throws SQLException {
        checkOpen();
        if (!isOnRow()) {
            throw new SQLException(
                    "There is no current row. Values are there only after next() has given true.", "24000");
        }
        return readers.get(SqlErrors.offset(column, readers.size(), "column"));
    }

    @Override
    int row() {
        return row;
    }

    private boolean isOnRow() {
        return rowsSeen > 0 && !ended;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        Integer column = columnsByLabel.get(label);
        if (column == null) {
            throw new SQLSyntaxErrorException(
                    "There is no column " + label + " among " + schema.names() + ".", "42703");
        }
        return column;
    }

    @Override
    public int getRow() {
        return isOnRow() ? StatementOverloads.narrow(rowsSeen) : 0;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return rowsSeen == 0 && hasNext();
    }

    @Override
    public boolean isFirst() {
        return getRow() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        return isOnRow() && !hasNext();
    }

    @Override
    public boolean isAfterLast() {
        return ended && rowsSeen > 0;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return new ResultColumns(schema);
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            batches.close();
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    private void checkOpen() throws SQLException {
        if (closed) {
            throw new SQLException("The result set is closed.", "24000");
        }
    }
}
