package dev.mullion.planner.plan;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The windows that each row falls in. A row whose time is null falls in none. Lengths are in microseconds.
 *
 * @param time a TIMESTAMP or TIMESTAMP_NTZ, and a TIMESTAMP if the clock has a zone
 * @param start the column for a window's first instant, of the type {@link WindowClock#boundType}
 * @param end the column for the instant after its last
 */
public record TimeWindows(Expression time, Shape shape, WindowClock clock, Column start, Column end) {
    /** Windows with new columns for their bounds. */
    public static TimeWindows of(Expression time, Shape shape, WindowClock clock, String startName, String endName) {
        return new TimeWindows(
                time,
                shape,
                clock,
                Column.fresh(startName, clock.boundType(time), false),
                Column.fresh(endName, clock.boundType(time), false));
    }

    /** How windows are cut. */
    public sealed interface Shape {}

    /** Windows that lie where they do whatever the rows are. */
    public sealed interface Aligned extends Shape, Serializable {
        /** The length of the longest window. */
        long size();

        long offset();

        /** The distance from one window's end to the next one's. */
        long period();
    }

    /** Windows of one size that start at {@code offset} plus each multiple of {@code slide}, which may be longer. */
    public record Sliding(long size, long slide, long offset) implements Aligned {
        public boolean isTumbling() {
            return size == slide;
        }

        @Override
        public long period() {
            return slide;
        }
    }

    /**
     * Windows that start at {@code offset} plus each multiple of {@code size}, and end one, two and more steps later, up
     * to {@code size}, which is a multiple of {@code step}.
     */
    public record Cumulating(long size, long step, long offset) implements Aligned {
        @Override
        public long period() {
            return step;
        }
    }

    /**
     * A row's window runs from its time to {@code end}, which is the time plus the gap, in the time's type. A row whose
     * end is null or not after its time has none. In an {@link Aggregate}, the windows of one key that overlap or touch
     * become one. {@link AssignWindows} gives a row its own window.
     */
    public record Session(Expression end) implements Shape {
        public static Session withGap(Expression time, long gap) {
            return new Session(Call.of("+", time.type(), new TimeShift(gap), time));
        }
    }

    /** For {@link AssignWindows} alone: a row gets the session that its window forms with others of its partition. */
    public record MergedSession(Session own, List<Expression> partitionBy) implements Shape {}

    /** These windows with {@code rewrite} applied to each expression that they read. */
    public TimeWindows map(UnaryOperator<Expression> rewrite) {
        Shape mapped = switch (shape) {
            case Aligned aligned -> aligned;
            case Session session -> new Session(rewrite.apply(session.end()));
            case MergedSession(Session own, List<Expression> partitionBy) ->
                new MergedSession(
                        new Session(rewrite.apply(own.end())),
                        partitionBy.stream().map(rewrite).toList());
        };
        return new TimeWindows(rewrite.apply(time), mapped, clock, start, end);
    }
}
