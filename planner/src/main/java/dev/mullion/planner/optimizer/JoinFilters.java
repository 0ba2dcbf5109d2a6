package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.JoinKey;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shares out the conditions of a join, and those above it, among its two sides and itself. */
final class JoinFilters {
    private JoinFilters() {}

    /** The rows of the join that meet the conditions. */
    static Plan push(Join join, List<Expression> conditions) {
        Set<Column> left = new HashSet<>(join.left().columns());
        Set<Column> right = new HashSet<>(join.right().columns());
        Join.Kind kind = withoutRejectedPadding(join.kind(), conditions, left, right);
        List<Expression> on = Implications.conjuncts(join.condition());
        List<Expression> above = new ArrayList<>(conditions);
        if (kind == Join.Kind.INNER) {
            on.addAll(above);
            above.clear();
        }

        // ON may thin a side whose rows vanish without a partner, and WHERE a side that is never filled with nulls.
        List<Expression> onLeft = new ArrayList<>();
        List<Expression> onRight = new ArrayList<>();
        if (!kind.padsLeftRows() && kind != Join.Kind.ANTI) {
            onLeft.addAll(takeFor(left, on));
        }
        if (!kind.padsRightRows()) {
            onRight.addAll(takeFor(right, on));
            onLeft.addAll(takeFor(left, above));
        }
        if (!kind.padsLeftRows()) {
            onRight.addAll(takeFor(right, above));
        }
        List<JoinKey> keys = JoinKey.among(on, left, right);
        List<Expression> fromLeft = Implications.across(keys, onLeft);
        if (!kind.padsLeftRows() && kind != Join.Kind.ANTI) {
            onLeft.addAll(
                    Implications.across(keys.stream().map(JoinKey::mirrored).toList(), onRight));
        }
        if (!kind.padsRightRows()) {
            onRight.addAll(fromLeft);
        }
        Plan joined = new Join(
                PushFilters.push(join.left(), onLeft), PushFilters.push(join.right(), onRight), kind, Logical.and(on));
        return Conditions.filter(joined, above);
    }

    /** Takes the conditions that read only one side, and adds what the others demand of it. */
    private static List<Expression> takeFor(Set<Column> side, List<Expression> conditions) {
        List<Expression> taken = Conditions.takeThoseOn(side, conditions);
        taken.addAll(Implications.on(side, conditions));
        return taken;
    }

    private static Join.Kind withoutRejectedPadding(
            Join.Kind kind, List<Expression> conditions, Set<Column> left, Set<Column> right) {
        if (!kind.hasRightColumns()) {
            return kind;
        }
        boolean padsLeftRows = kind.padsLeftRows() && !rejectNulls(conditions, right);
        boolean padsRightRows = kind.padsRightRows() && !rejectNulls(conditions, left);
        if (padsLeftRows) {
            return padsRightRows ? Join.Kind.FULL : Join.Kind.LEFT;
        }
        return padsRightRows ? Join.Kind.RIGHT : Join.Kind.INNER;
    }

    private static boolean rejectNulls(List<Expression> conditions, Set<Column> side) {
        return conditions.stream().anyMatch(condition -> Conditions.rejectsNulls(condition, side));
    }
}
