package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Aggregator;
import java.util.List;
import java.util.stream.IntStream;

/** Measures of spread, of shape and of correlation, and the product. */
final class StatisticalFunctions {
    private static final String POINTS = " FROM VALUES (1, 2), (3, 8), (5, 11) AS t(x, y)";

    private StatisticalFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                spread(new Variance(true, false), "The variance of a sample.", "var_samp", "variance"),
                spread(new Variance(false, false), "The variance of a whole population.", "var_pop"),
                spread(new Variance(true, true), "The standard deviation of a sample.", "stddev_samp", "stddev", "std"),
                spread(new Variance(false, true), "The standard deviation of a whole population.", "stddev_pop"),
                spread(new Shape(false), "How far the numbers lean to one side of their mean.", "skewness"),
                spread(new Shape(true), "How much heavier the tails are than a normal distribution's.", "kurtosis"),
                spread(new Product(), "The product of the numbers, as a DOUBLE.", "product"),
                ofPairs("covar_samp", "The covariance of a sample of pairs.")
                        .aggregate(call -> ofDoubles(call, new Covariance(Covariance.Measure.SAMPLE))),
                ofPairs("covar_pop", "The covariance of a whole population of pairs.")
                        .aggregate(call -> ofDoubles(call, new Covariance(Covariance.Measure.POPULATION))),
                ofPairs("corr", "Pearson's coefficient of correlation.").aggregate(StatisticalFunctions::correlation));
    }

    private static FunctionDefinition spread(Aggregator aggregator, String doc, String... names) {
        return FunctionDefinition.named(names)
                .doc(doc + " Nulls are skipped.")
                .example("SELECT " + names[0] + "(x)" + POINTS)
                .aggregate(call -> ofDoubles(call, aggregator));
    }

    private static FunctionDefinition.Builder ofPairs(String name, String doc) {
        return FunctionDefinition.named(name)
                .arguments(2)
                .doc(doc + " Pairs with a null are skipped.")
                .example("SELECT " + name + "(x, y)" + POINTS);
    }

    private static AggregateCall correlation(Invocation call) {
        return ofDoubles(
                call,
                new Covariance(
                        call.context().ansi()
                                ? Covariance.Measure.CORRELATION
                                : Covariance.Measure.CORRELATION_OR_NULL));
    }

    private static AggregateCall ofDoubles(Invocation call, Aggregator aggregator) {
        List<Expression> arguments = IntStream.range(0, call.count())
                .mapToObj(index -> call.argument(index, ScalarType.DOUBLE))
                .toList();
        return new AggregateCall(call.name(), aggregator, arguments, ScalarType.DOUBLE, true);
    }
}
