package dev.mullion.function.sketch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.general.hash.Murmur3;
import dev.mullion.function.kernel.BatchLimit;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/**
 * A count-min sketch, in the bytes that Spark's {@code CountMinSketch.readFrom} takes. The state is the number of values
 * and then {@code depth} rows of {@code width} counters.
 */
record CountMin(int depth, int width, int seed) implements Sketcher<long[]> {
    private static final int FORMAT_VERSION = 1;
    private static final long MAX_COUNTERS = Math.min(1 << 26, BatchLimit.ROW_BYTES / Long.BYTES);

    static FunctionDefinition definition() {
        return FunctionDefinition.named("count_min_sketch")
                .arguments(4)
                .doc("A binary sketch of how often each integer, string or binary value occurs. "
                        + "The other arguments are its relative error, its confidence and a seed.")
                .example("SELECT count_min_sketch(v, 0.5D, 0.5D, 1) FROM VALUES (4), (7), (4) AS t(v)")
                .aggregate(CountMin::bind);
    }

    private static AggregateCall bind(Invocation call) {
        if (!call.type(0).isIntegral() && call.type(0).layout() != Layout.BYTES) {
            throw call.mismatch(0, "a whole number, a string or a binary value");
        }
        if (call.type(3) != ScalarType.INT && call.type(3) != ScalarType.BIGINT) {
            throw call.mismatch(3, "an INT or a BIGINT");
        }
        double width = Math.ceil(2 / positiveDouble(call, 1));
        double confidence = positiveDouble(call, 2);
        if (confidence >= 1) {
            throw Parameters.outOfRange(call, 2, "below 1");
        }
        double depth = Math.ceil(-Math.log1p(-confidence) / Math.log(2));
        if (depth * width > MAX_COUNTERS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "So small an error needs more than %d counters in count_min_sketch.", MAX_COUNTERS);
        }
        int seed = Parameters.required(call, 3, ScalarType.BIGINT).intValue();
        return Sketched.call(
                call,
                new CountMin((int) depth, (int) Math.max(1, width), seed),
                call.argument(0),
                ScalarType.BINARY,
                false);
    }

    private static double positiveDouble(Invocation call, int index) {
        if (call.type(index) != ScalarType.DOUBLE) {
            throw call.mismatch(index, "DOUBLE");
        }
        double value = Parameters.required(call, index, ScalarType.DOUBLE).doubleValue();
        if (!(value > 0)) {
            throw Parameters.outOfRange(call, index, "above 0");
        }
        return value;
    }

    @Override
    public String options() {
        return depth + " by " + width + " counters with the seed " + seed;
    }

    @Override
    public long[] create() {
        return new long[1 + depth * width];
    }

    @Override
    public Adder<long[]> open(FlatVector values) {
        if (values instanceof BytesVector bytes) {
            return (counters, row) -> {
                int first = Murmur3.of(bytes.get(row), 0);
                int second = Murmur3.of(bytes.get(row), first);
                counters[0]++;
                for (int level = 0; level < depth; level++) {
                    counters[1 + level * width + Math.abs((first + level * second) % width)]++;
                }
            };
        }
        long[] integers = Sortable.words(values);
        long[] factors = factors();
        return (counters, row) -> {
            counters[0]++;
            for (int level = 0; level < depth; level++) {
                long product = factors[level] * integers[row];
                counters[1 + level * width + (int) ((product + (product >> 32)) & Integer.MAX_VALUE) % width]++;
            }
        };
    }

    @Override
    public void merge(long[] counters, long[] source) {
        for (int i = 0; i < counters.length; i++) {
            counters[i] += source[i];
        }
    }

    @Override
    public byte[] result(long[] counters) {
        ByteBuffer bytes = ByteBuffer.allocate(3 * Integer.BYTES + Long.BYTES * (depth + counters.length));
        bytes.putInt(FORMAT_VERSION).putLong(counters[0]).putInt(depth).putInt(width);
        bytes.asLongBuffer().put(factors()).put(counters, 1, depth * width);
        return bytes.array();
    }

    @Override
    public byte[] save(long[] counters) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * counters.length);
        bytes.asLongBuffer().put(counters);
        return bytes.array();
    }

    @Override
    public long[] load(FlatVector state, int row) {
        long[] counters = create();
        Sketcher.bytes(state, row).asLongBuffer().get(counters);
        return counters;
    }

    private long[] factors() {
        Random random = new Random(seed);
        long[] factors = new long[depth];
        Arrays.setAll(factors, level -> random.nextInt(Integer.MAX_VALUE));
        return factors;
    }
}
