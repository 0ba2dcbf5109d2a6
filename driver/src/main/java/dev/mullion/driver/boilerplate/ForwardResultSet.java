package dev.mullion.driver.boilerplate;

import static dev.mullion.driver.boilerplate.SqlErrors.unsupported;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Refuses every move but to the next row. Rows come in the engine's batches, whatever the fetch size. */
public interface ForwardResultSet extends ResultSet {
    @Override
    default void beforeFirst() throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default void afterLast() throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default boolean first() throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default boolean last() throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default boolean absolute(int row) throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default boolean relative(int rows) throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default boolean previous() throws SQLException {
        throw unsupported("scrolling");
    }

    @Override
    default void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw unsupported("scrolling");
        }
    }

    @Override
    default int getFetchDirection() throws SQLException {
        return FETCH_FORWARD;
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
    default int getType() throws SQLException {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    default int getHoldability() throws SQLException {
        return HOLD_CURSORS_OVER_COMMIT;
    }
}
