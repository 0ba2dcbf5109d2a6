package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.MISSING_AGGREGATION;
import static dev.mullion.planner.analyzer.AnalysisConditions.MISSING_GROUP_BY;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_COLUMN;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.nested.SortedMaps;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The groups of a {@link Block}: the node that forms them, and how expressions read them. */
final class Grouping {
    private static final Set<String> COMMUTATIVE = Set.of("+", "*", "=", "<=>", "&", "|", "^");

    private final Block block;
    private final Map<Expression, Column> keys = new LinkedHashMap<>();
    private final Set<Column> rowColumns = new HashSet<>();
    private final boolean groupsByWindow;

    Grouping(Block block, List<Expression> written) {
        this.block = block;
        TimeWindows windows = block.timeWindow.windows();
        Expression window = windows == null ? null : TimeWindowCall.struct(windows);
        GroupingSets sets = block.groupingSets;
        Map<Expression, Column> optional = sets == null ? Map.of() : sets.optionalKeys();
        if (windows != null && optional.containsKey(window)) {
            checkOptional(windows);
        }
        groupsByWindow = window != null && written.contains(window) && !optional.containsKey(window);
        for (Expression key : sets == null ? written : Lists.append(written, sets.number())) {
            VariantKeys.checkGroup(key.type());
            if (optional.containsKey(key)) {
                keys.put(key, optional.get(key));
            } else if (!key.equals(window)) {
                keys.computeIfAbsent(
                        key, same -> SortedMaps.of(key) instanceof Column column ? column : Column.fresh("key", key));
            }
        }
        for (Scope.Entry entry : block.input.entries()) {
            rowColumns.add(entry.column());
        }
    }

    static void checkKey(Expression key) {
        if (key.type().holdsMap()) {
            throw Condition.UNSUPPORTED_FEATURE.error("Partitioning or correlating by a map is not supported.");
        }
    }

    private static void checkOptional(TimeWindows windows) {
        if (windows.shape() instanceof TimeWindows.Session || !windows.clock().equals(WindowClock.SPARK)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("This kind of time window must be in every grouping set.")
                    .hint("Write it before ROLLUP, CUBE or GROUPING SETS, as a key of its own.");
        }
    }

    /** The columns of the input that the keys are computed from. */
    Set<Column> keyInputs() {
        Set<Column> columns = new HashSet<>();
        keys.keySet().forEach(key -> key.collectColumns(columns));
        return columns;
    }

    /** The expression as it is computed from the groups. It is an error if it needs more of a row than its keys. */
    Expression rewrite(Expression expression) {
        boolean isGlobal = keys.isEmpty() && !groupsByWindow;
        return rewrite(expression, isGlobal ? MISSING_GROUP_BY : MISSING_AGGREGATION);
    }

    /** As {@link #rewrite(Expression)}, for HAVING and ORDER BY, to which a column that is not grouped is unknown. */
    Expression rewriteAfterSelect(Expression expression) {
        return rewrite(expression, UNRESOLVED_COLUMN.sub("WITH_SUGGESTION"));
    }

    /** The columns of single rows that an expression reads outside the keys. */
    List<Column> ungrouped(Expression expression) {
        TimeWindows windows = block.timeWindow.windows();
        List<Column> ungrouped = new ArrayList<>();
        for (Column column : replaceKeys(expression).columns()) {
            boolean ofRow = isOfRow(column) || (windows != null && !groupsByWindow && isBoundOf(windows, column));
            if (ofRow && !keys.containsKey(column)) {
                ungrouped.add(column);
            }
        }
        return ungrouped;
    }

    Plan aggregate(Plan ungrouped) {
        GroupingSets sets = block.groupingSets;
        Plan input = sets == null ? ungrouped : sets.repeat(ungrouped);
        List<Named<Expression>> keyColumns = new ArrayList<>();
        keys.forEach((key, column) ->
                keyColumns.add(new Named<>(column, SortedMaps.of(sets == null ? key : sets.inCopy(key)))));
        List<Named<AggregateCall>> aggregates = new ArrayList<>();
        block.aggregates.forEach((call, column) -> aggregates.add(new Named<>(column, call)));
        TimeWindows windows = block.timeWindow.windows();
        if (windows != null && groupsByWindow) {
            Plan rows = block.rowSubqueries.joinTo(
                    block.rowIdCalls.numberRows(block.fileColumns.addTo(input)), UnaryOperator.identity());
            Plan windowed = new Aggregate(rows, keyColumns, windows, aggregates);
            if (windows.shape() instanceof TimeWindows.Session(Expression end)) {
                // Keys and aggregates see a row's own window, before it merges with others.
                return windowed.mapExpressions(expression -> ownSession(expression, windows, end));
            }
            Set<Column> read = new HashSet<>();
            windowed.expressions().forEach(expression -> expression.collectColumns(read));
            if (!read.contains(windows.start()) && !read.contains(windows.end())) {
                return windowed;
            }
            for (Column bound : List.of(windows.start(), windows.end())) {
                keyColumns.add(Named.keep(bound));
            }
        }
        return new Aggregate(block.extend(input), keyColumns, null, aggregates);
    }

    private boolean isOfRow(Column column) {
        return rowColumns.contains(column) || block.fileColumns.has(column);
    }

    private static boolean isBoundOf(TimeWindows windows, Column column) {
        return column.equals(windows.start()) || column.equals(windows.end());
    }

    private static Expression ownSession(Expression expression, TimeWindows windows, Expression end) {
        if (expression instanceof Column column && isBoundOf(windows, column)) {
            return column.equals(windows.start()) ? windows.time() : end;
        }
        return expression.mapChildren(child -> ownSession(child, windows, end));
    }

    private Expression replaceKeys(Expression expression) {
        Column key = keys.get(expression);
        if (key == null && expression instanceof Call call && COMMUTATIVE.contains(call.name())) {
            key = keys.get(call.withChildren(call.arguments().reversed()));
        }
        // A constant stays one, because a function may rely on that.
        return key != null && !expression.columns().isEmpty()
                ? key
                : HigherOrder.mapParts(block.rowIdCalls.amongGroups(expression), this::replaceKeys);
    }

    private Expression rewrite(Expression expression, Condition notGrouped) {
        List<Column> ungrouped = ungrouped(expression);
        if (ungrouped.isEmpty()) {
            return replaceKeys(expression);
        }
        Column column = ungrouped.getFirst();
        String name = isOfRow(column) ? "The column " + Quoting.name(column.name()) : "The time window";
        throw notGrouped
                .error("%s has no single value in a group.", name)
                .at(block.mentions.get(column))
                .hint("Add it to GROUP BY, or use it in an aggregate such as max or first.");
    }
}
