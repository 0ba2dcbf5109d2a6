package dev.mullion.engine.build;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Scan;
import java.util.ArrayList;
import java.util.List;

/** Reads from a scan's filters the bounds by which a reader can skip data. */
final class ScanRanges {
    private ScanRanges() {}

    static List<ValueRange> of(Scan scan) {
        List<ValueRange> ranges = new ArrayList<>();
        for (Expression filter : scan.filters()) {
            for (Expression conjunct : Logical.conjuncts(filter)) {
                if (conjunct instanceof Call call && call.arguments().size() == 2) {
                    add(scan, call, 0, ranges);
                    add(scan, call, 1, ranges);
                }
            }
        }
        return ranges;
    }

    /** Adds the range if the call compares a column, on the given side, with a literal. */
    private static void add(Scan scan, Call call, int side, List<ValueRange> ranges) {
        if (call.arguments().get(side) instanceof Column column
                && call.arguments().get(1 - side) instanceof Literal literal
                && literal.value() != null
                && literal.type().equals(column.type())) {
            boolean equal = call.name().equals("=") || call.name().equals("<=>");
            boolean less = call.name().equals("<") || call.name().equals("<=");
            boolean greater = call.name().equals(">") || call.name().equals(">=");
            if (equal || less || greater) {
                boolean isMax = less == (side == 0);
                ranges.add(new ValueRange(
                        scan.fields().get(scan.columns().indexOf(column)),
                        equal || !isMax ? literal.value() : null,
                        equal || isMax ? literal.value() : null));
            }
        }
    }
}
