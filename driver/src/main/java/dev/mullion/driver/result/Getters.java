package dev.mullion.driver.result;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.driver.boilerplate.GetterOverloads;
import dev.mullion.driver.boilerplate.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the values of the current row as the classes that a program asks for. */
public abstract class Getters implements GetterOverloads {
    private final JdbcValues values;
    private boolean wasNull;

    Getters(JdbcValues values) {
        this.values = values;
    }

    /** The column, if there is such a one and a current row. */
    abstract ColumnReader reader(int column) throws SQLException;

    /** The current row's place in its batch. */
    abstract int row();

    private ColumnReader read(int column) throws SQLException {
        ColumnReader reader = reader(column);
        wasNull = reader.isNull(row());
        return reader;
    }

    private @Nullable Object stored(int column, ScalarType type) throws SQLException {
        Object value = reader(column).get(row(), type);
        wasNull = value == null;
        return value;
    }

    private <T> @Nullable T as(int column, ScalarType type, Class<T> javaClass) throws SQLException {
        Object value = stored(column, type);
        return value == null ? null : javaClass.cast(JdbcValues.toJava(value, type));
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return stored(column, ScalarType.BOOLEAN) instanceof Boolean value && value;
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return stored(column, ScalarType.TINYINT) instanceof Integer value ? value.byteValue() : 0;
    }

    @Override
    public short getShort(int column) throws SQLException {
        return stored(column, ScalarType.SMALLINT) instanceof Integer value ? value.shortValue() : 0;
    }

    @Override
    public int getInt(int column) throws SQLException {
        return stored(column, ScalarType.INT) instanceof Integer value ? value : 0;
    }

    @Override
    public long getLong(int column) throws SQLException {
        return stored(column, ScalarType.BIGINT) instanceof Long value ? value : 0;
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return stored(column, ScalarType.FLOAT) instanceof Double value ? value.floatValue() : 0;
    }

    @Override
    public double getDouble(int column) throws SQLException {
        return stored(column, ScalarType.DOUBLE) instanceof Double value ? value : 0;
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        ColumnReader reader = read(column);
        Object value = reader.get(row());
        return value == null ? null : SqlErrors.translating(() -> values.decimal(value, reader.type()));
    }

    /** Binary values are in hexadecimal, since a cast would lose bytes. */
    @Override
    public @Nullable String getString(int column) throws SQLException {
        if (reader(column).type() == ScalarType.BINARY) {
            byte[] bytes = getBytes(column);
            return bytes == null ? null : HexFormat.of().formatHex(bytes);
        }
        return (String) stored(column, ScalarType.STRING);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return (byte[]) stored(column, ScalarType.BINARY);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        LocalDate day = as(column, ScalarType.DATE, LocalDate.class);
        return day == null ? null : WallClocks.date(day, calendar);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        LocalTime time = getObject(column, LocalTime.class);
        return time == null ? null : WallClocks.time(time, calendar);
    }

    /** The calendar is only for the types that have no zone. */
    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        DataType type = reader(column).type();
        if (type == ScalarType.TIMESTAMP_NTZ || type == ScalarType.DATE) {
            LocalDateTime time = as(column, ScalarType.TIMESTAMP_NTZ, LocalDateTime.class);
            return time == null ? null : WallClocks.timestamp(time, calendar);
        }
        Instant instant = as(column, ScalarType.TIMESTAMP, Instant.class);
        return instant == null ? null : Timestamp.from(instant);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        ColumnReader reader = read(column);
        return values.toObject(reader.get(row()), reader.type());
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        ColumnReader reader = read(column);
        if (wasNull) {
            return null;
        }
        Object value = converted(column, type);
        if (value != null && !type.isInstance(value)) {
            value = JdbcValues.toJava(Objects.requireNonNull(reader.get(row())), reader.type());
        }
        if (wasNull || type.isInstance(value)) {
            return wasNull ? null : type.cast(value);
        }
        throw new SQLDataException(
                "Column " + column + " is of type " + reader.type().sql() + ", which is no " + type.getName() + ".",
                "2200G");
    }

    private static <T> @Nullable Object mapped(@Nullable T value, Function<T, Object> conversion) {
        return value == null ? null : conversion.apply(value);
    }

    private @Nullable Object converted(int column, Class<?> type) throws SQLException {
        return switch (type.getName()) {
            case "java.lang.Boolean" -> getBoolean(column);
            case "java.lang.Byte" -> getByte(column);
            case "java.lang.Short" -> getShort(column);
            case "java.lang.Integer" -> getInt(column);
            case "java.lang.Long" -> getLong(column);
            case "java.lang.Float" -> getFloat(column);
            case "java.lang.Double" -> getDouble(column);
            case "java.lang.String" -> getString(column);
            case "[B" -> getBytes(column);
            case "java.math.BigDecimal" -> getBigDecimal(column);
            case "java.math.BigInteger" -> mapped(getBigDecimal(column), BigDecimal::toBigInteger);
            case "java.sql.Date" -> getDate(column);
            case "java.sql.Time" -> getTime(column);
            case "java.sql.Timestamp", "java.util.Date" -> getTimestamp(column);
            case "java.time.LocalDate" -> as(column, ScalarType.DATE, LocalDate.class);
            case "java.time.LocalDateTime" -> as(column, ScalarType.TIMESTAMP_NTZ, LocalDateTime.class);
            case "java.time.LocalTime" -> mapped(getObject(column, LocalDateTime.class), LocalDateTime::toLocalTime);
            case "java.time.Instant" -> as(column, ScalarType.TIMESTAMP, Instant.class);
            case "java.time.ZonedDateTime" ->
                mapped(getObject(column, Instant.class), time -> time.atZone(values.zone()));
            case "java.time.OffsetDateTime" ->
                mapped(getObject(column, ZonedDateTime.class), ZonedDateTime::toOffsetDateTime);
            default -> getObject(column);
        };
    }
}
