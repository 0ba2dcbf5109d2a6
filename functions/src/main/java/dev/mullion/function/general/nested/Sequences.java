package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Intervals;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.condition.CommonType;
import dev.mullion.function.kernel.Cancellation;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.time.Micros;
import dev.mullion.time.Timestamps;
import dev.mullion.time.Zone;
import dev.mullion.time.interval.CalendarInterval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes arrays of integers, dates or timestamps at regular steps. */
final class Sequences {
    private static final Condition INVALID_STEP = Condition.INVALID_PARAMETER_VALUE.sub("STEP");

    private Sequences() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("sequence")
                .arguments(2, 3)
                .doc(
                        "Lists the integers, dates or timestamps from a start up to and including an end. Without a step, it moves toward the end by 1 or by a day.")
                .example("sequence(DATE '2024-01-31', DATE '2024-04-30', INTERVAL 1 MONTH)")
                .scalar(Sequences::bind));
    }

    private static Expression bind(Invocation call) {
        boolean byInterval = call.count() == 3 && (Intervals.isSql(call.type(2)) || call.type(2) == CALENDAR_INTERVAL);
        List<Expression> arguments =
                new ArrayList<>(CommonType.cast(call, call.arguments().subList(0, byInterval ? 2 : call.count())));
        DataType type = arguments.getFirst().type();
        ArrayType result = new ArrayType(type, false);
        if (type.isIntegral() && !byInterval) {
            arguments.replaceAll(value -> Casts.explicit(value, BIGINT, call.context()));
            return Call.of(call.name(), result, new OfIntegers(type), arguments);
        }
        if (!type.isDatetime() || arguments.size() == 3) {
            throw DATATYPE_MISMATCH
                    .sub("SEQUENCE_WRONG_INPUT_TYPES")
                    .error("sequence takes integers, or two dates or timestamps and perhaps an interval.");
        }
        if (byInterval) {
            arguments.add(call.argument(2));
        }
        return Call.of(
                call.name(),
                result,
                new OfTimes(
                        type, type == TIMESTAMP_NTZ ? Zone.UTC : call.context().zone()),
                arguments);
    }

    /** The number of values, to be read as unsigned. */
    private static long length(long start, long end, long step) {
        if (start == end) {
            return 1;
        }
        if (start < end ? step <= 0 : step >= 0) {
            throw INVALID_STEP.error("The step of a sequence must lead from its start toward its end.");
        }
        long steps = step > 0 ? Long.divideUnsigned(end - start, step) : Long.divideUnsigned(start - end, -step);
        return steps == -1 ? steps : steps + 1;
    }

    private static int elementBytes(DataType type) {
        return type.layout() == Layout.LONG ? Long.BYTES : Integer.BYTES;
    }

    private static FlatVector toVector(DataType type, long[] values, int count) {
        if (type.layout() == Layout.LONG) {
            return new LongVector(count, values, null);
        }
        int[] narrow = new int[count];
        for (int i = 0; i < count; i++) {
            narrow[i] = (int) values[i];
        }
        return new IntVector(count, narrow, null);
    }

    private record OfIntegers(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            boolean[] nulls = Nulls.inAny(arguments);
            long[] starts = longs(arguments, 0);
            long[] ends = longs(arguments, 1);
            long[] steps = arguments.width() == 3 ? longs(arguments, 2) : new long[size];
            if (arguments.width() == 2) {
                Arrays.setAll(steps, row -> Long.compare(ends[row], starts[row]));
            }
            SizeLimit limit = new SizeLimit(arguments, failures);
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                long length = nulls != null && nulls[row] ? 0 : length(starts[row], ends[row], steps[row]);
                offsets[row + 1] = limit.add(length, elementBytes(type));
            }
            long[] values = new long[offsets[size]];
            for (int row = 0; row < size; row++) {
                for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                    values[i] = starts[row] + (i - offsets[row]) * steps[row];
                }
            }
            return new ArrayVector(size, toVector(type, values, values.length), offsets, nulls);
        }

        @Override
        public boolean expands() {
            return true;
        }

        private static long[] longs(Batch arguments, int index) {
            return ((LongVector) arguments.column(index).flatten()).values();
        }
    }

    /** Each value is the start plus a multiple of the step, so that one short month does not shift all after it. */
    private record OfTimes(DataType type, Zone zone) implements Kernel {
        private static final int SHORTEST_MONTH = 28;

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            boolean[] nulls = Nulls.inAny(arguments);
            FlatVector[] columns = Flat.columns(arguments);
            SizeLimit limit = new SizeLimit(arguments, failures);
            long[] values = new long[0];
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                int count = offsets[row];
                if (nulls == null || !nulls[row]) {
                    Walk walk = walk(columns, row);
                    int most = limit.add(walk.mostValues(), elementBytes(type));
                    values = Growth.ensure(values, most);
                    count = walk.write(values, count, most);
                }
                offsets[row + 1] = count;
            }
            return new ArrayVector(size, toVector(type, values, offsets[size]), offsets, nulls);
        }

        @Override
        public boolean expands() {
            return true;
        }

        private Walk walk(FlatVector[] columns, int row) {
            long start = columns[0] instanceof IntVector dates
                    ? dates.values()[row]
                    : ((LongVector) columns[0]).values()[row];
            long end = columns[1] instanceof IntVector dates
                    ? dates.values()[row]
                    : ((LongVector) columns[1]).values()[row];
            CalendarInterval step =
                    columns.length == 2 ? new CalendarInterval(0, start <= end ? 1 : -1, 0) : step(columns[2], row);
            if (type != DATE) {
                return new Walk(start, end, step, zone, false);
            }
            if (step.months() == 0 && step.days() == 0) {
                throw INVALID_STEP.error("The step of a sequence of dates must be at least a day.");
            }
            Zone clock = step.micros() == 0 ? Zone.UTC : zone;
            return new Walk(clock.startOfDay((int) start), clock.startOfDay((int) end), step, clock, true);
        }

        private static CalendarInterval step(FlatVector steps, int row) {
            return switch (steps) {
                case IntVector months -> new CalendarInterval(months.values()[row], 0, 0);
                case LongVector micros ->
                    new CalendarInterval(
                            0, (int) (micros.values()[row] / Micros.PER_DAY), micros.values()[row] % Micros.PER_DAY);
                default -> CalendarIntervals.unpack(((Int128Vector) steps).get(row));
            };
        }

        /** The instants of one sequence. */
        private record Walk(long start, long end, CalendarInterval step, Zone zone, boolean asDates) {
            /** A change of the zone's offset can make room for one more than elapsed time does. */
            long mostValues() {
                long length = length(start, end, shortestStep());
                return start == end || length < 0 ? length : length + 1;
            }

            /** Writes the values from {@code from} on, and gives the position after them. */
            int write(long[] values, int from, int limit) {
                boolean rising = shortestStep() > 0;
                int count = from;
                for (int i = 0; count < limit && (i == 0 || start != end); i++) {
                    Cancellation.checkBeside(i);
                    long instant = Timestamps.add(
                            start,
                            Math.multiplyExact(i, step.months()),
                            Math.multiplyExact(i, step.days()),
                            Math.multiplyExact(step.micros(), i),
                            zone);
                    if (rising ? instant > end : instant < end) {
                        break;
                    }
                    values[count++] = asDates ? zone.date(instant) : instant;
                }
                return count;
            }

            private long shortestStep() {
                long days = (long) step.months() * SHORTEST_MONTH + step.days();
                return Math.addExact(Math.multiplyExact(days, Micros.PER_DAY), step.micros());
            }
        }
    }
}
