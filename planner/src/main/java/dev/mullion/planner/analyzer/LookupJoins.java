package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.datetime.ClockReading;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.stream.Lookups;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.Optional;

/** Resolves the right side of {@code JOIN t FOR SYSTEM_TIME AS OF s.proctime}. */
record LookupJoins(Resolved left, Join.Kind kind, Environment environment) {
    /** The clause of a join's right side, if it has one. */
    static Optional<Relation.AsOf> clauseOf(Relation right) {
        Relation table = right instanceof Relation.Aliased aliased ? aliased.input() : right;
        return table instanceof Relation.AsOf asOf ? Optional.of(asOf) : Optional.empty();
    }

    static MullionException misplaced() {
        return Condition.UNSUPPORTED_FEATURE
                .error("Time travel with AS OF is not supported.")
                .hint("For a lookup join, write JOIN t FOR SYSTEM_TIME AS OF s.proctime, after the stream s.");
    }

    Resolved resolve(Relation right, Relation.AsOf clause) {
        if (kind != Join.Kind.INNER && kind != Join.Kind.LEFT) {
            throw Condition.UNSUPPORTED_FEATURE.error("A lookup join is INNER or LEFT, not %s.", kind);
        }
        boolean isStream = new StreamTraits().isStream(left.plan());
        // An outline has only the columns of a DataFrame that is no stream, and the analysis for a run sees the rest.
        boolean isComplete = !environment.checkedInputs().isOutline();
        if (isStream || isComplete) {
            requireProcessingTime(clause.time());
        }
        Resolved rows = table(clause);
        // Without a stream, all rows meet the table as it is now.
        if (isStream && isComplete) {
            rows = rows.withPlan(Lookups.lookedUp(rows.plan()).orElseThrow(() -> takesNoLookups(clause)));
        }
        return right instanceof Relation.Aliased aliased ? Relations.aliased(aliased, rows, environment) : rows;
    }

    private Resolved table(Relation.AsOf clause) {
        try {
            return Relations.resolveInput(clause.table(), environment.in(RuntimeMode.AUTOMATIC));
        } catch (DeclaredTable.EndlessInput endless) {
            throw takesNoLookups(clause);
        }
    }

    private static MullionException takesNoLookups(Relation.AsOf clause) {
        return Condition.UNSUPPORTED_FEATURE
                .error("Keys can only be looked up in a database's table, or in a view that selects and filters one.")
                .at(clause.table().position())
                .hint("Join other tables without FOR SYSTEM_TIME AS OF.");
    }

    private void requireProcessingTime(Expr written) {
        Expression time = new Block(environment, left.scope())
                .binder(Clause.TABLE_DEFINITION)
                .bind(written)
                .value();
        if (!isClock(time, left.plan())) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "FOR SYSTEM_TIME AS OF is only supported with a processing time, not with versions of a table.")
                    .at(written.position())
                    .hint("Declare a column such as proctime AS PROCTIME() in the table on the left.");
        }
    }

    /** Follows a column down to where it is computed, since in batch mode the clock is only a constant. */
    private boolean isClock(Expression time, Plan plan) {
        if (!(time instanceof Column column)) {
            return time instanceof Call call
                    ? call.kernel() instanceof ClockReading
                    : time.equals(new Literal(environment.context().now(), ScalarType.TIMESTAMP));
        }
        int position = plan.columns().indexOf(column);
        if (position < 0) {
            return false;
        }
        return switch (plan) {
            case Project project -> isClock(project.outputs().get(position).value(), project.input());
            case ProcessingTime stamped when stamped.column().equals(column) -> true;
            case Union union ->
                union.inputs().stream()
                        .allMatch(input -> isClock(input.columns().get(position), input));
            default -> plan.inputs().stream().anyMatch(input -> isClock(column, input));
        };
    }
}
