package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.watermark.ClockOperator;
import dev.mullion.engine.watermark.WatermarkOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Watermark;
import java.util.List;
import java.util.Set;

/** The steps that bring time into a stream. */
final class TimeSteps {
    private TimeSteps() {}

    static Flow watermark(Watermark plan, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(plan, needed);
        List<Column> kept = input.having(needed);
        Operands operands = new Operands();
        OperatorFactory factory =
                WatermarkOperator.factory(operands.add(plan.value()), operands.add(kept), plan.idleMillis());
        return operands.project(input).then("watermark", factory, kept);
    }

    static Flow processingTime(ProcessingTime plan, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(plan, needed);
        if (needed.contains(plan.column()) && input.updates()) {
            // A withdrawal would get another time than the row that it withdraws.
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The current time cannot be read for rows that are updated.")
                    .hint("Read it before the step that updates, as in max(current_timestamp()).");
        }
        return needed.contains(plan.column())
                ? input.then(
                        "clock", ClockOperator.stamping(), Operands.concat(input.columns(), List.of(plan.column())))
                : input;
    }

    /**
     * Lets an operator that works in event time work on the processing-time column {@code time}: the column is stamped
     * anew, and the watermark follows the clock.
     */
    static Flow followClock(Flow input, Column time) {
        Flow others = input.select(
                input.columns().stream().filter(column -> !column.equals(time)).toList());
        return others.then("clock", ClockOperator.driving(), Operands.concat(others.columns(), List.of(time)));
    }
}
