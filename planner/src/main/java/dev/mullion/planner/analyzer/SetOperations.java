package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_COLUMN_TYPE;
import static dev.mullion.planner.analyzer.AnalysisConditions.NUM_COLUMNS_MISMATCH;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Resolves UNION, INTERSECT, EXCEPT and DISTINCT. All of them treat two nulls as equal. */
final class SetOperations {
    private SetOperations() {}

    static Resolved resolve(Relation.SetOperation operation, Environment environment) {
        List<Plan> inputs = widened(operation, environment);
        Plan plan =
                operation.kind() == Relation.SetKind.UNION ? union(inputs) : matched(operation, inputs, environment);
        return Resolved.of(operation.distinct() ? distinct(plan) : plan, environment);
    }

    /** The distinct rows, in the same columns. */
    static Plan distinct(Plan plan) {
        List<Column> columns = plan.columns();
        checkComparable(columns);
        List<Named<Expression>> keys =
                columns.stream().distinct().map(Named::keep).toList();
        Plan groups = new Aggregate(plan, keys, null, List.of());
        return keys.size() == columns.size() ? groups : Project.keeping(groups, columns);
    }

    static void checkComparable(List<Column> columns) {
        for (Column column : columns) {
            boolean hasMap = column.type().holdsMap();
            if (hasMap || column.type().holdsVariant()) {
                throw Condition.UNSUPPORTED_FEATURE
                        .sub(hasMap ? "SET_OPERATION_ON_MAP_TYPE" : "SET_OPERATION_ON_VARIANT_TYPE")
                        .error(
                                "Rows cannot be compared, because the column %s holds a %s.",
                                Quoting.name(column.name()), hasMap ? "map" : "VARIANT");
            }
        }
    }

    /** The inputs, with the columns at each position cast to one type. */
    private static List<Plan> widened(Relation.SetOperation operation, Environment environment) {
        List<Plan> inputs = new ArrayList<>();
        List<Set<DataType>> typesByPosition = new ArrayList<>();
        for (Relation input : operation.inputs()) {
            inputs.add(Relations.resolveInput(input, environment).output());
            List<Column> columns = inputs.getLast().columns();
            if (inputs.size() == 1) {
                columns.forEach(column -> typesByPosition.add(new LinkedHashSet<>()));
            } else if (columns.size() != typesByPosition.size()) {
                throw NUM_COLUMNS_MISMATCH
                        .error(
                                "The first query of this %s has %d columns, and this one has %d.",
                                operation.kind(), typesByPosition.size(), columns.size())
                        .at(input.position());
            }
            for (int i = 0; i < columns.size(); i++) {
                typesByPosition.get(i).add(columns.get(i).type());
            }
        }
        List<DataType> types = new ArrayList<>();
        for (Set<DataType> written : typesByPosition) {
            types.add(Coercion.commonType(List.copyOf(written), environment.context())
                    .orElseThrow(() -> INCOMPATIBLE_COLUMN_TYPE.error(
                            "Column %d of this %s mixes the types %s.",
                            types.size() + 1,
                            operation.kind(),
                            written.stream().map(DataType::sql).collect(Collectors.joining(", ")))));
        }
        inputs.replaceAll(input -> cast(input, types, environment));
        return inputs;
    }

    static Plan cast(Plan input, List<DataType> types, Environment environment) {
        List<Named<Expression>> outputs = new ArrayList<>();
        boolean changed = false;
        for (Column column : input.columns()) {
            Expression value = environment.cast(column, types.get(outputs.size()));
            changed |= value != column;
            outputs.add(value == column ? Named.keep(column) : Named.fresh(column.name(), value));
        }
        return changed ? new Project(input, outputs) : input;
    }

    private static Plan union(List<Plan> inputs) {
        List<Column> columns = new ArrayList<>();
        for (Column column : inputs.getFirst().columns()) {
            columns.add(Column.fresh(column.name(), column));
        }
        for (Plan input : inputs) {
            List<Column> own = input.columns();
            for (int i = 0; i < own.size(); i++) {
                if (own.get(i).nullable()) {
                    columns.set(i, columns.get(i).asNullable());
                }
            }
        }
        return new Union(inputs, columns);
    }

    /** The rows of the first input that have, or lack, a partner in each of the others. */
    private static Plan matched(Relation.SetOperation operation, List<Plan> inputs, Environment environment) {
        Plan first = inputs.getFirst();
        checkComparable(first.columns());
        boolean isExcept = operation.kind() == Relation.SetKind.EXCEPT;
        List<Plan> others = inputs.subList(1, inputs.size());
        if (isExcept && others.size() > 1) {
            others = List.of(union(others));
        }
        environment.limits().stack(others.size());
        Plan plan = operation.distinct() ? first : numberCopies(first, environment);
        List<Column> kept = plan.columns();
        for (Plan other : others) {
            Plan partners = operation.distinct() ? other : numberCopies(other, environment);
            List<Expression> equalities = new ArrayList<>();
            for (Column partner : partners.columns()) {
                equalities.add(environment.call("<=>", kept.get(equalities.size()), partner));
            }
            plan = new Join(plan, partners, isExcept ? Join.Kind.ANTI : Join.Kind.SEMI, Logical.and(equalities));
        }
        return operation.distinct() ? plan : Project.keeping(plan, first.columns());
    }

    /** Tells equal rows apart by a number, so that the ALL forms pair each row at most once. */
    private static Plan numberCopies(Plan plan, Environment environment) {
        WindowCall number = BuiltInCalls.ranking("row_number", environment);
        Column copy = Column.fresh("copy", number.type(), false);
        return new Over(plan, List.copyOf(plan.columns()), List.of(), List.of(new Named<>(copy, number)));
    }
}
