package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.udf.GroupFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in groups, which an aggregation turns into a row each: first the keys, and then the aggregates. */
public final class GroupedData {
    private static final int MAX_CUBE_KEYS = 12;

    private final DataFrame frame;
    private final List<Expr> keys;
    private final List<BitSet> sets;
    private final @Nullable Pivoting pivot;

    private GroupedData(DataFrame frame, List<Expr> keys, List<BitSet> sets, @Nullable Pivoting pivot) {
        this.frame = frame;
        this.keys = keys;
        this.sets = sets;
        this.pivot = pivot;
    }

    static GroupedData plain(DataFrame frame, List<Column> keys) {
        List<Expr> expanded = Column.expand(keys.stream()
                .map(key -> key.equals(functions.col("*")) ? frame.col("*") : key)
                .toList());
        return new GroupedData(frame, expanded, List.of(), null);
    }

    static GroupedData rollup(DataFrame frame, List<Column> keys) {
        List<List<Column>> sets = IntStream.rangeClosed(0, keys.size())
                .mapToObj(count -> keys.subList(0, count))
                .toList();
        return ofSets(frame, sets.reversed(), keys);
    }

    static GroupedData cube(DataFrame frame, List<Column> keys) {
        if (keys.size() > MAX_CUBE_KEYS) {
            throw Condition.LIMIT_EXCEEDED.error("A cube has at most %d keys, not %d.", MAX_CUBE_KEYS, keys.size());
        }
        List<List<Column>> sets = IntStream.range(0, 1 << keys.size())
                .mapToObj(left -> IntStream.range(0, keys.size())
                        .filter(i -> (left & 1 << (keys.size() - 1 - i)) == 0)
                        .mapToObj(keys::get)
                        .toList())
                .toList();
        return ofSets(frame, sets, keys);
    }

    static GroupedData ofSets(DataFrame frame, List<List<Column>> sets, List<Column> keys) {
        List<Expr> all = new ArrayList<>(Column.expand(keys));
        List<BitSet> members = new ArrayList<>();
        for (List<Column> set : sets) {
            members.add(new BitSet());
            for (Expr key : Column.expand(set)) {
                if (!all.contains(key)) {
                    all.add(key);
                }
                members.getLast().set(all.indexOf(key));
            }
        }
        return new GroupedData(frame, all, members, null);
    }

    /** These aggregates of each group. */
    public DataFrame agg(Column first, Column... others) {
        return agg(Stream.concat(Stream.of(first), Stream.of(others)).toList());
    }

    /** For each entry, the aggregate function that its value names, of the column that its key names. */
    public DataFrame agg(Map<String, String> functionByColumn) {
        List<Column> aggregates = new ArrayList<>();
        functionByColumn.forEach((column, function) ->
                aggregates.add(functions.call_function(sqlName(function), functions.col(column))));
        return agg(aggregates);
    }

    private static String sqlName(String function) {
        return switch (function.toLowerCase(Locale.ROOT)) {
            case "average", "mean" -> "avg";
            case "std" -> "stddev";
            case "size" -> "count";
            default -> function;
        };
    }

    /** These aggregates of each group. */
    public DataFrame agg(List<Column> aggregates) {
        if (pivot != null) {
            return pivot.apply(frame, keys, Column.expand(aggregates));
        }
        List<Expr> items =
                Stream.concat(keys.stream(), Column.expand(aggregates).stream()).toList();
        List<Expr> values = keys.stream().map(GroupedData::asKey).toList();
        // Without keys, HAVING makes the rows one group even if no item aggregates.
        Expr having = keys.isEmpty() && sets.isEmpty() ? Syntax.value(true) : null;
        return frame.then(
                new Relation.Select(frame.input(), false, items, new Relation.Groups(values, sets), having, null));
    }

    /** In SQL a bare number would be a position in the select list. */
    private static Expr asKey(Expr item) {
        Expr value = item.unaliased();
        return value instanceof Expr.Literal literal ? new Column(value).cast(literal.type()).expr : value;
    }

    /**
     * The rows that the function makes of each group's key and rows, which must fit in memory. It is the Java form of
     * {@code applyInPandas}.
     */
    public DataFrame applyInBatches(GroupFunction<Row, Batch, Batch> function, StructType schema) {
        if (pivot != null || !sets.isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE.error("A function of groups follows a plain groupBy.");
        }
        return Mapping.groups(frame, keys, function, schema);
    }

    /** As {@link #applyInBatches}, from rows to anything that {@link Session#createDataFrame(List, StructType)} takes. */
    public DataFrame flatMapGroups(GroupFunction<Row, List<Row>, List<?>> function, StructType schema) {
        StructType input = frame.schema();
        return applyInBatches(
                (key, rows) -> JavaValues.batch(function.apply(key, JavaValues.rows(rows, input)), schema, 0), schema);
    }

    /** The number of each group's rows, in the column {@code count}. */
    public DataFrame count() {
        return agg(Syntax.call("count", 1).as("count"));
    }

    /** The sums of these columns, or of all numeric ones. */
    public DataFrame sum(String... columns) {
        return ofNumbers("sum", columns);
    }

    /** The means of these columns, or of all numeric ones. */
    public DataFrame avg(String... columns) {
        return ofNumbers("avg", columns);
    }

    /** The same as {@link #avg}. */
    public DataFrame mean(String... columns) {
        return avg(columns);
    }

    /** The least values of these columns, or of all numeric ones. */
    public DataFrame min(String... columns) {
        return ofNumbers("min", columns);
    }

    /** The greatest values of these columns, or of all numeric ones. */
    public DataFrame max(String... columns) {
        return ofNumbers("max", columns);
    }

    private DataFrame ofNumbers(String function, String[] names) {
        List<Column> columns = new ArrayList<>(Syntax.columns(names));
        if (columns.isEmpty()) {
            List<DataType> types = frame.schema().types();
            List<Expr.Name> all = frame.query.references();
            IntStream.range(0, all.size())
                    .filter(i -> types.get(i).isNumeric())
                    .forEach(i -> columns.add(new Column(all.get(i))));
        }
        return agg(columns.stream().map(column -> Syntax.call(function, column)).toList());
    }

    /** Gives each distinct value of the column result columns of its own. Finding those values runs a query. */
    public GroupedData pivot(String column) {
        return pivot(functions.col(column));
    }

    /** As {@link #pivot(String)}. */
    public GroupedData pivot(Column column) {
        return pivot(column, Pivoting.distinctValues(frame, column));
    }

    /** Gives each of these values of the column result columns of its own. */
    public GroupedData pivot(String column, List<?> values) {
        return pivot(functions.col(column), values);
    }

    /** As {@link #pivot(String, List)}. */
    public GroupedData pivot(Column column, List<?> values) {
        if (pivot != null || !sets.isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub(pivot == null ? "PIVOT_AFTER_GROUP_BY" : "REPEATED_PIVOT")
                    .error("pivot follows groupBy, and only once.");
        }
        return new GroupedData(
                frame,
                keys,
                sets,
                new Pivoting(column.expr, values.stream().map(Syntax::value).toList()));
    }
}
