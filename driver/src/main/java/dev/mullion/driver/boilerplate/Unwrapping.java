package dev.mullion.driver.boilerplate;

import java.sql.SQLException;
import java.sql.Wrapper;

/** An object that wraps no other. */
public interface Unwrapping extends Wrapper {
    @Override
    default boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }

    @Override
    default <T> T unwrap(Class<T> type) throws SQLException {
        return as(type, this);
    }

    static <T> T as(Class<T> type, Object value) throws SQLException {
        if (!type.isInstance(value)) {
            throw SqlErrors.badArgument("This is no " + type.getName() + ".");
        }
        return type.cast(value);
    }
}
