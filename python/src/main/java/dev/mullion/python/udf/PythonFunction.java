package dev.mullion.python.udf;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Keyword;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.python.worker.Kind;
import dev.mullion.python.worker.Launch;
import dev.mullion.python.worker.Pickle;
import dev.mullion.python.worker.Task;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A function as a client sends it.
 *
 * @param result for a table function a struct, or the null type if its {@code analyze} method decides
 * @param launches says how the session's workers start, at the time of each query
 */
public record PythonFunction(
        String name, Pickle code, Kind kind, boolean usesPandas, DataType result, Function<Settings, Launch> launches) {
    /** Its entry of the function table, for a scalar function, an aggregate or a table function. */
    public FunctionDefinition definition(boolean deterministic) {
        FunctionDefinition.Builder function = FunctionDefinition.named(name.toLowerCase(Locale.ROOT))
                .argumentsFrom(kind == Kind.AGGREGATE || kind == Kind.COLUMN_ITERATOR ? 1 : 0)
                .naming(Naming.CALL.as(name))
                .doc("A Python function.");
        if (kind != Kind.COLUMN_ITERATOR) {
            function.takesKeywords();
        }
        return switch (kind) {
            case VALUES, CAST_VALUES, COLUMNS, COLUMN_ITERATOR ->
                function.ofProgram(
                        deterministic,
                        (call, number) -> Call.of(
                                label(),
                                result,
                                new PythonKernel(task(call), kind == Kind.COLUMN_ITERATOR, number),
                                Keyword.values(call)));
            case AGGREGATE ->
                function.aggregate(call -> {
                    Task task = task(call);
                    Aggregator aggregator =
                            new PythonAggregate(task).aggregator(task.input().types());
                    return new AggregateCall(label(), aggregator, Keyword.values(call), result, true);
                });
            case TABLE, CAST_TABLE, ARROW_TABLE -> function.generator(new PythonTable(this));
            case GROUPS, GROUP_ITERATOR, COGROUPS, PARTITION, TABLE_ANALYSIS, ROW_SINK, BATCH_SINK ->
                throw Condition.UNSUPPORTED_FEATURE.error("%s is a function of rows, and cannot make a column.", name);
        };
    }

    /**
     * The step that replaces rows by what the function makes of them.
     *
     * @param keys as for {@link UserCode}. The last key never varies, and the function does not see it.
     */
    public Plan over(Plan input, int keys, Settings settings) {
        return over(input, keys, Map.of(), settings);
    }

    /** The step that hands a trigger's rows to a stream's {@code foreach}. It gives no rows. */
    public Plan sinkOf(Plan rows, long trigger, Settings settings) {
        return over(rows, 0, Map.of("streaming.sql.batchId", Long.toString(trigger)), settings);
    }

    private Plan over(Plan input, int keys, Map<String, String> properties, Settings settings) {
        if (!(result instanceof StructType schema)) {
            throw Condition.INVALID_PARAMETER_VALUE.error("%s must return a struct, not %s.", name, result.sql());
        }
        StructType columns = Column.schemaOf(input.columns());
        Task task = task(new Task.Style(kind, usesPandas, List.of(), keys, properties), columns, schema, settings);
        return UserCode.of(input, keys, keys == 0 ? new PartitionCode(task) : new GroupCode(task), schema);
    }

    /** The optimizer knows some calls by their names, such as {@code isnull}, which a user may choose too. */
    public String label() {
        return "python:" + name;
    }

    private Task task(Invocation call) {
        Task.Style style = new Task.Style(kind, usesPandas, Keyword.names(call), 0, Map.of());
        return task(
                style,
                fieldsOf(call.arguments()),
                new StructType().add(name, result),
                call.context().settings());
    }

    static StructType fieldsOf(List<Expression> arguments) {
        return new StructType(IntStream.range(0, arguments.size())
                .mapToObj(i -> new Field("_" + i, arguments.get(i).type(), true))
                .toList());
    }

    Task task(Task.Style style, StructType input, StructType output, Settings settings) {
        return Task.of(name, launches.apply(settings), code, style, input, output, settings);
    }
}
