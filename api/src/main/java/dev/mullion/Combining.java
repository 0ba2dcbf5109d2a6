package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Locale;

/** Joins and set operations. */
final class Combining {
    private Combining() {}

    static DataFrame using(DataFrame left, DataFrame right, List<String> columns, String kind) {
        List<Expr.Name> names =
                columns.stream().map(name -> new Expr.Name(List.of(name), null)).toList();
        return join(
                left,
                right,
                names.isEmpty() ? new Relation.Criterion.Always() : new Relation.Criterion.Using(names),
                kind);
    }

    static DataFrame on(DataFrame left, DataFrame right, Column condition, String kind) {
        if (left.query != right.query) {
            return join(left, right, new Relation.Criterion.On(condition.expr), kind);
        }
        DataFrame copy = right.toDF();
        return join(left, copy, new Relation.Criterion.On(acrossSides(condition.expr, copy)), kind);
    }

    /** In a join of a DataFrame with itself, Spark reads {@code a = a} as the left one equal to the right one. */
    private static Expr acrossSides(Expr condition, DataFrame right) {
        if (condition instanceof Expr.Call call && call.name().equals("and")) {
            return new Expr.Call(
                    "and",
                    call.arguments().stream()
                            .map(each -> acrossSides(each, right))
                            .toList(),
                    null);
        }
        if (condition instanceof Expr.Call call
                && (call.name().equals("=") || call.name().equals("<=>"))
                && call.arguments().getFirst() instanceof Expr.Name name
                && name.equals(call.arguments().getLast())) {
            return new Expr.Call(
                    call.name(), List.of(name, right.query.reference(new Expr.Name(name.parts(), null))), null);
        }
        throw Condition.AMBIGUOUS_COLUMN_REFERENCE
                .error("A DataFrame is joined with itself, so %s could mean either side.", Syntax.describe(condition))
                .hint("Give the sides names with alias(), and write col(\"side.column\").");
    }

    static DataFrame join(DataFrame left, DataFrame right, Relation.Criterion criterion, String kind) {
        return left.then(new Relation.Join(left.input(), right.input(), kindOf(kind), criterion, null));
    }

    private static Relation.JoinKind kindOf(String name) {
        return switch (name.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner", "cross" -> Relation.JoinKind.INNER;
            case "left", "leftouter" -> Relation.JoinKind.LEFT;
            case "right", "rightouter" -> Relation.JoinKind.RIGHT;
            case "full", "fullouter", "outer" -> Relation.JoinKind.FULL;
            case "semi", "leftsemi" -> Relation.JoinKind.SEMI;
            case "anti", "leftanti" -> Relation.JoinKind.ANTI;
            default ->
                throw new Condition("UNSUPPORTED_JOIN_TYPE", "0A000")
                        .error("'%s' is not a kind of join.", name)
                        .hint("The kinds are inner, cross, left, right, full, semi and anti.");
        };
    }

    static DataFrame sets(DataFrame left, DataFrame right, Relation.SetKind kind, boolean distinct) {
        return left.then(new Relation.SetOperation(kind, distinct, List.of(left.input(), right.input()), null))
                .standingFor(left);
    }
}
