package dev.mullion.driver.boilerplate;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.session.Faults;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.util.function.Supplier;

/** JDBC's exceptions, each with its SQLSTATE. */
public final class SqlErrors {
    private SqlErrors() {}

    /** Does work of the engine, whose errors become JDBC's. */
    @CanIgnoreReturnValue
    public static <T> T translating(Supplier<T> work) throws SQLException {
        try {
            return Faults.named(work);
        } catch (MullionException error) {
            throw of(error);
        }
    }

    /** The subclass that JDBC gives to the class of the error's SQLSTATE. */
    public static SQLException of(MullionException error) {
        String state = error.condition().sqlState();
        String message = error.getMessage();
        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(message, state, error);
            case "22" -> new SQLDataException(message, state, error);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, error);
            case "42" -> new SQLSyntaxErrorException(message, state, error);
            default -> new SQLException(message, state, error);
        };
    }

    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException("Mullion's driver does not support " + feature + ".", "0A000");
    }

    public static SQLException closedConnection() {
        return new SQLNonTransientConnectionException("The connection is closed.", "08003");
    }

    /** A call that is wrong at this time, or for this kind of statement. */
    public static SQLException badCall(String reason) {
        return new SQLException(reason, "HY010");
    }

    public static SQLException badArgument(String reason) {
        return new SQLException(reason, "HY024");
    }

    public static void checkNotNegative(long value, String name) throws SQLException {
        if (value < 0) {
            throw badArgument("The " + name + " must be zero or more, not " + value + ".");
        }
    }

    /** The place in a list of the column or parameter that JDBC counts from 1. */
    public static int offset(int number, int count, String kind) throws SQLException {
        if (number < 1 || number > count) {
            throw new SQLException(
                    "There is no " + kind + " " + number + ". They count from 1, and there are " + count + ".",
                    "07009");
        }
        return number - 1;
    }
}
