package dev.mullion.function.aggregate;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.WithinGroup;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate that is bound to columns, as the analyzer binds it. ANSI mode is off, so that nothing fails. */
record BoundAggregate(String label, List<Column> input, AggregateCall call) {
    private static final BindContext CONTEXT =
            new BindContext(Settings.DEFAULTS.with(Settings.ANSI, "false"), Zone.UTC, 0);

    /** Each argument is a type, which stands for a column, or an expression. */
    static BoundAggregate of(String name, Object... arguments) {
        return bind(name, WithinGroup.NONE, arguments);
    }

    /** As {@link #of}, WITHIN GROUP of one more column in falling order. */
    static BoundAggregate ordered(String name, DataType key, Object... arguments) {
        List<Expression> keys = List.of(Column.fresh("key", key, true));
        return bind(name, new WithinGroup(keys, List.of(SortOrder.DESCENDING), false), arguments);
    }

    private static BoundAggregate bind(String name, WithinGroup order, Object... arguments) {
        List<Column> input = new ArrayList<>();
        order.keys().forEach(key -> key.collectColumns(input));
        List<Expression> expressions = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof DataType type) {
                input.add(Column.fresh("c", type, true));
            }
            expressions.add(argument instanceof Expression expression ? expression : input.getLast());
        }
        AggregateCall call =
                FunctionTable.find(name).orElseThrow().bindAggregate(new Invocation(name, expressions, CONTEXT), order);
        return new BoundAggregate(name + Arrays.toString(arguments), input, call);
    }

    BoundAggregate distinct() {
        return new BoundAggregate(label + " DISTINCT", input, Modifiers.distinct(call));
    }

    BoundAggregate filtered() {
        Column condition = Column.fresh("condition", ScalarType.BOOLEAN, true);
        List<Column> columns = new ArrayList<>(input);
        columns.add(condition);
        return new BoundAggregate(label + " FILTER", columns, Modifiers.filtered(call, condition));
    }

    List<DataType> types() {
        return input.stream().map(Column::type).toList();
    }

    Batch arguments(Batch rows) {
        return new Evaluator(call.arguments(), input, new UnparsedValues()).evaluate(rows);
    }

    Accumulator create(int groups) {
        Accumulator accumulator = call.aggregator().create();
        accumulator.ensureGroups(groups);
        return accumulator;
    }

    /** The results of adding all the rows in one call. */
    List<@Nullable Object> inOneGo(int groups, int[] groupOfRow, Batch arguments) {
        Accumulator accumulator = create(groups);
        accumulator.add(groupOfRow, arguments);
        return boxed(accumulator.result(groups));
    }

    List<@Nullable Object> boxed(Vector results) {
        return boxed(results, call.type());
    }

    static List<@Nullable Object> boxed(Vector vector, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < vector.size(); row++) {
            values.add(Values.get(vector, row, type));
        }
        return values;
    }
}
