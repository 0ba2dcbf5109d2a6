package dev.mullion.engine.build;

import dev.mullion.columns.type.DataType;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the values that an operator reads, each once, for the projection in front of it. */
final class Operands {
    private final Map<Expression, Integer> positions = new LinkedHashMap<>();
    private final List<Column> columns = new ArrayList<>();

    /** The position that the value will have. */
    int add(Expression value) {
        return positions.computeIfAbsent(value, key -> {
            columns.add(value instanceof Column column ? column : Column.fresh("operand", value));
            return columns.size() - 1;
        });
    }

    int[] add(List<? extends Expression> values) {
        return values.stream().mapToInt(this::add).toArray();
    }

    int size() {
        return columns.size();
    }

    List<DataType> types() {
        return types(columns);
    }

    Ordering addOrder(List<SortKey> keys) {
        return new Ordering(
                add(keys.stream().map(SortKey::value).toList()),
                keys.stream().map(SortKey::order).toList());
    }

    Partitioning addPartitioning(List<Expression> keys, List<SortKey> order) {
        return new Partitioning(types(keys), add(keys), addOrder(order));
    }

    /** The calls in terms of the operands. The limits of their frames are left to the operator. */
    List<WindowCall> addCalls(List<WindowCall> calls) {
        return calls.stream()
                .map(call -> new WindowCall(
                        call.name(),
                        call.function(),
                        call.arguments().stream().map(this::precompute).toList(),
                        call.frame().map(this::defer),
                        call.type(),
                        call.nullable()))
                .toList();
    }

    /** The column that will hold the value. A literal stays as it is, since it need not travel with the rows. */
    Expression precompute(Expression value) {
        return value instanceof Literal ? value : columns.get(add(value));
    }

    /** The value in terms of the operands, for the operator to compute itself. Only missing columns are added. */
    Expression defer(Expression value) {
        return value instanceof Column || positions.containsKey(value)
                ? precompute(value)
                : value.mapChildren(this::defer);
    }

    Flow project(Flow input) {
        return input.project(List.copyOf(positions.keySet()), List.copyOf(columns));
    }

    static List<DataType> types(List<? extends Expression> values) {
        return values.stream().map(Expression::type).toList();
    }

    /** The columns in {@code needed} and those that the values read. */
    static Set<Column> reading(Collection<Column> needed, List<? extends Expression> values) {
        Set<Column> all = new HashSet<>(needed);
        values.forEach(value -> value.collectColumns(all));
        return all;
    }

    static List<Column> concat(List<Column> first, List<Column> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
