package dev.mullion.planner.analyzer;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.datetime.ClockReading;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.stream.StreamTraits;
import java.util.ArrayList;
import java.util.List;

/** Gives each node that reads the clock over a stream a processing-time column to read instead. */
final class ClockColumns {
    private final StreamTraits traits = new StreamTraits();

    private ClockColumns() {}

    static Plan addTo(Plan plan) {
        return new ClockColumns().rewrite(plan);
    }

    private Plan rewrite(Plan plan) {
        if (!traits.isStream(plan)) {
            return plan;
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        inputs.replaceAll(this::rewrite);
        if (plan.expressions().stream().noneMatch(ClockColumns::readsClock)) {
            return plan.withInputs(inputs);
        }
        Column clock = Column.fresh("proctime", ScalarType.TIMESTAMP, false);
        int stream = traits.isStream(inputs.getFirst()) ? 0 : 1;
        inputs.set(stream, new ProcessingTime(inputs.get(stream), clock));
        Plan stamped = plan.withInputs(inputs).mapExpressions(value -> replace(value, clock));
        return stamped.columns().equals(plan.columns()) ? stamped : Project.keeping(stamped, plan.columns());
    }

    private static boolean readsClock(Expression value) {
        return isReading(value)
                || value.children().stream().anyMatch(ClockColumns::readsClock)
                || HigherOrder.lambdas(value).stream().anyMatch(lambda -> readsClock(lambda.body()));
    }

    private static Expression replace(Expression value, Column clock) {
        return isReading(value) ? clock : HigherOrder.mapParts(value, child -> replace(child, clock));
    }

    private static boolean isReading(Expression value) {
        return value instanceof Call call && call.kernel() instanceof ClockReading;
    }
}
