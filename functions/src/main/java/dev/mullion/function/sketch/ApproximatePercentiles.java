package dev.mullion.function.sketch;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.function.aggregate.Doubles;
import dev.mullion.function.aggregate.PercentileFunctions;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values whose ranks are near those of percentiles.
 *
 * @param asArray whether the result is an array of the percentiles, rather than the only one
 */
record ApproximatePercentiles(List<Double> fractions, boolean asArray, int accuracy, Scale scale)
        implements Sketcher<QuantileSummary> {
    private static final int DEFAULT_ACCURACY = 10_000;

    static FunctionDefinition definition() {
        return FunctionDefinition.named("percentile_approx", "approx_percentile")
                .arguments(2, 3)
                .naming(Naming.withDefaults(2, String.valueOf(DEFAULT_ACCURACY)))
                .doc("A value near the percentile at a fraction from 0 to 1, or at each of an array of fractions. "
                        + "Its rank is off by at most the number of values divided by a third argument, or by 10000.")
                .example("SELECT percentile_approx(id, array(0.5, 0.99)) FROM range(1000)")
                .aggregate(ApproximatePercentiles::bind);
    }

    private static AggregateCall bind(Invocation call) {
        Scale scale = Scale.of(call);
        boolean asArray = call.type(1) instanceof ArrayType;
        int accuracy = call.count() == 3 ? Parameters.atLeast(call, 2, 1) : DEFAULT_ACCURACY;
        return Sketched.call(
                call,
                new ApproximatePercentiles(PercentileFunctions.fractions(call), asArray, accuracy, scale),
                scale.argument(call),
                asArray ? new ArrayType(scale.type(), false) : scale.type(),
                true);
    }

    @Override
    public String options() {
        return "accuracy " + accuracy;
    }

    @Override
    public QuantileSummary create() {
        return new QuantileSummary(1.0 / accuracy);
    }

    @Override
    public Adder<QuantileSummary> open(FlatVector values) {
        double[] places = Doubles.of(values);
        return (summary, row) -> summary.add(places[row]);
    }

    @Override
    public void merge(QuantileSummary summary, QuantileSummary source) {
        summary.merge(source);
    }

    @Override
    public @Nullable Object result(QuantileSummary summary) {
        if (summary.isEmpty() || fractions.isEmpty()) {
            return null;
        }
        List<Object> values =
                Arrays.stream(summary.quantiles(fractions)).mapToObj(scale::box).toList();
        return asArray ? values : values.getFirst();
    }

    @Override
    public byte[] save(QuantileSummary summary) {
        return summary.toBytes();
    }

    @Override
    public QuantileSummary load(FlatVector state, int row) {
        return QuantileSummary.read(Sketcher.bytes(state, row), 1.0 / accuracy);
    }
}
