package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.aggregate.Covariance.Measure;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** The functions that describe the least-squares line through pairs {@code (y, x)}. */
final class Regression {
    private Regression() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                ofLine("regr_slope", "The slope of the line that best gives y from x.", Measure.SLOPE),
                ofLine("regr_intercept", "The y at x = 0 of the line that best gives y from x.", Measure.INTERCEPT),
                ofLine("regr_r2", "The share of y's variance that a line in x explains.", Measure.DETERMINATION),
                ofLine("regr_sxx", "The sum of the squared distances of x from its mean.", Measure.SUM_XX),
                ofLine("regr_syy", "The sum of the squared distances of y from its mean.", Measure.SUM_YY),
                ofLine(
                        "regr_sxy",
                        "The sum of the products of x's and y's distances from their means.",
                        Measure.SUM_XY),
                ofPairs("regr_avgx", "The mean of x.").aggregate(call -> mean(call, 1)),
                ofPairs("regr_avgy", "The mean of y.").aggregate(call -> mean(call, 0)),
                ofPairs("regr_count", "The number of pairs.")
                        .aggregate(call -> new AggregateCall(
                                call.name(), new Count(false), xAndY(call), ScalarType.BIGINT, false)));
    }

    private static FunctionDefinition.Builder ofPairs(String name, String doc) {
        return FunctionDefinition.named(name)
                .arguments(2)
                .doc(doc + " The arguments are y and then x, and pairs with a null are skipped.")
                .example("SELECT " + name + "(y, x) FROM VALUES (1, 2), (3, 8), (5, 11), (7, NULL) AS t(x, y)");
    }

    private static FunctionDefinition ofLine(String name, String doc, Measure measure) {
        return ofPairs(name, doc)
                .aggregate(
                        call -> new AggregateCall(name, new Covariance(measure), xAndY(call), ScalarType.DOUBLE, true));
    }

    private static List<Expression> xAndY(Invocation call) {
        return List.of(call.argument(1, ScalarType.DOUBLE), call.argument(0, ScalarType.DOUBLE));
    }

    private static AggregateCall mean(Invocation call, int index) {
        Expression value =
                call.type(index).isNumeric() ? call.argument(index) : call.argument(index, ScalarType.DOUBLE);
        Expression paired =
                Call.of("paired", value.type(), new Paired(), value, call.argument(1 - index, ScalarType.DOUBLE));
        return SummingFunctions.average(new Invocation(call.name(), List.of(paired), call.context()), false);
    }

    /** The first argument, or null where the second is. */
    private record Paired() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return arguments.column(0).flatten().withNulls(Nulls.inAny(arguments));
        }
    }
}
