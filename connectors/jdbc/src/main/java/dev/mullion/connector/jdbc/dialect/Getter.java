package dev.mullion.connector.jdbc.dialect;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches a value of the current row, boxed as {@link dev.mullion.columns.vector.Values} does. */
public interface Getter {
    /** The result means nothing if {@link ResultSet#wasNull} is true afterwards. */
    @Nullable
    Object get(ResultSet rows, int index) throws SQLException;

    default @Nullable Object getOrNull(ResultSet rows, int index) throws SQLException {
        Object value = get(rows, index);
        return rows.wasNull() ? null : value;
    }

    /** Converts what {@code source} gives, unless that is null. */
    static <T> Getter of(Source<T> source, Function<T, @Nullable Object> convert) {
        return (rows, index) -> {
            T value = source.get(rows, index);
            return value == null ? null : convert.apply(value);
        };
    }

    /** One of the getters of a result set. */
    interface Source<T> {
        @Nullable
        T get(ResultSet rows, int index) throws SQLException;
    }
}
