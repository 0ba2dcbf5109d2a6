package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.window.ExpandOperator;
import dev.mullion.engine.window.Grid;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The steps that give rows their time windows. */
final class WindowSteps {
    /** The most sliding windows that one row may fall in. */
    private static final long MAX_WINDOWS_PER_ROW = 1_000_000;

    private WindowSteps() {}

    /** The rows that fall in a window, with the needed columns and those that the windows read. */
    static Flow dropRowsWithoutWindow(Flow input, TimeWindows windows, Set<Column> needed, BindContext context) {
        List<Expression> conditions = new ArrayList<>();
        if (windows.shape() instanceof TimeWindows.Session session) {
            conditions.add(FunctionTable.call(">", context, session.end(), windows.time()));
        } else {
            conditions.add(FunctionTable.call("isnotnull", context, windows.time()));
        }
        if (windows.shape() instanceof TimeWindows.Sliding sliding
                && sliding.size() / sliding.slide() > MAX_WINDOWS_PER_ROW) {
            throw Condition.LIMIT_EXCEEDED
                    .error(
                            "Each row would fall in %d windows, and the limit is %d.",
                            sliding.size() / sliding.slide(), MAX_WINDOWS_PER_ROW)
                    .hint("Use a longer slide.");
        }
        return input.filter(conditions, Operands.reading(needed, conditions));
    }

    /** Computes a time that is more than a column into one, so that the steps that follow do not each compute it. */
    static Timed withTimeColumn(Flow input, TimeWindows windows) {
        if (windows.time() instanceof Column) {
            return new Timed(input, windows);
        }
        Operands operands = new Operands();
        operands.add(input.columns());
        Expression time = operands.precompute(windows.time());
        TimeWindows.Shape shape = windows.shape() instanceof TimeWindows.Session session
                ? new TimeWindows.Session(operands.defer(session.end()))
                : windows.shape();
        return new Timed(operands.project(input), new TimeWindows(time, shape, windows.clock(), windows.start(), windows.end()));
    }

    /** Rows, and windows that read their time from one of their columns. */
    record Timed(Flow flow, TimeWindows windows) {}

    /** Each row once for each of its windows: the needed columns, and the window's start and end. */
    static Flow assign(Flow input, TimeWindows windows, Set<Column> needed) {
        List<Column> kept = input.having(needed);
        List<Expression> values = new ArrayList<>(kept);
        List<Column> output = Operands.concat(kept, List.of(windows.start(), windows.end()));
        if (windows.shape() instanceof TimeWindows.Session session) {
            values.add(windows.time());
            values.add(session.end());
            return input.project(values, output);
        }
        TimeWindows.Sliding sliding = (TimeWindows.Sliding) windows.shape();
        Operands operands = new Operands();
        OperatorFactory expand = ExpandOperator.factory(sliding, operands.add(windows.time()), operands.add(kept));
        Flow started = operands.project(input).then("expand", expand, output.subList(0, output.size() - 1));
        values.add(windows.start());
        values.add(end(windows, sliding));
        return started.project(values, output);
    }

    /** The start of the slice that the time is in. For tumbling windows, a slice is a window. */
    static Expression slice(TimeWindows windows, TimeWindows.Sliding sliding) {
        return Call.of("window", windows.time().type(), Grid.slices(sliding), windows.time());
    }

    static Expression end(TimeWindows windows, TimeWindows.Sliding sliding) {
        return Call.of("window", windows.time().type(), new Grid.End(sliding.size()), windows.start());
    }
}
