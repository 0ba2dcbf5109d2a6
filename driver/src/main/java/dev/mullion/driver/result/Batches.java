package dev.mullion.driver.result;

import dev.mullion.columns.vector.Batch;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where a result set gets its rows. */
public interface Batches {
    /** Waits for more rows, and gives null at the end. */
    @Nullable
    Batch next() throws SQLException;

    /** Throws if the query was stopped, so that no further row is wanted. */
    default void checkWanted() throws SQLException {}

    /** Frees the query, and returns when it has ended. */
    default void close() throws SQLException {}
}
