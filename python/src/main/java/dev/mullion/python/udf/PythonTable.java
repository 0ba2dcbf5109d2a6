package dev.mullion.python.udf;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Keyword;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.analyzer.TableBinder;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation.Argument;
import dev.mullion.python.arrow.ArrowStream;
import dev.mullion.python.worker.Kind;
import dev.mullion.python.worker.Pickle;
import dev.mullion.python.worker.Task;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table function. To the engine it is an iterator function that gives an array of rows for each row. */
record PythonTable(PythonFunction function) implements TableBinder {
    private static final DataType TEXT = ScalarType.STRING;
    /** What tables.py makes of an {@code AnalyzeResult}. */
    private static final StructType ANALYSIS = new StructType()
            .add("schema", ScalarType.BINARY)
            .add("pickle", ScalarType.BINARY)
            .add("isSingle", ScalarType.BOOLEAN)
            .add("keys", new ArrayType(TEXT, true))
            .add(
                    "order",
                    listOf(new StructType()
                            .add("key", TEXT)
                            .add("ascending", ScalarType.BOOLEAN)
                            .add("nullsFirst", ScalarType.BOOLEAN)))
            .add("select", listOf(new StructType().add("value", TEXT).add("alias", TEXT)));

    private static ArrayType listOf(StructType row) {
        return new ArrayType(row, true);
    }

    @Override
    public Demand prepare(Invocation call) {
        if (function.result() instanceof StructType columns) {
            return new Demand(Argument.Partitions.ANY, List.of(), written -> bind(function, columns, written));
        }
        Batch analysis = analyze(call);
        StructType columns =
                ArrowStream.read(ByteBuffer.wrap(bytes(analysis, 0))).schema();
        Pickle analyzed = new Pickle(bytes(analysis, 1), function.code().pythonVersion());
        Argument.Partitions partitions = new Argument.Partitions(
                list(analysis, 3).stream().map(PythonTable::parsed).toList(),
                Boolean.TRUE.equals(value(analysis, 2)),
                structs(analysis, 4)
                        .map(key -> new Ordering(
                                parsed(key.get(0)), Boolean.TRUE.equals(key.get(1)), Boolean.TRUE.equals(key.get(2))))
                        .toList());
        List<Expr> select = structs(analysis, 5)
                .map(item -> item.get(1) instanceof String alias && !alias.isEmpty()
                        ? new Expr.Alias(parsed(item.get(0)), alias, null)
                        : parsed(item.get(0)))
                .toList();
        PythonFunction prepared =
                new PythonFunction(function.name(), analyzed, function.kind(), false, columns, function.launches());
        return new Demand(partitions, select, written -> bind(prepared, columns, written));
    }

    /** The key of the table's partitions follows the arguments. */
    private static Expression bind(PythonFunction function, StructType columns, Invocation call) {
        List<Expression> arguments = new ArrayList<>(Keyword.values(call));
        int table = tableIn(arguments);
        if (table >= 0) {
            arguments.add(arguments.get(table).children().getLast());
            arguments.set(table, arguments.get(table).children().getFirst());
        }
        ArrayType rows = new ArrayType(columns, false);
        Task task = function.task(
                new Task.Style(
                        function.kind(), false, Keyword.names(call), 0, Map.of("table", Integer.toString(table))),
                PythonFunction.fieldsOf(arguments),
                new StructType().add(function.name(), rows),
                call.context().settings());
        return Call.of(function.label(), rows, new PythonKernel(task, true, 0), arguments);
    }

    private static int tableIn(List<Expression> arguments) {
        return IntStream.range(0, arguments.size())
                .filter(i -> arguments.get(i) instanceof Call call && call.kernel() instanceof TableBinder.Rows)
                .findFirst()
                .orElse(-1);
    }

    private Batch analyze(Invocation call) {
        List<Expression> arguments = Keyword.values(call);
        List<Expression> known = arguments.stream()
                .map(value -> isConstant(value) ? value : new Literal(null, value.type()))
                .toList();
        Map<String, String> properties = Map.of(
                "table", Integer.toString(tableIn(arguments)),
                "constant",
                        arguments.stream()
                                .map(value -> isConstant(value) ? "1" : "0")
                                .collect(Collectors.joining()));
        Task.Style style = new Task.Style(Kind.TABLE_ANALYSIS, false, Keyword.names(call), 0, properties);
        return function.task(
                        style,
                        PythonFunction.fieldsOf(arguments),
                        ANALYSIS,
                        call.context().settings())
                .call(new Evaluator(known, List.of(), new UnparsedValues()).evaluate(new Batch(1)), 0);
    }

    private static boolean isConstant(Expression value) {
        return value.columns().isEmpty();
    }

    private static @Nullable Object value(Batch analysis, int column) {
        return Values.get(analysis.column(column), 0, ANALYSIS.types().get(column));
    }

    private static byte[] bytes(Batch analysis, int column) {
        return ((BytesVector) analysis.column(column)).data();
    }

    private static List<?> list(Batch analysis, int column) {
        return (List<?>) requireNonNull(value(analysis, column));
    }

    private static Stream<List<?>> structs(Batch analysis, int column) {
        return list(analysis, column).stream().map(struct -> (List<?>) struct);
    }

    private static Expr parsed(@Nullable Object sql) {
        return SqlParser.parseExpression(String.valueOf(sql));
    }
}
