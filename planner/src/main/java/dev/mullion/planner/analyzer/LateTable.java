package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_DATA_FOR_TABLE;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.LateRows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/** Resolves the table that a setting names for late rows. It is filled by name from each table with a watermark. */
record LateTable(String name, Environment environment) {
    static Plan addTo(Plan plan, Environment environment) {
        return environment
                .context()
                .settings()
                .lateTable()
                .map(name -> new LateTable(name, environment).rewrite(plan))
                .orElse(plan);
    }

    private Plan rewrite(Plan plan) {
        if (plan instanceof Watermark watermark) {
            return watermark.withLate(resolve(watermark.columns()));
        }
        return plan.inputs().isEmpty()
                ? plan
                : plan.withInputs(plan.inputs().stream().map(this::rewrite).toList());
    }

    private LateRows resolve(List<Column> stream) {
        try {
            DeclaredTable table = new DeclaredTable(Inserts.target(List.of(name), environment), environment);
            List<TableDefinition.Stored> stored = table.connection().columns();
            List<Integer> filled = new ArrayList<>();
            List<Column> given = new ArrayList<>();
            NameIndex<Column> byName = new NameIndex<>(stream, Column::name, environment);
            for (int index = 0; index < stored.size(); index++) {
                for (Column column : byName.all(stored.get(index).name())) {
                    filled.add(index);
                    given.add(column);
                }
            }
            if (given.isEmpty()) {
                throw INCOMPATIBLE_DATA_FOR_TABLE
                        .sub("CANNOT_FIND_DATA")
                        .error("No column of %s has the name of one of the stream's.", Quoting.name(name));
            }
            Expression struct = Structs.make(given.stream().map(Column::name).toList(), List.copyOf(given));
            Column original = Column.fresh("original", struct.type(), true);
            List<Expression> values = Named.values(Inserts.values(table, filled, given)).stream()
                    .map(value -> readFrom(original, given, value))
                    .toList();
            return new LateRows(
                    new Named<>(original, struct), values, table.connection().openTarget());
        } catch (MullionException error) {
            throw error.hint(
                    "The setting " + Settings.LATE_TABLE + " names this table, whose columns are filled by name.");
        }
    }

    private static Expression readFrom(Column struct, List<Column> fields, Expression value) {
        return value instanceof Column column
                ? Structs.field(struct, fields.indexOf(column))
                : value.mapChildren(child -> readFrom(struct, fields, child));
    }
}
