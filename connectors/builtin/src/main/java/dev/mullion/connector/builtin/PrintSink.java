package dev.mullion.connector.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.SinkOperator;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.PrintStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints each row as Flink does: {@code +I[1, a]}, or {@code -D[1, a]} when it is withdrawn. */
final class PrintSink implements WritableTable {
    private static final String IDENTIFIER = "print-identifier";
    private static final String STANDARD_ERROR = "standard-error";

    /** Flink prints these as their Java classes do, and not as a cast does. */
    private static final Set<DataType> JAVA_FORMS =
            Set.of(ScalarType.TIMESTAMP, ScalarType.TIMESTAMP_NTZ, ScalarType.BINARY);

    private final String name;
    private final StructType schema;
    private final Settings settings;
    private final String prefix;
    private final boolean toError;

    PrintSink(ConnectorSpec spec, Settings settings) {
        ConnectorOptions options = new ConnectorOptions(spec, List.of(IDENTIFIER, STANDARD_ERROR));
        String identifier = options.text(IDENTIFIER);
        this.settings = settings;
        name = spec.name();
        schema = spec.schema();
        prefix = identifier == null || identifier.isEmpty() ? "" : identifier + "> ";
        toError = options.flag(STANDARD_ERROR);
    }

    @Override
    public String description() {
        return "the print table " + name;
    }

    @Override
    public Accepts accepts() {
        return Accepts.ANY_CHANGES;
    }

    @Override
    public List<Stage> stages(Input input) {
        BindContext context = new BindContext(settings, Zone.of(settings.timeZone()), 0);
        List<Column> columns = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (DataType type : schema.types()) {
            Column column = Column.fresh("value", type, true);
            columns.add(column);
            values.add(JAVA_FORMS.contains(type) ? column : Casts.explicit(column, ScalarType.STRING, context));
        }
        List<DataType> types = values.stream().map(Expression::type).toList();
        if (input.updates()) {
            columns.add(Column.fresh("sign", ScalarType.BOOLEAN, false));
            values.add(columns.getLast());
        }
        return List.of(
                new Stage("text", Exchange.FORWARD, MapOperator.project(columns, values)),
                new Stage("print", Exchange.GATHER, Printer.factory(types, prefix, toError)));
    }

    private static final class Printer extends SinkOperator {
        private final List<DataType> types;
        private final String prefix;
        private final PrintStream out;

        private Printer(List<DataType> types, String prefix, PrintStream out) {
            this.types = types;
            this.prefix = prefix;
            this.out = out;
        }

        static OperatorFactory factory(List<DataType> types, String prefix, boolean toError) {
            return context -> new Printer(types, prefix, toError ? System.err : System.out);
        }

        @Override
        public void push(int input, Batch batch) {
            StringBuilder lines = new StringBuilder();
            for (int row = 0; row < batch.size(); row++) {
                boolean withdraws = batch.width() > types.size()
                        && Boolean.FALSE.equals(Values.get(batch.column(types.size()), row, ScalarType.BOOLEAN));
                lines.append(prefix).append(withdraws ? "-D[" : "+I[");
                for (int column = 0; column < types.size(); column++) {
                    DataType type = types.get(column);
                    lines.append(column == 0 ? "" : ", ")
                            .append(text(Values.get(batch.column(column), row, type), type));
                }
                lines.append("]\n");
            }
            out.writeBytes(lines.toString().getBytes(UTF_8));
            if (out.checkError()) { // It also flushes. Without it an endless job would outlive the pipe that read it.
                throw Condition.TASK_WRITE_FAILED.error("Cannot print: the output is closed.");
            }
        }

        private static String text(@Nullable Object value, DataType type) {
            return switch (value) {
                case null -> "null";
                case byte[] bytes -> Arrays.toString(bytes);
                case Long micros
                when type == ScalarType.TIMESTAMP -> Micros.toInstant(micros).toString();
                case Long micros ->
                    LocalDateTime.ofInstant(Micros.toInstant(micros), ZoneOffset.UTC)
                            .toString();
                default -> value.toString();
            };
        }
    }
}
