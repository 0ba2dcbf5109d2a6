package dev.mullion.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER. The parser replaces the name of a window by its definition. */
public record WindowSpec(
        List<Expr> partitionBy,
        List<Ordering> orderBy,
        @Nullable Frame frame) {
    /** A ROWS frame, or else a RANGE frame. */
    public record Frame(boolean rows, Bound start, Bound end) {}

    /** One end of a frame. The current row and the unbounded ends have no offset. */
    public record Bound(Side side, @Nullable Expr offset) {
        public static final Bound CURRENT_ROW = new Bound(Side.CURRENT, null);
    }

    public enum Side {
        PRECEDING,
        CURRENT,
        FOLLOWING
    }
}
