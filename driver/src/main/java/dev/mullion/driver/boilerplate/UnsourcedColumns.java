package dev.mullion.driver.boilerplate;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Columns that are computed: they belong to no table, and cannot be written. */
public interface UnsourcedColumns extends ResultSetMetaData {
    @Override
    default boolean isAutoIncrement(int column) throws SQLException {
        return false;
    }

    @Override
    default boolean isSearchable(int column) throws SQLException {
        return true;
    }

    @Override
    default boolean isCurrency(int column) throws SQLException {
        return false;
    }

    @Override
    default String getColumnName(int column) throws SQLException {
        return getColumnLabel(column);
    }

    @Override
    default String getSchemaName(int column) throws SQLException {
        return "";
    }

    @Override
    default String getTableName(int column) throws SQLException {
        return "";
    }

    @Override
    default String getCatalogName(int column) throws SQLException {
        return "";
    }

    @Override
    default boolean isReadOnly(int column) throws SQLException {
        return true;
    }

    @Override
    default boolean isWritable(int column) throws SQLException {
        return false;
    }

    @Override
    default boolean isDefinitelyWritable(int column) throws SQLException {
        return false;
    }
}
