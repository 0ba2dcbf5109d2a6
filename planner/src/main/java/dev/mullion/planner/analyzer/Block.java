package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_COLUMN;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The expressions over one input. Aggregates, OVER calls, time windows and subqueries need plan nodes of their own, so
 * binding collects them here and leaves a column in the place of each.
 */
final class Block {
    final Environment environment;
    final Scope input;
    final Map<AggregateCall, Column> aggregates = new LinkedHashMap<>();
    final OverCalls overCalls = new OverCalls();
    final RowIdCalls rowIdCalls = new RowIdCalls();
    final FileColumns fileColumns;
    final TimeWindowCall timeWindow;

    /** Known once the keys of a GROUP BY that has them are bound. */
    @Nullable
    GroupingSets groupingSets;

    /** Subqueries that are joined to the input's rows. */
    final Subqueries rowSubqueries = new Subqueries(this);

    /** Subqueries that are joined to the groups, if there are groups. */
    final Subqueries groupSubqueries = new Subqueries(this);

    /** Where each column is first named outside an aggregate, for the error if it is not grouped. */
    final Map<Column, Position> mentions = new HashMap<>();

    /** The aliases of the select list so far, which a mistyped name may have meant. */
    final List<String> aliases = new ArrayList<>();

    /** The large expressions that are bound already, each with its binder. */
    final IdentityHashMap<Expr, Map.Entry<ExpressionBinder, Bound>> largeParts = new IdentityHashMap<>(0);

    /** Whether the input is a stream. Finding out walks its whole plan, so it is asked only where it matters. */
    BooleanSupplier readsStream = () -> false;

    Block(Environment environment, Scope input) {
        this.environment = environment;
        this.input = input;
        fileColumns = new FileColumns(environment);
        timeWindow = new TimeWindowCall(environment);
    }

    /** A block for expressions that read no column. */
    static Block withoutInput(Environment environment) {
        return new Block(environment, new Scope(List.of(), environment));
    }

    /** A binder whose names are those of the input. */
    ExpressionBinder binder(Clause clause) {
        return new ExpressionBinder(this, clause, (name, where) -> find(name));
    }

    /** A column of the input, or else Hive's name for grouping_id(), or the time window under its function's name. */
    @Nullable
    Reference find(Expr.Name name) {
        Reference column = input.find(name);
        if (column == null
                && groupingSets != null
                && environment.same(name.parts().getFirst(), "grouping__id")) {
            return new Reference(groupingSets.groupingId(List.of()), 1, "grouping_id()");
        }
        return column != null ? column : timeWindow.find(name);
    }

    /** A column of the nearest query around this one that has the name. */
    @Nullable
    Reference findOutside(Expr.Name name, Clause clause) {
        for (Scope outer : environment.outerScopes().reversed()) {
            Reference column = outer.find(name);
            if (column != null) {
                clause.checkOuterColumn();
                return new Reference(Correlation.wrap(column.value()), column.parts(), column.shown());
            }
        }
        return null;
    }

    /** The input with the file columns, the ids, the time window and the subqueries that its rows need. */
    Plan extend(Plan plan) {
        return extend(plan, UnaryOperator.identity());
    }

    /** As {@link #extend(Plan)}, with {@code rewrite} applied to the values that subqueries are compared with. */
    Plan extend(Plan plan, UnaryOperator<Expression> rewrite) {
        return rowSubqueries.joinTo(timeWindow.assign(rowIdCalls.numberRows(fileColumns.addTo(plan))), rewrite);
    }

    MullionException unresolved(Expr.Name name) {
        String typed = Quoting.name(name.parts());
        if (name.origin() != null) {
            return Condition.CANNOT_RESOLVE_DATAFRAME_COLUMN
                    .error(
                            "The column %s belongs to another DataFrame, or an earlier step has dropped or replaced it.",
                            typed)
                    .hint("functions.col finds a column by its name alone.");
        }
        List<String> valid = Lists.concat(input.names(name.parts().size() > 1), aliases);
        timeWindow.name().ifPresent(valid::add);
        MullionException error = UNRESOLVED_COLUMN
                .sub(valid.isEmpty() ? "WITHOUT_SUGGESTION" : "WITH_SUGGESTION")
                .error("There is no column named %s here.", typed);
        return Quoting.suggest(error, typed, valid);
    }
}
