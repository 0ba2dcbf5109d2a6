package dev.mullion.driver.result;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.driver.boilerplate.SqlErrors;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** An ARRAY, whose elements are converted when they are asked for. */
record ArrayValue(List<?> elements, ArrayType type, JdbcValues values) implements Array {
    @Override
    public String getBaseTypeName() {
        return type.element().sql();
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(type.element()).code();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, elements.size());
    }

    @Override
    public Object getArray(Map<String, Class<?>> unused) throws SQLException {
        return getArray();
    }

    @Override
    public Object getArray(long first, int count) throws SQLException {
        Class<?> component = JdbcType.of(type.element()).javaClass();
        return slice(first, count).stream()
                .map(element -> values.toObject(element, type.element()))
                .toArray(size -> (Object[]) java.lang.reflect.Array.newInstance(component, size));
    }

    @Override
    public Object getArray(long first, int count, Map<String, Class<?>> unused) throws SQLException {
        return getArray(first, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> unused) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        StructType schema = new StructType().add("INDEX", ScalarType.INT, false).add("VALUE", type.element());
        List<List<?>> rows = new ArrayList<>();
        for (Object element : slice(first, count)) {
            rows.add(Arrays.asList((int) first + rows.size(), element));
        }
        return MullionResultSet.of(schema, rows, values);
    }

    @Override
    public ResultSet getResultSet(long first, int count, Map<String, Class<?>> unused) throws SQLException {
        return getResultSet(first, count);
    }

    private List<?> slice(long first, int count) throws SQLException {
        if (first < 1 || first > elements.size() + 1L || count < 0) {
            throw SqlErrors.badArgument(
                    "An array of " + elements.size() + " has no " + count + " elements from " + first + " on.");
        }
        return elements.subList((int) first - 1, (int) Math.min(elements.size(), first - 1 + count));
    }

    @Override
    public void free() {}

    @Override
    public String toString() {
        return values.text(elements, type);
    }
}
