package dev.mullion.driver.result;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.UnsourcedColumns;
import dev.mullion.driver.boilerplate.Unwrapping;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Describes a result. Its columns do not know the tables that they came from. */
public record ResultColumns(StructType schema) implements ResultSetMetaData, UnsourcedColumns, Unwrapping {
    private Field field(int column) throws SQLException {
        return schema.fields().get(SqlErrors.offset(column, getColumnCount(), "column"));
    }

    private JdbcType type(int column) throws SQLException {
        return JdbcType.of(field(column).type());
    }

    @Override
    public int getColumnCount() {
        return schema.fields().size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return type(column).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return JdbcType.name(field(column).type());
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return type(column).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return type(column).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return type(column).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return type(column).displaySize();
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return field(column).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return field(column).type().isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return field(column).type() == ScalarType.STRING;
    }
}
