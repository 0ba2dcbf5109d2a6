package dev.mullion;

import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.WindowSpec.Bound;
import dev.mullion.planner.syntax.WindowSpec.Frame;
import dev.mullion.planner.syntax.WindowSpec.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER in SQL. Without a frame, an ordered window reaches from the first row to the row's last equal. */
public final class WindowSpec {
    static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

    final dev.mullion.planner.syntax.WindowSpec syntax;

    private WindowSpec(List<Expr> partitionBy, List<Ordering> orderBy, @Nullable Frame frame) {
        syntax = new dev.mullion.planner.syntax.WindowSpec(partitionBy, orderBy, frame);
    }

    /** A row sees only the rows that agree with it in these columns. */
    public WindowSpec partitionBy(String first, String... others) {
        return partitionBy(Syntax.columns(first, others).toArray(new Column[0]));
    }

    /** A row sees only the rows that agree with it in these values. */
    public WindowSpec partitionBy(Column... keys) {
        return new WindowSpec(Column.expand(List.of(keys)), syntax.orderBy(), syntax.frame());
    }

    /** Orders each partition upward. */
    public WindowSpec orderBy(String first, String... others) {
        return orderBy(Syntax.columns(first, others).toArray(new Column[0]));
    }

    /** Orders each partition. */
    public WindowSpec orderBy(Column... keys) {
        return new WindowSpec(syntax.partitionBy(), Syntax.orderings(List.of(keys)), syntax.frame());
    }

    /** The frame, as distances in rows that are negative before the row. Both ends belong to it. */
    public WindowSpec rowsBetween(long start, long end) {
        return between(true, start, end);
    }

    /** The frame, as distances from the row's value of the one ordering key. */
    public WindowSpec rangeBetween(long start, long end) {
        return between(false, start, end);
    }

    private WindowSpec between(boolean rows, long start, long end) {
        return new WindowSpec(syntax.partitionBy(), syntax.orderBy(), new Frame(rows, bound(start), bound(end)));
    }

    /** Spark writes a distance before the row as a negative one after it, also in the column's name. */
    private static Bound bound(long distance) {
        if (distance == Window.unboundedPreceding() || distance == Window.unboundedFollowing()) {
            return new Bound(distance < 0 ? Side.PRECEDING : Side.FOLLOWING, null);
        }
        Object offset = distance == (int) distance ? (Object) (int) distance : (Object) distance;
        return distance == 0 ? Bound.CURRENT_ROW : new Bound(Side.FOLLOWING, Syntax.value(offset));
    }
}
