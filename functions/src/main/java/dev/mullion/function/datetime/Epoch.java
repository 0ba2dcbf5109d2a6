package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.function.datetime.TimeRounding.FULL_PRECISION;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.cast.Intervals;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.time.Micros;
import java.math.BigDecimal;
import java.util.List;

/** Dates and timestamps as counts since 1970-01-01 00:00 UTC, and back. */
final class Epoch {
    private static final Condition INVALID_SECONDS = Condition.INVALID_PARAMETER_VALUE.sub("SECONDS");
    private static final Condition INVALID_PRECISION = Condition.INVALID_PARAMETER_VALUE.sub("PRECISION");

    private Epoch() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("unix_date")
                        .doc("The days since 1970-01-01.")
                        .example("unix_date(DATE '2024-02-29')")
                        .scalar(call -> Relabel.as(INT, call.exactly(0, DATE))),
                FunctionDefinition.named("date_from_unix_date")
                        .doc("The date some days after 1970-01-01.")
                        .example("date_from_unix_date(19782)")
                        .scalar(call -> Relabel.as(DATE, call.argument(0, INT))),
                count("unix_seconds", "seconds")
                        .scalar(call -> Call.of(call.name(), BIGINT, EpochLoops.seconds(), instant(call))),
                count("unix_millis", "milliseconds")
                        .scalar(call -> Call.of(call.name(), BIGINT, EpochLoops.millis(), instant(call))),
                count("unix_micros", "microseconds").scalar(call -> Relabel.as(BIGINT, instant(call))),
                timestamp("timestamp_seconds", "seconds").scalar(Epoch::bindSeconds),
                timestamp("timestamp_millis", "milliseconds").scalar(call -> bindWhole(call, Micros.PER_MILLISECOND)),
                timestamp("timestamp_micros", "microseconds").scalar(call -> Relabel.as(TIMESTAMP, whole(call))));
    }

    /** Adds to a function that reads text Flink's form of it, which takes a count and its precision. */
    static FunctionDefinition orFromCount(FunctionDefinition parser) {
        return FunctionDefinition.named(parser.names().getFirst())
                .arguments(1, 2)
                .doc(parser.doc() + " Two numbers are a count since 1970-01-01 00:00 UTC and its precision:"
                        + " 0 for seconds, 3 for milliseconds, 6 for microseconds.")
                .example(parser.example())
                .scalar(call -> call.count() == 2
                                && call.type(1).isIntegral()
                                && (call.type(0).isNumeric() || call.type(0) == ScalarType.NULL)
                        ? bindCount(call)
                        : parser.bindScalar(call));
    }

    private static Expression bindCount(Invocation call) {
        if (!(call.constant(1, INT) instanceof Integer precision) || precision < 0 || precision > FULL_PRECISION) {
            throw INVALID_PRECISION.error("The precision of %s must be from 0 to %d.", call.name(), FULL_PRECISION);
        }
        long unit = TimeRounding.step(precision);
        if (call.type(0).isIntegral() || call.type(0) == ScalarType.NULL) {
            return bindWhole(call, unit);
        }
        Expression count = call.argument(0, ScalarType.DOUBLE);
        return TimeRounding.toPrecision(
                Call.of(call.name(), TIMESTAMP, EpochLoops.ofFractionalUnits(unit), count), Math.max(precision, 3));
    }

    private static FunctionDefinition.Builder count(String name, String units) {
        return FunctionDefinition.named(name)
                .doc("The whole " + units + " since 1970-01-01 00:00 UTC, rounded down.")
                .example(name + "(TIMESTAMP '2024-02-29 13:45:30.5Z')");
    }

    private static FunctionDefinition.Builder timestamp(String name, String units) {
        return FunctionDefinition.named(name)
                .doc("The timestamp some " + units + " after 1970-01-01 00:00 UTC.")
                .example(name + "(1709214330)");
    }

    private static Expression instant(Invocation call) {
        return call.exactly(0, TIMESTAMP);
    }

    private static Expression whole(Invocation call) {
        if (!call.type(0).isIntegral() && call.type(0) != ScalarType.NULL) {
            throw call.mismatch(0, "an integer");
        }
        return call.argument(0, BIGINT);
    }

    private static Expression bindWhole(Invocation call, long unit) {
        return Call.of(call.name(), TIMESTAMP, EpochLoops.ofUnits(unit), whole(call));
    }

    private static Expression bindSeconds(Invocation call) {
        DataType type = call.type(0);
        if (type.isIntegral() || type == ScalarType.NULL) {
            return bindWhole(call, Micros.PER_SECOND);
        }
        if (type instanceof DecimalType decimal) {
            Expression seconds = Intervals.wideDecimal(call.argument(0), call.context());
            return Call.of(call.name(), TIMESTAMP, EpochLoops.ofDecimalSeconds(decimal.scale()), seconds);
        }
        if (!type.isNumeric()) {
            throw call.mismatch(0, "a number");
        }
        return Call.of(call.name(), TIMESTAMP, EpochLoops.ofSeconds(), call.argument(0))
                .onFailure(OnFailure.NULL);
    }

    @Loop
    static long seconds(long instant) {
        return Math.floorDiv(instant, Micros.PER_SECOND);
    }

    @Loop
    static long millis(long instant) {
        return Math.floorDiv(instant, Micros.PER_MILLISECOND);
    }

    @Loop
    static long ofUnits(long count, @Fixed long unit) {
        return Math.multiplyExact(count, unit);
    }

    @Loop
    static long ofFractionalUnits(double count, @Fixed long unit) {
        double micros = count * unit;
        if (!(Math.abs(micros) < Long.MAX_VALUE)) {
            throw INVALID_SECONDS.error("%s is no time that a timestamp can hold.", count);
        }
        return Math.round(micros);
    }

    @Loop
    static long ofDecimalSeconds(Int128 unscaled, @Fixed int scale) {
        BigDecimal seconds = unscaled.toDecimal(scale);
        if (scale > 6 && seconds.stripTrailingZeros().scale() > 6) {
            throw INVALID_SECONDS.error("%s seconds is not a whole number of microseconds.", seconds);
        }
        return seconds.movePointRight(6).longValueExact();
    }

    @Loop
    static long ofSeconds(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw INVALID_SECONDS.error("%s is not a number of seconds.", seconds);
        }
        return (long) (seconds * Micros.PER_SECOND);
    }
}
