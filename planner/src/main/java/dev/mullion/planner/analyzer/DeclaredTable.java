package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.ENDLESS_TABLE_IN_BATCH_MODE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_TABLE_DEFINITION;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.datetime.TimeRounding;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.NotNull;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.planner.syntax.TableDefinition.Computed;
import dev.mullion.planner.syntax.TableDefinition.EventTime;
import dev.mullion.planner.syntax.TableDefinition.Stored;
import dev.mullion.planner.syntax.TableDefinition.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Resolves a table of {@code CREATE TABLE}: its connector's rows, its computed columns, and its watermark. */
record DeclaredTable(TableDefinition definition, Environment environment) {
    /** Ends an analysis that has to start again in streaming mode. */
    static final class EndlessInput extends RuntimeException {
        private static final long serialVersionUID = 1;

        EndlessInput() {
            super(null, null, false, false);
        }
    }

    Plan read() {
        ConnectorTable table = connection().openSource();
        boolean streaming = environment.mode() == RuntimeMode.STREAMING;
        if (table.isEndless() && !streaming) {
            if (environment.mode() == RuntimeMode.AUTOMATIC) {
                throw new EndlessInput();
            }
            throw ENDLESS_TABLE_IN_BATCH_MODE
                    .error("The table %s never ends, so batch mode cannot read it.", Quoting.name(definition.name()))
                    .hint("SET '" + RuntimeMode.KEY + "' = 'streaming', or RESET it.");
        }
        Scan scan = Scan.of(table.read(streaming));
        // NOT NULL is checked, not trusted.
        List<Column> unchecked = scan.columns().stream().map(Column::asNullable).toList();
        Plan raw = new Scan(scan.table(), scan.fields(), unchecked, List.of());
        if (table.readsUpserts()) {
            // Rows that are updated have no event time.
            Plan rows = withComputedColumns(Upserts.latest(raw, connection().primaryKey(), environment));
            return streaming ? ClockColumns.addTo(rows) : rows;
        }
        Plan rows = withComputedColumns(raw);
        return streaming ? ClockColumns.addTo(withWatermark(rows)) : rows;
    }

    /** Checks the definition without touching any data, and gives the table's columns. */
    List<Column> check() {
        Set<String> names = new HashSet<>();
        for (TableColumn column : definition.columns()) {
            if (!names.add(environment.fold(column.name()))) {
                throw Condition.COLUMN_ALREADY_EXISTS
                        .error("The table would have two columns named %s.", Quoting.name(column.name()))
                        .at(column.position());
            }
        }
        connection().check();
        List<Column> stored = connection().readColumns().stream()
                .map(column -> Column.fresh(column.name(), column.field().type(), true))
                .toList();
        return withWatermark(withComputedColumns(new Inline(stored, List.of()))).columns();
    }

    /** The value as a stored column holds it: in its precision, and not null if it must not be. */
    Expression constrain(Expression value, Stored column, TableConnection connection) {
        Expression rounded = TimeRounding.toPrecision(value, column.precision());
        return connection.isNullable(column)
                ? rounded
                : NotNull.require(rounded, Quoting.name(List.of(definition.name(), column.name())));
    }

    TableConnection connection() {
        return new TableConnection(definition, environment);
    }

    private Plan withComputedColumns(Plan raw) {
        TableConnection connection = connection();
        List<Named<Expression>> values = new ArrayList<>();
        Index<Stored, Stored> read = new Index<>(connection.readColumns(), column -> column);
        List<Column> rawColumns = raw.columns();
        for (Stored column : definition.stored()) {
            Expression value = rawColumns.get(read.indexOf(column));
            Expression typed = column.isPhysical()
                    ? value
                    : environment.cast(value, column.field().type());
            values.add(Named.fresh(column.name(), constrain(typed, column, connection)));
        }
        Plan stored = new Project(raw, values);
        ExpressionBinder binder = binder(stored);
        Iterator<Column> next = stored.columns().iterator();
        List<Named<Expression>> outputs = new ArrayList<>();
        for (TableColumn column : definition.columns()) {
            outputs.add(
                    column instanceof Computed computed
                            ? Named.fresh(
                                    column.name(), binder.bind(computed.value()).value())
                            : Named.keep(next.next()));
        }
        return new Project(binder.block().extend(stored), outputs);
    }

    private Plan withWatermark(Plan rows) {
        EventTime eventTime = definition.eventTime();
        if (eventTime == null) {
            return rows;
        }
        ExpressionBinder binder = binder(rows);
        Column time = (Column) timestamp("An event time", eventTime.column(), binder);
        Expression value = timestamp("A watermark", eventTime.watermark(), binder);
        return new Watermark(
                binder.block().extend(rows),
                time,
                environment.cast(value, time.type()),
                connection().idleMillis());
    }

    private Expression timestamp(String role, Expr written, ExpressionBinder binder) {
        Expression value = binder.bind(written).value();
        DataType type = value.type();
        if (type != ScalarType.TIMESTAMP && type != ScalarType.TIMESTAMP_NTZ) {
            throw INVALID_TABLE_DEFINITION
                    .error("%s must be a TIMESTAMP or TIMESTAMP_LTZ, not %s.", role, type.sql())
                    .at(written.position())
                    .hint("A computed column can make one, as in ts AS TO_TIMESTAMP_LTZ(millis, 3).");
        }
        return value;
    }

    private ExpressionBinder binder(Plan input) {
        return new Block(environment, Resolved.of(input, environment).scope()).binder(Clause.TABLE_DEFINITION);
    }
}
