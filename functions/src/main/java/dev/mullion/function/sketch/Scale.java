package dev.mullion.function.sketch;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** A type whose values a sketch places on a line of doubles: a number, a date, a timestamp or an interval. */
record Scale(DataType type) implements Serializable {
    /** The scale of the first argument. */
    static Scale of(Invocation call) {
        DataType type = call.type(0);
        if (type == ScalarType.STRING || type == ScalarType.NULL) {
            return new Scale(ScalarType.DOUBLE);
        }
        if (type.isNumeric() || type.isDatetime() || type instanceof YearMonthType || type instanceof DayTimeType) {
            return new Scale(type);
        }
        throw call.mismatch(0, "a number, a date, a timestamp or an interval");
    }

    /** The first argument, in a form that {@link Doubles#of} reads. */
    Expression argument(Invocation call) {
        return call.argument(0, type instanceof DecimalType ? ScalarType.DOUBLE : type);
    }

    /** The value of the type at a place on the line. */
    Object box(double place) {
        if (type instanceof DecimalType decimal) {
            // The double nearest to the type's largest value may be beyond it.
            BigDecimal largest =
                    new BigDecimal(BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE), decimal.scale());
            return BigDecimal.valueOf(place)
                    .setScale(decimal.scale(), RoundingMode.HALF_UP)
                    .min(largest)
                    .max(largest.negate());
        }
        return switch (type.layout()) {
            case INT -> Integer.valueOf((int) place);
            case LONG -> Long.valueOf((long) place);
            default -> Double.valueOf(type == ScalarType.FLOAT ? (float) place : place);
        };
    }
}
