package dev.mullion.connector.jdbc.database;

import dev.mullion.connector.jdbc.dialect.Dialect;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Reported;
import dev.mullion.connector.jdbc.dialect.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** An open connection. Closing it rolls back what was not committed. */
public record Link(Connection connection, Dialect dialect, int timeoutSeconds) implements AutoCloseable {
    private static final int SECONDS_TO_ANSWER = 5;

    public boolean isBroken() {
        try {
            return !connection.isValid(SECONDS_TO_ANSWER);
        } catch (SQLException broken) {
            return true;
        }
    }

    public PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        limit(statement);
        return statement;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            limit(statement);
            statement.execute(sql);
        }
    }

    private void limit(Statement statement) throws SQLException {
        if (timeoutSeconds > 0) {
            statement.setQueryTimeout(timeoutSeconds);
        }
    }

    public TableName tableName(String written) throws SQLException {
        return TableName.of(written, connection.getMetaData());
    }

    public String quote(String identifier) throws SQLException {
        return TableName.quote(identifier, connection.getMetaData().getIdentifierQuoteString());
    }

    public List<RemoteColumn> columns(Source source) throws SQLException {
        UnaryOperator<String> withoutRows = items -> source.select(items) + " WHERE 1 = 0";
        try (PreparedStatement statement = prepare(withoutRows.apply("*"));
                ResultSet rows = statement.executeQuery()) {
            ResultSetMetaData result = rows.getMetaData();
            List<Reported> columns = new ArrayList<>();
            for (int index = 1; index <= result.getColumnCount(); index++) {
                String name = result.getColumnLabel(index);
                columns.add(new Reported(
                        name,
                        quote(name),
                        result.getColumnType(index),
                        result.getColumnTypeName(index).toLowerCase(Locale.ROOT),
                        result.getPrecision(index),
                        result.getScale(index),
                        result.isSigned(index)));
            }
            return dialect.columns(columns, result, connection, withoutRows);
        }
    }

    public boolean exists(TableName table) throws SQLException {
        try {
            execute(Source.of(table).select("1") + " WHERE 1 = 0");
            return true;
        } catch (SQLException failure) {
            if (dialect.isMissingTable(failure)) {
                return false;
            }
            throw failure;
        }
    }

    /** Drops the connection without waiting for the rest of a result, as a rollback would. */
    public void abandon() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException unsupported) {
            // Then close() has to wait.
        }
        close();
    }

    /** Never fails: the work is committed or lost by now, and an error here would hide the one that ended it. */
    @Override
    public void close() {
        try (connection) {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException broken) {
            // The server rolls back when a connection breaks.
        }
    }
}
