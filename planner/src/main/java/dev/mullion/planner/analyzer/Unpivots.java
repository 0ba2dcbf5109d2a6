package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves an UNPIVOT as a call of {@code stack}. */
final class Unpivots {
    private static final Condition REQUIRES_ATTRIBUTES = new Condition("UNPIVOT_REQUIRES_ATTRIBUTES", "42K0A");
    private static final Condition REQUIRES_VALUE_COLUMNS = new Condition("UNPIVOT_REQUIRES_VALUE_COLUMNS", "42K0A");
    private static final Condition TYPE_MISMATCH = new Condition("UNPIVOT_VALUE_DATA_TYPE_MISMATCH", "42K09");
    private static final Condition SIZE_MISMATCH = new Condition("UNPIVOT_VALUE_SIZE_MISMATCH", "428C4");

    /** What becomes one row. */
    private record Row(String label, List<Expression> values) {}

    private final Relation.Unpivot written;
    private final Environment environment;
    private final Resolved input;
    private final Block block;

    Unpivots(Relation.Unpivot written, Environment environment) {
        this.written = written;
        this.environment = environment;
        input = Relations.resolveInput(written.input(), environment);
        block = new Block(environment, input.scope());
    }

    Resolved resolve() {
        List<Expr> writtenIds = written.ids();
        List<Named<Expression>> ids = writtenIds == null ? List.of() : bind(writtenIds);
        List<Row> rows = written.groups().isEmpty()
                ? othersThan(Named.values(ids)).stream()
                        .map(column -> new Row(column.name(), List.of(column)))
                        .toList()
                : written.groups().stream().flatMap(this::rows).toList();
        if (rows.isEmpty()) {
            throw REQUIRES_VALUE_COLUMNS.error("No column is left to unpivot.");
        }
        if (writtenIds == null) {
            List<Expression> used =
                    rows.stream().flatMap(row -> row.values.stream()).toList();
            ids = othersThan(used).stream().map(Named::keep).toList();
        }
        Unnest stacked = stack(rows);
        Plan plan = new Project(
                stacked,
                Lists.concat(ids, stacked.fields().stream().map(Named::keep).toList()));
        Resolved result = new Resolved(plan, input.scope().passedOn(plan.columns()));
        return written.keepsNulls() ? result : withoutNulls(result);
    }

    private Resolved withoutNulls(Resolved rows) {
        ExpressionBinder binder = new Block(environment, rows.scope()).binder(Clause.WHERE);
        List<Expression> present = written.valueColumns().stream()
                .map(name -> environment.call(
                        "isnotnull",
                        binder.bind(new Expr.Name(List.of(name), null)).value()))
                .toList();
        return rows.withPlan(new Filter(rows.plan(), Logical.or(present)));
    }

    private List<Named<Expression>> bind(List<Expr> items) {
        ExpressionBinder binder = block.binder(Clause.GENERATOR);
        List<Named<Expression>> bound = new ArrayList<>();
        for (Expr item : items) {
            boolean isStar = item instanceof Expr.Star;
            for (Bound value :
                    isStar ? Stars.expand((Expr.Star) item, binder) : List.of(binder.bind(item.unaliased()))) {
                String name = isStar ? value.name() : GeneratedNames.item(item, value, block.input);
                bound.add(Named.as(name, value.value()));
            }
        }
        return bound;
    }

    /** With one value column, a star stands for a row for each of its columns. */
    private Stream<Row> rows(Relation.UnpivotGroup group) {
        List<Named<Expression>> values = bind(group.values());
        int width = written.valueColumns().size();
        if (width == 1 && group.values().getFirst() instanceof Expr.Star) {
            return values.stream().map(value -> new Row(value.column().name(), List.of(value.value())));
        }
        if (values.size() != width) {
            throw SIZE_MISMATCH
                    .error("UNPIVOT makes %d value columns, and this group has %d.", width, values.size())
                    .at(group.values().getFirst().position());
        }
        String names = values.stream().map(value -> value.column().name()).collect(Collectors.joining("_"));
        return Stream.of(new Row(Objects.requireNonNullElse(group.label(), names), Named.values(values)));
    }

    private List<Column> othersThan(List<Expression> used) {
        if (!used.stream().allMatch(Column.class::isInstance)) {
            throw REQUIRES_ATTRIBUTES.error("UNPIVOT takes whole columns here, not fields or other expressions.");
        }
        Set<Expression> taken = Set.copyOf(used);
        return input.scope().columns().stream()
                .filter(column -> !taken.contains(column))
                .toList();
    }

    private Unnest stack(List<Row> rows) {
        List<Column> fields = new ArrayList<>(List.of(Column.fresh(written.nameColumn(), ScalarType.STRING, false)));
        for (String name : written.valueColumns()) {
            int index = fields.size() - 1;
            fields.add(
                    column(name, rows.stream().map(row -> row.values.get(index)).toList()));
        }
        List<Expression> arguments = new ArrayList<>(List.of(Literal.of(rows.size())));
        for (Row row : rows) {
            arguments.add(Literal.of(row.label));
            for (int i = 0; i < row.values.size(); i++) {
                arguments.add(
                        environment.cast(row.values.get(i), fields.get(i + 1).type()));
            }
        }
        Expression stacked =
                CallBinder.definition("stack").bindGenerator(new Invocation("stack", arguments, environment.context()));
        return new Unnest(block.extend(input.plan()), stacked, false, fields);
    }

    private Column column(String name, List<Expression> values) {
        List<DataType> types = values.stream().map(Expression::type).distinct().toList();
        DataType type = Coercion.commonTypeWithoutStrings(types, environment.context())
                .orElseThrow(() -> TYPE_MISMATCH
                        .error(
                                "The column %s would mix the types %s.",
                                Quoting.name(name),
                                types.stream().map(DataType::sql).collect(Collectors.joining(", ")))
                        .hint("Cast the columns to one type first."));
        return Column.fresh(name, type, values.stream().anyMatch(Expression::nullable));
    }
}
