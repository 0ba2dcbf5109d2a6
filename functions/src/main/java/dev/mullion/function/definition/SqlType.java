package dev.mullion.function.definition;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;

/** The types that an annotation can name. */
@SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
public enum SqlType {
    BOOLEAN(ScalarType.BOOLEAN),
    TINYINT(ScalarType.TINYINT),
    SMALLINT(ScalarType.SMALLINT),
    INT(ScalarType.INT),
    BIGINT(ScalarType.BIGINT),
    FLOAT(ScalarType.FLOAT),
    DOUBLE(ScalarType.DOUBLE),
    STRING(ScalarType.STRING),
    BINARY(ScalarType.BINARY),
    DATE(ScalarType.DATE),
    TIMESTAMP(ScalarType.TIMESTAMP),
    TIMESTAMP_NTZ(ScalarType.TIMESTAMP_NTZ),
    CALENDAR_INTERVAL(ScalarType.CALENDAR_INTERVAL),
    YEAR_MONTH_INTERVAL(YearMonthType.YEAR_TO_MONTH),
    DAY_TIME_INTERVAL(DayTimeType.DAY_TO_SECOND),
    /** Seconds with a fraction, whose unscaled long is microseconds. */
    DECIMAL_16_6(new DecimalType(16, 6)),
    DECIMAL_18_6(new DecimalType(18, 6));

    private final DataType type;

    SqlType(DataType type) {
        this.type = type;
    }

    public DataType type() {
        return type;
    }
}
