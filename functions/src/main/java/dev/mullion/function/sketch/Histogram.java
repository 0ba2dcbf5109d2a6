package dev.mullion.function.sketch;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.function.aggregate.Doubles;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.kernel.Cancellation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The streaming histogram of Ben-Haim and Tom-Tov: when there is one bin too many, the two nearest become one. */
record Histogram(int limit, Scale scale) implements Sketcher<Histogram.Bins> {
    /** Spark's seed for choosing among pairs that are equally near. */
    private static final long SEED = 31183;

    /** The height of each bin, by its centre. */
    static final class Bins {
        private final TreeMap<Double, Double> heights = new TreeMap<>();
        private final Random ties = new Random(SEED);
    }

    static FunctionDefinition definition() {
        return FunctionDefinition.named("histogram_numeric")
                .arguments(2)
                .doc("An approximate histogram of at most so many bins, as an array of their centres x and heights y.")
                .example("SELECT histogram_numeric(v, 2) FROM VALUES (1), (3), (20) AS t(v)")
                .aggregate(Histogram::bind);
    }

    private static AggregateCall bind(Invocation call) {
        Scale scale = Scale.of(call);
        int limit = Parameters.required(call, 1, ScalarType.INT).intValue();
        if (limit < 2) {
            throw Parameters.outOfRange(call, 1, "above 1");
        }
        StructType bin =
                new StructType(List.of(new Field("x", scale.type(), true), new Field("y", ScalarType.DOUBLE, true)));
        return Sketched.call(call, new Histogram(limit, scale), scale.argument(call), new ArrayType(bin, true), true);
    }

    @Override
    public String options() {
        return limit + " bins";
    }

    @Override
    public Bins create() {
        return new Bins();
    }

    @Override
    public Adder<Bins> open(FlatVector values) {
        double[] places = Doubles.of(values);
        return (bins, row) -> {
            bins.heights.merge(places[row] + 0.0, 1.0, Double::sum); // Adding zero makes 0.0 of -0.0.
            trim(bins);
        };
    }

    @Override
    public void merge(Bins bins, Bins source) {
        source.heights.forEach((centre, height) -> bins.heights.merge(centre, height, Double::sum));
        trim(bins);
    }

    @Override
    public @Nullable Object result(Bins bins) {
        List<Object> all = new ArrayList<>();
        bins.heights.forEach((centre, height) -> all.add(List.of(scale.box(centre), height)));
        return all.isEmpty() ? null : all;
    }

    @Override
    public byte[] save(Bins bins) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * Double.BYTES * bins.heights.size());
        bins.heights.forEach((centre, height) -> bytes.putDouble(centre).putDouble(height));
        return bytes.array();
    }

    @Override
    public Bins load(FlatVector state, int row) {
        Bins bins = new Bins();
        ByteBuffer bytes = Sketcher.bytes(state, row);
        while (bytes.hasRemaining()) {
            bins.heights.put(bytes.getDouble(), bytes.getDouble());
        }
        return bins;
    }

    private void trim(Bins bins) {
        while (bins.heights.size() > limit) {
            Cancellation.checkBeside(limit);
            Map.Entry<Double, Double> low = Objects.requireNonNull(bins.heights.floorEntry(nearestPair(bins)));
            Map.Entry<Double, Double> high = Objects.requireNonNull(bins.heights.higherEntry(low.getKey()));
            bins.heights.remove(low.getKey());
            bins.heights.remove(high.getKey());
            double height = low.getValue() + high.getValue();
            double centre = low.getKey() * (low.getValue() / height) + high.getKey() / height * high.getValue();
            bins.heights.merge(centre, height, Double::sum);
        }
    }

    /** The lower centre of the two that are nearest to each other. */
    private static double nearestPair(Bins bins) {
        double previous = bins.heights.firstKey();
        double lower = previous;
        double least = Double.POSITIVE_INFINITY;
        int equals = 0;
        for (double centre : bins.heights.tailMap(previous, false).keySet()) {
            double distance = centre - previous;
            if (distance < least) {
                least = distance;
                lower = previous;
                equals = 1;
            } else if (distance == least && bins.ties.nextDouble() <= 1.0 / ++equals) {
                lower = previous;
            }
            previous = centre;
        }
        return lower;
    }
}
