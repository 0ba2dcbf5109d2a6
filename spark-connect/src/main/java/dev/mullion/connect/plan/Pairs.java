package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.connect.value.Refusals;
import dev.mullion.planner.syntax.Relation;
import org.apache.spark.connect.proto.Join;
import org.apache.spark.connect.proto.LateralJoin;
import org.apache.spark.connect.proto.SetOperation;

/** The steps of two DataFrames. */
final class Pairs {
    private Pairs() {}

    static DataFrame join(DataFrame left, DataFrame right, Join join, Expressions expressions) {
        String kind = join.getJoinType().name().substring("JOIN_TYPE_".length());
        return join.hasJoinCondition()
                ? left.join(right, expressions.column(join.getJoinCondition()), kind)
                : left.join(right, join.getUsingColumnsList(), kind);
    }

    static DataFrame lateral(DataFrame left, DataFrame right, LateralJoin join, Expressions expressions) {
        Relation.JoinKind kind = switch (join.getJoinType()) {
            case JOIN_TYPE_INNER, JOIN_TYPE_CROSS -> Relation.JoinKind.INNER;
            case JOIN_TYPE_LEFT_OUTER -> Relation.JoinKind.LEFT;
            default -> throw Refusals.unsupported("lateral join", join.getJoinType());
        };
        Relation.Criterion criterion = join.hasJoinCondition()
                ? new Relation.Criterion.On(FrontEnd.expr(expressions.column(join.getJoinCondition())))
                : new Relation.Criterion.Always();
        Relation lateral = new Relation.Lateral(FrontEnd.query(right).asInput(), null);
        return FrontEnd.then(left, new Relation.Join(FrontEnd.query(left).asInput(), lateral, kind, criterion, null));
    }

    static DataFrame combine(DataFrame left, DataFrame right, SetOperation step) {
        return switch (step.getSetOpType()) {
            case SET_OP_TYPE_INTERSECT -> step.getIsAll() ? left.intersectAll(right) : left.intersect(right);
            case SET_OP_TYPE_EXCEPT -> step.getIsAll() ? left.exceptAll(right) : left.except(right);
            case SET_OP_TYPE_UNION -> {
                DataFrame all =
                        step.getByName() ? left.unionByName(right, step.getAllowMissingColumns()) : left.union(right);
                yield step.getIsAll() ? all : all.distinct();
            }
            case SET_OP_TYPE_UNSPECIFIED, UNRECOGNIZED ->
                throw Refusals.unsupported("set operation", step.getSetOpType());
        };
    }
}
