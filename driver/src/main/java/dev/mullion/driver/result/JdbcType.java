package dev.mullion.driver.result;

import dev.mullion.VariantVal;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.time.interval.CalendarInterval;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.Map;

/**
 * A SQL type as JDBC describes it.
 *
 * @param code one of {@link Types}
 * @param javaClass what {@code getObject} gives
 * @param precision the digits of a number, the characters of a date or time, or the most bytes of a string
 */
public record JdbcType(int code, Class<?> javaClass, int precision, int scale) {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    public static JdbcType of(DataType type) {
        return switch (type) {
            case ScalarType scalar -> of(scalar);
            case DecimalType(int precision, int scale) ->
                new JdbcType(Types.DECIMAL, BigDecimal.class, precision, scale);
            case YearMonthType months -> new JdbcType(Types.OTHER, Period.class, 0, 0);
            case DayTimeType micros -> new JdbcType(Types.OTHER, Duration.class, 0, 0);
            case ArrayType array -> new JdbcType(Types.ARRAY, Array.class, 0, 0);
            case MapType map -> new JdbcType(Types.JAVA_OBJECT, Map.class, 0, 0);
            case StructType struct -> new JdbcType(Types.STRUCT, Struct.class, 0, 0);
        };
    }

    private static JdbcType of(ScalarType type) {
        return switch (type) {
            case NULL -> new JdbcType(Types.NULL, Object.class, 0, 0);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0);
            case TINYINT -> new JdbcType(Types.TINYINT, Integer.class, 3, 0);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Integer.class, 5, 0);
            case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0);
            case BIGINT -> new JdbcType(Types.BIGINT, Long.class, 19, 0);
            case FLOAT -> new JdbcType(Types.REAL, Float.class, 7, 0);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 15, 0);
            case STRING -> new JdbcType(Types.VARCHAR, String.class, UNLIMITED, 0);
            case BINARY -> new JdbcType(Types.VARBINARY, byte[].class, UNLIMITED, 0);
            case DATE -> new JdbcType(Types.DATE, Date.class, 10, 0);
            case TIMESTAMP, TIMESTAMP_NTZ -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, 6);
            case CALENDAR_INTERVAL -> new JdbcType(Types.OTHER, CalendarInterval.class, 0, 0);
            case VARIANT -> new JdbcType(Types.OTHER, VariantVal.class, 0, 0);
        };
    }

    /** As SQL spells the type, but for a decimal's precision and scale, which tools add themselves. */
    public static String name(DataType type) {
        return type instanceof DecimalType ? "DECIMAL" : type.sql();
    }

    public boolean hasScale() {
        return switch (code) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL, Types.TIMESTAMP -> true;
            default -> false;
        };
    }

    /** The most characters in a value's text. Tools pad columns to this, so a type without a bound names a usual width. */
    int displaySize() {
        return switch (code) {
            case Types.NULL, Types.BOOLEAN -> 5;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> precision + 1;
            case Types.DECIMAL -> precision + 3;
            case Types.REAL -> 15;
            case Types.DOUBLE -> 24;
            case Types.DATE, Types.TIMESTAMP -> precision;
            default -> 255;
        };
    }
}
