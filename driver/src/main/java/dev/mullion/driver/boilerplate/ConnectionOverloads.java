package dev.mullion.driver.boilerplate;

import static dev.mullion.driver.boilerplate.SqlErrors.unsupported;

import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The methods of a connection that lead to another, never vary, or are refused. */
public interface ConnectionOverloads extends Connection {
    @Override
    default CallableStatement prepareCall(String sql) throws SQLException {
        throw unsupported("stored procedures");
    }

    @Override
    default String nativeSQL(String sql) throws SQLException {
        return sql;
    }

    @Override
    default void setAutoCommit(boolean autoCommit) throws SQLException {
        if (!autoCommit) {
            throw unsupported("transactions");
        }
    }

    @Override
    default boolean getAutoCommit() throws SQLException {
        return true;
    }

    @Override
    default void commit() throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default void rollback() throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default void setTransactionIsolation(int level) throws SQLException {
        if (level != TRANSACTION_NONE) {
            throw unsupported("transactions");
        }
    }

    @Override
    default int getTransactionIsolation() throws SQLException {
        return TRANSACTION_NONE;
    }

    @Override
    default @Nullable SQLWarning getWarnings() throws SQLException {
        return null;
    }

    @Override
    default void clearWarnings() throws SQLException {
        // Only statements have any.
    }

    @Override
    default Statement createStatement(int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return createStatement();
    }

    @Override
    default PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    default CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        throw unsupported("stored procedures");
    }

    @Override
    default Map<String, Class<?>> getTypeMap() throws SQLException {
        return new HashMap<>();
    }

    @Override
    default void setTypeMap(Map<String, Class<?>> map) throws SQLException {
        throw unsupported("type maps");
    }

    @Override
    default void setHoldability(int holdability) throws SQLException {
        // No commit ever closes a result set.
    }

    @Override
    default int getHoldability() throws SQLException {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    default Savepoint setSavepoint() throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default Savepoint setSavepoint(String name) throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default void rollback(Savepoint savepoint) throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw unsupported("transactions");
    }

    @Override
    default Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkCursor(type, concurrency);
        return createStatement();
    }

    @Override
    default PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkCursor(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    default CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        throw unsupported("stored procedures");
    }

    @Override
    default PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
        if (keys != Statement.NO_GENERATED_KEYS) {
            throw unsupported("generated keys");
        }
        return prepareStatement(sql);
    }

    @Override
    default PreparedStatement prepareStatement(String sql, int[] columnIndexes) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default PreparedStatement prepareStatement(String sql, String[] columnNames) throws SQLException {
        throw unsupported("generated keys");
    }

    @Override
    default Clob createClob() throws SQLException {
        throw unsupported("createClob");
    }

    @Override
    default Blob createBlob() throws SQLException {
        throw unsupported("createBlob");
    }

    @Override
    default NClob createNClob() throws SQLException {
        throw unsupported("createNClob");
    }

    @Override
    default SQLXML createSQLXML() throws SQLException {
        throw unsupported("createSQLXML");
    }

    @Override
    default boolean isValid(int timeout) throws SQLException {
        SqlErrors.checkNotNegative(timeout, "timeout");
        return !isClosed();
    }

    @Override
    default void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        // No such property is kept.
    }

    @Override
    default void setClientInfo(Properties properties) throws SQLClientInfoException {
        // No such property is kept.
    }

    @Override
    default @Nullable String getClientInfo(String name) throws SQLException {
        return null;
    }

    @Override
    default Properties getClientInfo() throws SQLException {
        return new Properties();
    }

    @Override
    default void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        throw unsupported("network timeouts");
    }

    @Override
    default int getNetworkTimeout() throws SQLException {
        return 0;
    }

    private static void checkCursor(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw unsupported("result sets that scroll or can be changed");
        }
    }
}
