package dev.mullion.planner.optimizer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tests a scan's conditions on the values of its table's partitions, and leaves out the partitions that fail. */
final class PrunePartitions implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Scan scan) || scan.table().partitionColumns().isEmpty()) {
            return plan;
        }
        Table table = scan.table();
        List<Integer> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < scan.fields().size(); i++) {
            int field = scan.fields().get(i);
            if (table.partitionColumns()
                    .contains(table.schema().fields().get(field).name())) {
                fields.add(field);
                columns.add(scan.columns().get(i));
            }
        }
        List<Expression> others = new ArrayList<>(scan.filters());
        List<Expression> conditions = Conditions.takeThoseOn(Set.copyOf(columns), others);
        conditions.addAll(Implications.on(Set.copyOf(columns), others));
        if (conditions.isEmpty()) {
            return plan;
        }
        Table pruned = table.keepingPartitions(fields, values -> passing(conditions, columns, values));
        return new Scan(pruned, scan.fields(), scan.columns(), scan.filters());
    }

    /** A condition that fails drops nothing. The scan still has it, and raises the error if a row gets that far. */
    private static int[] passing(List<Expression> conditions, List<Column> columns, Batch values) {
        int[] rows = Rows.range(0, values.size());
        for (int i = 0; i < conditions.size() && rows.length > 0; i++) {
            int[] passed = select(conditions.get(i), columns, values.take(rows, rows.length));
            rows = passed == null ? rows : Rows.pick(rows, passed, 0, passed.length);
        }
        return rows;
    }

    private static int @Nullable [] select(Expression condition, List<Column> columns, Batch values) {
        try {
            return new Evaluator(List.of(condition), columns, new UnparsedValues()).select(values);
        } catch (MullionException refused) {
            return null;
        }
    }
}
