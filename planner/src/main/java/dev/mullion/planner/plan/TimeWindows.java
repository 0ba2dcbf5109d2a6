package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/**
 * The windows that each row falls in. A row whose time is null falls in none.
 *
 * @param time a TIMESTAMP or TIMESTAMP_NTZ
 * @param start the column for a window's first instant, of the time's type
 * @param end the column for the instant after its last
 */
public record TimeWindows(Expression time, Shape shape, Column start, Column end) {
    /** How windows are cut. */
    public sealed interface Shape {}

    /** Windows of one size that start at {@code offset} plus each multiple of {@code slide}, all in microseconds. */
    public record Sliding(long size, long slide, long offset) implements Shape, Serializable {
        public boolean isTumbling() {
            return size == slide;
        }
    }

    /**
     * A row's window runs from its time to {@code end}, which is the time plus the gap. A row whose end is null or not
     * after its time has none. In an {@link Aggregate}, the windows of one key that overlap or touch become one.
     */
    public record Session(Expression end) implements Shape {}

    TimeWindows map(UnaryOperator<Expression> rewrite) {
        Shape mapped = shape instanceof Session session ? new Session(rewrite.apply(session.end())) : shape;
        return new TimeWindows(rewrite.apply(time), mapped, start, end);
    }
}
