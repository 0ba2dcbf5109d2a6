package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stream, whose watermark is from here on the largest {@code value} so far. It moves after each row, so
 * no filter may pass this node. Batch mode plans none.
 *
 * @param time the event-time column, a TIMESTAMP or TIMESTAMP_NTZ
 * @param value a time of the same type, usually {@code time} less a delay
 * @param idleMillis after how long without rows this stream stops holding other streams' watermarks back, or 0 for never
 * @param late where its late rows go, or null if they are only counted
 */
public record Watermark(
        Plan input,
        Column time,
        Expression value,
        long idleMillis,
        @Nullable LateRows late) implements Plan {
    public Watermark(Plan input, Column time, Expression value, long idleMillis) {
        this(input, time, value, idleMillis, null);
    }

    public Watermark withLate(@Nullable LateRows other) {
        return new Watermark(input, time, value, idleMillis, other);
    }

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
        return new Watermark(inputs.getFirst(), time, value, idleMillis, late);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Watermark(input, time, rewrite.apply(value), idleMillis, late == null ? null : late.map(rewrite));
    }
}
