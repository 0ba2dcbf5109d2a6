package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import java.util.List;

/** Counts, sums and averages. */
final class SummingFunctions {
    /** The digits that a sum of decimals gains. */
    private static final int SUM_DIGITS = 10;

    /** The decimal places that an average of decimals gains. */
    private static final int AVERAGE_DIGITS = 4;

    private SummingFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("count")
                        .argumentsFrom(1)
                        .doc("Counts the rows in which no argument is null. count(*) counts all rows.")
                        .example("SELECT count(*), count(v) FROM VALUES (4), (NULL), (7) AS t(v)")
                        .aggregate(call -> new AggregateCall(
                                "count", new Count(false), call.arguments(), ScalarType.BIGINT, false)),
                FunctionDefinition.named("count_if")
                        .doc("Counts the rows for which a condition is true.")
                        .example("SELECT count_if(v > 5) FROM VALUES (4), (NULL), (7) AS t(v)")
                        .aggregate(SummingFunctions::countIf),
                FunctionDefinition.named("sum")
                        .doc("Adds up the numbers or intervals that are not null.")
                        .example("SELECT sum(v) FROM VALUES (4), (NULL), (7) AS t(v)")
                        .aggregate(call -> sum(call, false)),
                FunctionDefinition.named("try_sum")
                        .doc("As sum, but null where the sum is too large for its type.")
                        .example("SELECT try_sum(v) FROM VALUES (9223372036854775807), (4) AS t(v)")
                        .aggregate(call -> sum(call, true)),
                FunctionDefinition.named("avg", "mean")
                        .doc("The arithmetic mean of the numbers or intervals that are not null.")
                        .example("SELECT avg(v) FROM VALUES (4), (NULL), (7) AS t(v)")
                        .aggregate(call -> average(call, false)),
                FunctionDefinition.named("try_avg")
                        .doc("As avg, but null where the sum or the mean is too large for its type.")
                        .example(
                                "SELECT try_avg(v) FROM VALUES (INTERVAL '178956970' YEAR), (INTERVAL '4' YEAR) AS t(v)")
                        .aggregate(call -> average(call, true)));
    }

    private static AggregateCall countIf(Invocation call) {
        List<Expression> condition = List.of(call.argument(0, ScalarType.BOOLEAN));
        return new AggregateCall(call.name(), new Count(true), condition, ScalarType.BIGINT, false);
    }

    private static AggregateCall sum(Invocation call, boolean orNull) {
        Expression value = addend(call);
        DataType type = sumType(value.type());
        Sum sum = new Sum(Totals.Kind.of(value.type()), type, orNull ? Overflow.NULL : overflow(type, call));
        return new AggregateCall(call.name(), sum, List.of(value), type, true);
    }

    static AggregateCall average(Invocation call, boolean orNull) {
        Expression value = addend(call);
        DataType type = switch (value.type()) {
            case DecimalType decimal -> bounded(decimal.precision() + AVERAGE_DIGITS, decimal.scale() + AVERAGE_DIGITS);
            case YearMonthType ignored -> YearMonthType.YEAR_TO_MONTH;
            case DayTimeType ignored -> DayTimeType.DAY_TO_SECOND;
            default -> ScalarType.DOUBLE;
        };
        DataType summed = type == ScalarType.DOUBLE ? type : value.type();
        Average average = new Average(
                Totals.Kind.of(summed), sumType(summed), type, orNull ? Overflow.NULL : overflow(type, call));
        return new AggregateCall(call.name(), average, List.of(value), type, true);
    }

    private static Expression addend(Invocation call) {
        DataType type = call.type(0);
        if (type.isNumeric() || type instanceof YearMonthType || type instanceof DayTimeType) {
            return call.argument(0);
        }
        if (type == ScalarType.TIMESTAMP) {
            return Casts.explicit(call.argument(0), ScalarType.DOUBLE, call.context());
        }
        return call.tryArgument(0, ScalarType.DOUBLE).orElseThrow(() -> call.mismatch(0, "a number or an interval"));
    }

    private static DataType sumType(DataType type) {
        if (type instanceof DecimalType decimal) {
            return bounded(decimal.precision() + SUM_DIGITS, decimal.scale());
        }
        return type.isIntegral() ? ScalarType.BIGINT : type.isNumeric() ? ScalarType.DOUBLE : type;
    }

    /** Intervals overflow with an error even when ANSI mode is off. */
    private static Overflow overflow(DataType type, Invocation call) {
        if (call.context().ansi() || !type.isNumeric()) {
            return Overflow.RAISE;
        }
        return type == ScalarType.BIGINT ? Overflow.WRAP : Overflow.NULL;
    }

    private static DecimalType bounded(int precision, int scale) {
        return new DecimalType(
                Math.min(precision, DecimalType.MAX_PRECISION), Math.min(scale, DecimalType.MAX_PRECISION));
    }
}
