package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Union;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries the fields of a struct that a projection makes beside it, as plain columns, and has later nodes read those.
 * So {@code window.start} is the window's start column again, and pruning drops a struct that nothing reads whole.
 */
final class UnpackStructs {
    private UnpackStructs() {}

    /** A plan, and for some of its struct columns the further columns that hold their fields. */
    private record Unpacked(Plan plan, Map<Column, List<Column>> fields) {}

    /** A plan with the same rows, and perhaps more columns. */
    static Plan in(Plan plan) {
        return unpack(plan).plan();
    }

    private static Unpacked unpack(Plan plan) {
        Map<Column, List<Column>> fields = new HashMap<>();
        Plan result = Rule.mapInputs(plan, input -> {
            Unpacked unpacked = unpack(input);
            if (plan instanceof Union && !unpacked.fields().isEmpty()) {
                return Project.keeping(unpacked.plan(), input.columns());
            }
            fields.putAll(unpacked.fields());
            return unpacked.plan();
        });
        if (!fields.isEmpty()) {
            result = result.mapExpressions(expression -> readFields(expression, fields));
        }
        return result instanceof Project project
                ? addFields(project, fields)
                : new Unpacked(result, result instanceof Aggregate ? Map.of() : fields);
    }

    private static Unpacked addFields(Project project, Map<Column, List<Column>> inputFields) {
        Map<Column, List<Column>> fields = new HashMap<>();
        List<Named<Expression>> outputs = new ArrayList<>(project.outputs());
        for (Named<Expression> output : project.outputs()) {
            List<? extends Expression> values = switch (output.value()) {
                case Call call when call.kernel() instanceof Structs.Make -> call.arguments();
                case Column column -> inputFields.getOrDefault(column, List.of());
                default -> List.of();
            };
            List<Column> columns = new ArrayList<>();
            for (Expression value : values) {
                Column column = value instanceof Column kept ? kept : fieldOf(output.column(), columns.size());
                columns.add(column);
                outputs.add(new Named<>(column, value));
            }
            if (!columns.isEmpty()) {
                fields.put(output.column(), columns);
            }
        }
        return new Unpacked(fields.isEmpty() ? project : new Project(project.input(), outputs), fields);
    }

    private static Column fieldOf(Column struct, int index) {
        Call field = Structs.field(struct, index);
        return Column.fresh(struct.name() + field.name(), field);
    }

    private static Expression readFields(Expression expression, Map<Column, List<Column>> fields) {
        if (expression instanceof Call call
                && call.kernel() instanceof Structs.GetField(int index)
                && call.arguments().getFirst() instanceof Column struct
                && fields.containsKey(struct)) {
            Column field = fields.get(struct).get(index);
            return call.nullable() ? field.asNullable() : field;
        }
        return expression.mapChildren(child -> readFields(child, fields));
    }
}
