package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import java.util.List;

/** Sorts values into the equally wide buckets of a histogram. */
final class WidthBucket {
    private WidthBucket() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("width_bucket")
                .arguments(4)
                .doc(
                        "Cuts the range between two numbers or intervals into so many buckets, and gives the one, counted "
                                + "from 1, that holds the first argument. Before the range is 0, and after it one more than the last.")
                .example("width_bucket(5.3, 0, 10, 5)")
                .scalar(call -> Call.of(
                        call.name(),
                        BIGINT,
                        new NullUnless(WidthBucketLoops.hasBucket(), WidthBucketLoops.bucket()),
                        measure(call, 0),
                        measure(call, 1),
                        measure(call, 2),
                        call.argument(3, BIGINT))));
    }

    /** The argument as a double. It must be of the first one's kind. */
    private static Expression measure(Invocation call, int index) {
        return switch (call.type(0)) {
            case YearMonthType type -> Call.of("months", DOUBLE, WidthBucketLoops.months(), call.argument(index, type));
            case DayTimeType type -> Call.of("micros", DOUBLE, WidthBucketLoops.micros(), call.argument(index, type));
            default -> call.argument(index, DOUBLE);
        };
    }

    @Loop
    static double months(int interval) {
        return interval;
    }

    @Loop
    static double micros(long interval) {
        return (double) interval;
    }

    @Loop
    static boolean hasBucket(double value, double from, double to, long count) {
        return count > 0
                && count < Long.MAX_VALUE
                && !Double.isNaN(value)
                && from != to
                && Double.isFinite(from)
                && Double.isFinite(to);
    }

    @Loop
    static long bucket(double value, double from, double to, long count) {
        if (from < to ? value < from : value > from) {
            return 0;
        }
        if (from < to ? value >= to : value <= to) {
            return count + 1;
        }
        return (long) ((double) count * (value - from) / (to - from)) + 1;
    }
}
