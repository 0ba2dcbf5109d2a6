package dev.mullion.driver.boilerplate;

import static dev.mullion.driver.boilerplate.SqlErrors.unsupported;

import dev.mullion.columns.type.Backquotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** The methods of a statement that lead to another, never vary, or are refused. */
public interface StatementOverloads extends Statement {
    @Override
    default int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    default int getMaxFieldSize() throws SQLException {
        return 0;
    }

    @Override
    default void setMaxFieldSize(int max) throws SQLException {
        if (max != 0) {
            throw unsupported("cutting values short");
        }
    }

    @Override
    default int getMaxRows() throws SQLException {
        return narrow(getLargeMaxRows());
    }

    @Override
    default void setMaxRows(int max) throws SQLException {
        setLargeMaxRows(max);
    }

    @Override
    default void setEscapeProcessing(boolean enable) throws SQLException {
        // No escape is ever replaced.
    }

    @Override
    default void setCursorName(String name) throws SQLException {
        throw unsupported("named cursors");
    }

    @Override
    default int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    default void setFetchDirection(int direction) throws SQLException {
        // It is only a hint.
    }

    @Override
    default int getFetchDirection() throws SQLException {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    default void setFetchSize(int rows) throws SQLException {
        SqlErrors.checkNotNegative(rows, "fetch size");
    }

    @Override
    default int getFetchSize() throws SQLException {
        return 0;
    }

    @Override
    default int getResultSetConcurrency() throws SQLException {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    default int getResultSetType() throws SQLException {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    default int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(StatementOverloads::narrow)
                .toArray();
    }

    @Override
    default boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw unsupported("several open results of one statement");
        }
        return getMoreResults();
    }

    @Override
    default ResultSet getGeneratedKeys() throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default int executeUpdate(String sql, int keys) throws SQLException {
        if (keys != NO_GENERATED_KEYS) {
            throw unsupported("generated keys");
        }
        return executeUpdate(sql);
    }

    @Override
    default int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default int executeUpdate(String sql, String[] columnNames) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default boolean execute(String sql, int keys) throws SQLException {
        if (keys != NO_GENERATED_KEYS) {
            throw unsupported("generated keys");
        }
        return execute(sql);
    }

    @Override
    default boolean execute(String sql, int[] columnIndexes) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default boolean execute(String sql, String[] columnNames) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default int getResultSetHoldability() throws SQLException {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    default void setPoolable(boolean poolable) throws SQLException {
        // It is only a hint.
    }

    @Override
    default boolean isPoolable() throws SQLException {
        return false;
    }

    @Override
    default long executeLargeUpdate(String sql, int keys) throws SQLException {
        if (keys != NO_GENERATED_KEYS) {
            throw unsupported("generated keys");
        }
        return executeLargeUpdate(sql);
    }

    @Override
    default long executeLargeUpdate(String sql, int[] columnIndexes) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default long executeLargeUpdate(String sql, String[] columnNames) throws SQLException {
        throw unsupported("generated keys");
    }

    /** JDBC's own quoting knows no backslash escapes, so a value could end its literal. */
    @Override
    default String enquoteLiteral(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    @Override
    default String enquoteNCharLiteral(String text) {
        return enquoteLiteral(text);
    }

    /** JDBC's own double quotes would make a string. */
    @Override
    default String enquoteIdentifier(String name, boolean alwaysQuote) throws SQLException {
        return !alwaysQuote && isSimpleIdentifier(name) ? name : Backquotes.around(name);
    }

    /** A count as the older methods give it. */
    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }
}
