package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Block} asks of the files that its rows come from: {@code _metadata} and {@code input_file_name()}. They
 * are in no scope. Once one is named, it is added to the scan below and passed up through the steps in between.
 */
final class FileColumns {
    private final Environment environment;
    private final Map<Field, Column> asked = new LinkedHashMap<>(0);

    FileColumns(Environment environment) {
        this.environment = environment;
    }

    /** The column for one of {@link Table#FILE_COLUMNS}. */
    Column of(Field field) {
        return asked.computeIfAbsent(field, first -> Column.fresh(field.name(), field.type(), field.nullable()));
    }

    boolean has(Column column) {
        return asked.containsValue(column);
    }

    Plan addTo(Plan input) {
        Plan plan = input;
        for (Map.Entry<Field, Column> each : asked.entrySet()) {
            Plan fromFiles = fromFiles(plan, each.getKey(), each.getValue());
            plan = fromFiles == null ? withoutFiles(plan, each.getKey(), each.getValue()) : fromFiles;
        }
        return plan;
    }

    private Plan withoutFiles(Plan plan, Field field, Column column) {
        if (field.equals(Table.FILE_URI)) {
            return adding(plan, column, Literal.of(""));
        }
        // An outline does not show where its rows come from, so the error waits for the whole plan.
        if (field.nullable() || environment.checkedInputs().isOutline()) {
            return adding(plan, column, new Literal(null, field.type()));
        }
        throw AnalysisConditions.UNRESOLVED_COLUMN
                .sub("WITHOUT_SUGGESTION")
                .error("There is no column named %s here, because the rows do not come from files.", field.name());
    }

    /** The plan with the column, or null if its rows are not those of files. */
    private @Nullable Plan fromFiles(Plan plan, Field field, Column column) {
        if (plan instanceof Scan scan) {
            return ofScan(scan, field, column);
        }
        if (plan instanceof Union union) {
            return ofUnion(union, field, column);
        }
        if (plan instanceof Join join) {
            return ofJoin(join, field, column);
        }
        boolean passesOn = plan instanceof Project
                || plan instanceof Filter
                || plan instanceof Limit
                || plan instanceof Sort
                || plan instanceof SortWithinParts
                || plan instanceof Repartition
                || plan instanceof RowIds
                || plan instanceof Unnest
                || plan instanceof Over;
        Plan input = passesOn ? fromFiles(plan.inputs().getFirst(), field, column) : null;
        if (input == null) {
            return null;
        }
        return plan instanceof Project project
                ? new Project(input, Lists.append(project.outputs(), Named.keep(column)))
                : plan.withInputs(List.of(input));
    }

    private static @Nullable Plan ofScan(Scan scan, Field field, Column column) {
        Table table = scan.table().withFileColumns().orElse(null);
        if (table == null) {
            return null;
        }
        Field stored = field.equals(Table.FILE_METADATA_OR_NULL) ? Table.FILE_METADATA : field;
        int position = table.schema().fields().size() - Table.FILE_COLUMNS.size() + Table.FILE_COLUMNS.indexOf(stored);
        int present = scan.fields().indexOf(position);
        return present >= 0
                ? adding(scan, column, scan.columns().get(present))
                : new Scan(
                        table,
                        Lists.append(scan.fields(), position),
                        Lists.append(scan.columns(), column),
                        scan.filters());
    }

    private Plan ofUnion(Union union, Field field, Column column) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            FileColumns own = new FileColumns(environment);
            List<Column> columns = Lists.append(input.columns(), own.of(field));
            inputs.add(Project.keeping(own.addTo(input), columns));
        }
        return new Union(inputs, Lists.append(union.columns(), column));
    }

    private @Nullable Plan ofJoin(Join join, Field field, Column column) {
        Plan left = fromFiles(join.left(), field, column);
        Plan right = join.kind().hasRightColumns() ? fromFiles(join.right(), field, column) : null;
        boolean mayBeMissing = (left != null && join.kind().padsRightRows())
                || (right != null && join.kind().padsLeftRows());
        if ((left != null && right != null) || mayBeMissing) {
            throw new Condition("MULTI_SOURCES_UNSUPPORTED_FOR_EXPRESSION", "42K0E")
                    .error(
                            "After this join, a row does not come from exactly one file, so %s is unknown.",
                            field.name())
                    .hint("Select it before the join.");
        }
        if (left != null) {
            return join.withInputs(List.of(left, join.right()));
        }
        return right == null ? null : join.withInputs(List.of(join.left(), right));
    }

    private static Plan adding(Plan plan, Column column, Expression value) {
        return new Project(
                plan, Lists.append(Project.keeping(plan, plan.columns()).outputs(), new Named<>(column, value)));
    }
}
