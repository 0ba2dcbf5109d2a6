package dev.mullion.function.expression;

import java.io.Serializable;
import java.util.function.UnaryOperator;

/** The rows of its partition that an OVER call sees from one row. Both bounds are included. */
public record Frame(Bound start, Bound end) implements Serializable {
    public static final Frame WHOLE_PARTITION = new Frame(Edge.UNBOUNDED, Edge.UNBOUNDED);

    /** One end of a frame. */
    public sealed interface Bound extends Serializable {}

    /** A bound that needs no number. */
    public enum Edge implements Bound {
        /** The partition's first row as a start, and its last as an end. */
        UNBOUNDED,
        /** RANGE's CURRENT ROW: the first or last row that equals the current one in the ORDER BY keys. */
        PEERS
    }

    /** A bound of ROWS: so many rows after the current one, or before it if negative. */
    public record Offset(long rows) implements Bound {}

    /**
     * A bound of RANGE.
     *
     * @param limit the one ORDER BY key, already moved by the frame's distance in the direction that the order gives it.
     *     It has the key's layout, and the key's scale if it is a decimal.
     */
    public record Value(Expression limit) implements Bound {}

    public Frame map(UnaryOperator<Expression> rewrite) {
        return new Frame(map(start, rewrite), map(end, rewrite));
    }

    private static Bound map(Bound bound, UnaryOperator<Expression> rewrite) {
        return bound instanceof Value value ? new Value(rewrite.apply(value.limit())) : bound;
    }
}
