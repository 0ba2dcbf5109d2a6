package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.stream.JoinTiming;
import dev.mullion.planner.stream.Lookups;
import dev.mullion.planner.stream.StreamTraits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Orders a run of inner joins so that an equality ties each relation to those before it, where one does. Otherwise
 * the written order stands.
 */
final class AvoidCrossProducts {
    private final List<Plan> relations = new ArrayList<>();
    private final List<Expression> conditions = new ArrayList<>();

    private final StreamTraits traits;

    private AvoidCrossProducts(StreamTraits traits) {
        this.traits = traits;
    }

    static Plan in(Plan plan) {
        return in(plan, new StreamTraits());
    }

    private static Plan in(Plan plan, StreamTraits traits) {
        AvoidCrossProducts run = new AvoidCrossProducts(traits);
        if (!(plan instanceof Join join && run.hasCrossProduct(join))) {
            return Rule.mapInputs(plan, input -> in(input, traits));
        }
        run.collect(join);
        return Project.keeping(run.joinAll(), join.columns());
    }

    /** An interval or window join stays whole: its sides would lose their times in other joins. A lookup needs its stream. */
    private boolean canReorder(Join join) {
        return join.kind() == Join.Kind.INNER
                && JoinTiming.of(join, traits).isEmpty()
                && Lookups.scanOf(join).isEmpty();
    }

    private boolean hasCrossProduct(Plan plan) {
        return plan instanceof Join join
                && canReorder(join)
                && (Logical.conjuncts(join.condition()).stream().noneMatch(AvoidCrossProducts::isEquality)
                        || hasCrossProduct(join.left()));
    }

    private static boolean isEquality(Expression condition) {
        return condition instanceof Call call
                && (call.name().equals("=") || call.name().equals("<=>"));
    }

    /** A join on the right was put in brackets, and stays one relation. */
    private void collect(Plan plan) {
        if (plan instanceof Join join && canReorder(join)) {
            collect(join.left());
            relations.add(in(join.right(), traits));
            conditions.addAll(Logical.conjuncts(join.condition()));
        } else {
            relations.add(in(plan, traits));
        }
    }

    private Plan joinAll() {
        Plan joined = relations.removeFirst();
        Set<Column> columns = new HashSet<>(joined.columns());
        while (!relations.isEmpty()) {
            Plan next = relations.remove(firstTiedTo(columns));
            columns.addAll(next.columns());
            joined = new Join(joined, next, Join.Kind.INNER, Logical.and(Conditions.takeThoseOn(columns, conditions)));
        }
        return joined;
    }

    /** The position of the first relation that has all that some equality lacks in {@code joined}, or else 0. */
    private int firstTiedTo(Set<Column> joined) {
        List<Set<Column>> lacking = new ArrayList<>();
        for (Expression condition : conditions) {
            Set<Column> columns = condition.columns();
            if (isEquality(condition) && columns.removeIf(joined::contains)) {
                lacking.add(columns);
            }
        }
        for (int i = 0; i < relations.size() && !lacking.isEmpty(); i++) {
            Set<Column> offered = new HashSet<>(relations.get(i).columns());
            if (lacking.stream().anyMatch(offered::containsAll)) {
                return i;
            }
        }
        return 0;
    }
}
