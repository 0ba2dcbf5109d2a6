package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.stream.runtime.stored.StoredBy;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row of a DataFrame, or one struct. Its values have these classes:
 *
 * <table>
 *   <caption>SQL types in Java</caption>
 *   <tr><td>BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE</td><td>the box of that primitive</td></tr>
 *   <tr><td>DECIMAL, STRING, BINARY</td><td>{@link BigDecimal}, {@link String}, {@code byte[]}</td></tr>
 *   <tr><td>DATE, TIMESTAMP, TIMESTAMP_NTZ</td><td>{@link LocalDate}, {@link Instant}, {@link java.time.LocalDateTime}</td></tr>
 *   <tr><td>year-month and day-time intervals</td><td>{@link java.time.Period}, {@link java.time.Duration}</td></tr>
 *   <tr><td>ARRAY, MAP, STRUCT</td><td>{@link List}, {@link Map}, {@code Row}</td></tr>
 * </table>
 *
 * Two rows are equal if their values are, whatever the names. A getter of a primitive refuses a NULL.
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // getAs has Spark's signature.
@StoredBy(StoredRow.class)
public final class Row implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Condition VALUE_IS_NULL = new Condition("ROW_VALUE_IS_NULL", "22023");

    private final @Nullable StructType schema;
    private final @Nullable Object[] values;

    Row(@Nullable StructType schema, @Nullable Object[] values) {
        this.schema = schema;
        this.values = values;
    }

    /** A row without names, for {@link Session#createDataFrame(List, StructType)}. */
    public static Row of(@Nullable Object... values) {
        return new Row(null, values.clone());
    }

    /** The names and types, or null for a row made by {@link #of}. */
    public @Nullable StructType schema() {
        return schema;
    }

    /** The number of values. */
    public int size() {
        return values.length;
    }

    /** The same as {@link #size}. */
    public int length() {
        return values.length;
    }

    /** The position of the first field of that name, counted from 0. */
    public int fieldIndex(String name) {
        List<Field> fields = schema == null ? List.of() : schema.fields();
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).name().equals(name)) {
                return index;
            }
        }
        throw Condition.FIELD_NOT_FOUND.error(
                "The row has no field named %s. Its fields are %s.", name, schema == null ? List.of() : schema.names());
    }

    public boolean isNullAt(int index) {
        return values[index] == null;
    }

    /** Whether any value is NULL. */
    public boolean anyNull() {
        return toList().contains(null);
    }

    public @Nullable Object get(int index) {
        return values[index];
    }

    /** The value, as the class that the caller expects. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable T getAs(int index) {
        return (T) values[index];
    }

    /** The value of the field of that name, as the class that the caller expects. */
    public <T> @Nullable T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    public boolean getBoolean(int index) {
        return (Boolean) present(index);
    }

    public byte getByte(int index) {
        return (Byte) present(index);
    }

    public short getShort(int index) {
        return (Short) present(index);
    }

    public int getInt(int index) {
        return (Integer) present(index);
    }

    public long getLong(int index) {
        return (Long) present(index);
    }

    public float getFloat(int index) {
        return (Float) present(index);
    }

    public double getDouble(int index) {
        return (Double) present(index);
    }

    public @Nullable String getString(int index) {
        return getAs(index);
    }

    public @Nullable BigDecimal getDecimal(int index) {
        return getAs(index);
    }

    public @Nullable LocalDate getLocalDate(int index) {
        return getAs(index);
    }

    public @Nullable Instant getInstant(int index) {
        return getAs(index);
    }

    public java.sql.@Nullable Date getDate(int index) {
        return (java.sql.Date) JavaObjects.convert(values[index], java.sql.Date.class);
    }

    public java.sql.@Nullable Timestamp getTimestamp(int index) {
        return (java.sql.Timestamp) JavaObjects.convert(values[index], java.sql.Timestamp.class);
    }

    public <T> @Nullable List<T> getList(int index) {
        return getAs(index);
    }

    public <K, V> @Nullable Map<K, V> getJavaMap(int index) {
        return getAs(index);
    }

    public @Nullable Row getStruct(int index) {
        return getAs(index);
    }

    /** The values, in a list that cannot be changed. */
    public List<@Nullable Object> toList() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    /** This row as a record or a bean, whose properties are filled from the fields of their names. */
    public <T> T as(Class<T> type) {
        return type.cast(Objects.requireNonNull(JavaObjects.convert(this, type)));
    }

    /** The values as text, with {@code separator} between them. */
    public String mkString(String separator) {
        return Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(separator));
    }

    private Object present(int index) {
        Object value = values[index];
        if (value == null) {
            throw VALUE_IS_NULL
                    .error("The value at position %d is NULL.", index)
                    .hint("Ask isNullAt first.");
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.deepEquals(values, row.values);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
    }
}
