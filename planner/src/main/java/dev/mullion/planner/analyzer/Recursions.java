package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.NUM_COLUMNS_MISMATCH;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PreviousLevel;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Resolves one definition of a WITH RECURSIVE clause. */
final class Recursions {
    private static final Condition INVALID_RECURSIVE_CTE = new Condition("INVALID_RECURSIVE_CTE", "42836");
    private static final Condition MISPLACED = new Condition("INVALID_RECURSIVE_REFERENCE.PLACE", "42836");
    private static final Condition NEEDS_UNION_ALL = new Condition("UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE", "42836");
    private static final Condition CANNOT_MERGE = new Condition("CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE", "42825");

    private final Relation.Recursive written;
    private final Environment environment;
    private final long id;
    private boolean readsItself;

    Recursions(Relation.Recursive written, Environment environment) {
        this.written = written;
        this.environment = environment;
        id = Column.fresh(written.name(), ScalarType.INT, false).id();
    }

    Resolved resolve() {
        Relation body = written.query() instanceof Relation.With with ? with.body() : written.query();
        if (!(body instanceof Relation.SetOperation union) || union.kind() != Relation.SetKind.UNION) {
            return withoutItself(written.query());
        }
        List<Relation> first = union.inputs().subList(0, union.inputs().size() - 1);
        Relation start = first.size() == 1
                ? first.getFirst()
                : new Relation.SetOperation(union.kind(), union.distinct(), first, union.position());
        Plan anchor = withoutItself(underWith(start)).output();
        List<Column> columns = anchor.columns().stream()
                .map(column -> Column.fresh(column.name(), column.type(), true))
                .toList();
        Relation last = underWith(union.inputs().getLast());
        Plan step = step(last, columns);
        if (!readsItself) {
            return withoutItself(written.query());
        }
        checkShape(union, step);
        // The step may put nulls into an array or a struct in which the anchor has none.
        for (List<Column> wider = widened(columns, step);
                !types(wider).equals(types(columns));
                wider = widened(columns, step)) {
            columns = wider;
            step = step(last, columns);
        }
        Settings settings = environment.context().settings();
        Integer levels = written.maxLevels();
        Plan plan = new Recursion(
                id,
                SetOperations.cast(anchor, types(columns), environment),
                SetOperations.cast(step, types(columns), environment),
                columns,
                levels == null ? settings.recursionLevels() : levels,
                settings.recursionRows());
        if (Arrangement.isStream(plan, environment)) {
            throw Condition.UNSUPPORTED_FEATURE.error("A recursive query cannot read a stream.");
        }
        return Resolved.of(plan, environment);
    }

    private Relation underWith(Relation part) {
        return written.query() instanceof Relation.With with
                ? new Relation.With(with.queries(), part, with.position())
                : part;
    }

    private Resolved withoutItself(Relation query) {
        return withItself(query, () -> {
            throw INVALID_RECURSIVE_CTE.error(
                    "%s can read itself only in the last query of a UNION ALL.", Quoting.name(written.name()));
        });
    }

    private Plan step(Relation query, List<Column> columns) {
        return withItself(query, () -> {
                    readsItself = true;
                    List<Column> own = columns.stream()
                            .map(column -> Column.fresh(column.name(), column))
                            .toList();
                    return Resolved.of(new PreviousLevel(id, own), environment);
                })
                .output();
    }

    private Resolved withItself(Relation query, Supplier<Resolved> rows) {
        environment.limits().expand();
        Relation.Aliased itself = new Relation.Aliased(query, written.name(), written.columns(), written.position());
        return Relations.resolveInput(query, environment.with(new Environment.NamedQuery(itself, environment, rows)));
    }

    private void checkShape(Relation.SetOperation union, Plan step) {
        if (union.distinct()) {
            throw NEEDS_UNION_ALL
                    .error("A recursive query needs UNION ALL, not UNION.")
                    .at(union.position());
        }
        if (!followsFromLevel(step)) {
            throw MISPLACED
                    .error(
                            "%s cannot read itself under an aggregate, or on the optional side of a join.",
                            Quoting.name(written.name()))
                    .at(union.inputs().getLast().position());
        }
    }

    /** Whether the level before reaches the plan's top by a way on which no rows come of none. */
    private boolean followsFromLevel(Plan plan) {
        return switch (plan) {
            case PreviousLevel level -> level.recursion() == id;
            case Aggregate aggregate when !aggregate.aggregates().isEmpty() -> false;
            case Join join ->
                (!join.kind().padsRightRows() && followsFromLevel(join.left()))
                        || (!join.kind().padsLeftRows()
                                && join.kind() != Join.Kind.ANTI
                                && followsFromLevel(join.right()));
            default -> plan.inputs().stream().anyMatch(this::followsFromLevel);
        };
    }

    private List<Column> widened(List<Column> columns, Plan step) {
        List<DataType> types = types(step.columns());
        if (types.size() != columns.size()) {
            throw NUM_COLUMNS_MISMATCH.error(
                    "The first query of this UNION has %d columns, and the last one has %d.",
                    columns.size(), types.size());
        }
        List<Column> widened = new ArrayList<>();
        for (Column column : columns) {
            DataType other = types.get(widened.size());
            DataType type = Coercion.commonType(List.of(column.type(), other), environment.context())
                    .filter(common -> Coercion.sameShape(common, column.type()))
                    .orElseThrow(() -> CANNOT_MERGE
                            .error(
                                    "Column %d starts as %s, which cannot hold the %s of later levels.",
                                    widened.size() + 1, column.type().sql(), other.sql())
                            .hint("Cast it to the wider type in the first query."));
            widened.add(Column.fresh(column.name(), type, true));
        }
        return widened;
    }

    private static List<DataType> types(List<Column> columns) {
        return columns.stream().map(Column::type).toList();
    }
}
