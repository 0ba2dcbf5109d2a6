package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows of a stream, whose watermark is from here on the largest {@code value} so far. It moves after each row, so
 * no filter may pass this node. Batch mode plans none.
 *
 * @param time the event-time column, a TIMESTAMP or TIMESTAMP_NTZ
 * @param value a time of the same type, usually {@code time} less a delay
 * @param idleMillis after how long without rows this stream stops holding other streams' watermarks back, or 0 for never
 */
public record Watermark(Plan input, Column time, Expression value, long idleMillis) implements Plan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Watermark(inputs.getFirst(), time, value, idleMillis);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Watermark(input, time, rewrite.apply(value), idleMillis);
    }
}
