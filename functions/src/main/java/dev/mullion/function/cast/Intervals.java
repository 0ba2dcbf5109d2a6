package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;

/** Connects the interval types and their stored forms to the time library. */
public final class Intervals {
    private Intervals() {}

    /** Whether the type is one of standard SQL's intervals, year-month or day-time. */
    public static boolean isSql(DataType type) {
        return type instanceof YearMonthType || type instanceof DayTimeType;
    }

    /** The months or microseconds of an interval as a BIGINT, so that one kernel serves both kinds. */
    public static Expression length(Expression interval, BindContext context) {
        return interval.type() instanceof YearMonthType
                ? Casts.explicit(Relabel.as(ScalarType.INT, interval), ScalarType.BIGINT, context)
                : Relabel.as(ScalarType.BIGINT, interval);
    }

    /** A decimal in 128 bits, so that one kernel serves every precision. */
    public static Expression wideDecimal(Expression decimal, BindContext context) {
        int scale = ((DecimalType) decimal.type()).scale();
        return Casts.explicit(decimal, new DecimalType(DecimalType.MAX_PRECISION, scale), context);
    }
}
