package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_USING_COLUMN_FOR_JOIN;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves one join. */
final class Joins {
    private static final Condition INCOMPATIBLE_JOIN_TYPES = new Condition("INCOMPATIBLE_JOIN_TYPES", "42613");
    private static final Condition INVALID_LATERAL_JOIN_TYPE = new Condition("INVALID_LATERAL_JOIN_TYPE", "42613");

    private final boolean isLateral;
    private final Relation.Criterion criterion;
    private final Join.Kind kind;
    private final Environment environment;
    private final Resolved left;
    private final Resolved right;

    Joins(Relation.Join join, Environment environment) {
        this.environment = environment;
        criterion = join.criterion();
        kind = Join.Kind.valueOf(join.kind().name());
        left = Relations.resolveInput(join.left(), environment);
        isLateral = join.right() instanceof Relation.Lateral;
        if (isLateral) {
            checkLateral();
        }
        Optional<Relation.AsOf> lookup = LookupJoins.clauseOf(join.right());
        right = lookup.isPresent()
                ? new LookupJoins(left, kind, environment).resolve(join.right(), lookup.get())
                : Relations.resolveInput(
                        join.right(), isLateral ? environment.insideSubquery(left.scope()) : environment);
    }

    private void checkLateral() {
        if (criterion instanceof Relation.Criterion.Natural) {
            throw INCOMPATIBLE_JOIN_TYPES.error("A join cannot be both NATURAL and LATERAL.");
        }
        if (criterion instanceof Relation.Criterion.Using) {
            throw Condition.UNSUPPORTED_FEATURE.sub("LATERAL_JOIN_USING").error("A LATERAL join takes ON, not USING.");
        }
        if (kind != Join.Kind.INNER && kind != Join.Kind.LEFT) {
            throw INVALID_LATERAL_JOIN_TYPE.error("A LATERAL join is INNER, CROSS or LEFT, not %s.", kind);
        }
    }

    Resolved resolve() {
        return switch (criterion) {
            case Relation.Criterion.Always always -> on(Literal.TRUE);
            case Relation.Criterion.On(Expr condition) ->
                scoped(new JoinCondition(condition, left, right, kind, environment).join(this::join));
            case Relation.Criterion.Using(List<Expr.Name> columns) -> using(columns);
            case Relation.Criterion.Natural natural -> using(sharedNames());
        };
    }

    private Resolved on(Expression condition) {
        return scoped(join(left.plan(), right.plan(), condition));
    }

    private Plan join(Plan first, Plan second, Expression condition) {
        return isLateral
                ? LateralJoins.join(first, second, kind, condition, environment)
                : new Join(first, second, kind, condition);
    }

    private Resolved scoped(Plan plan) {
        List<Scope.Entry> entries = new ArrayList<>();
        for (Scope.Entry entry : left.scope().entries()) {
            entries.add(padded(entry, kind.padsRightRows()));
        }
        if (kind.hasRightColumns()) {
            for (Scope.Entry entry : right.scope().entries()) {
                entries.add(padded(entry, kind.padsLeftRows()));
            }
        }
        return new Resolved(plan, new Scope(entries, environment));
    }

    /** Each pair of keys becomes one column at the front. The others stay within reach of a qualified name. */
    private Resolved using(List<Expr.Name> names) {
        List<Expression> equalities = new ArrayList<>();
        List<Scope.Entry> merged = new ArrayList<>();
        List<Scope.Entry> hidden = new ArrayList<>();
        List<Named<Expression>> computed = new ArrayList<>();
        // Columns are equal by their ids, and a key may also be there under another name.
        Set<Map.Entry<Scope.Entry, String>> keys = new HashSet<>();
        for (Expr.Name name : names) {
            Scope.Entry leftKey = key(name, left, "left");
            Scope.Entry rightKey = key(name, right, "right");
            equalities.add(environment.call("=", leftKey.column(), rightKey.column()));
            leftKey = padded(leftKey, kind.padsRightRows());
            rightKey = padded(rightKey, kind.padsLeftRows());
            keys.add(Map.entry(leftKey, leftKey.column().name()));
            keys.add(Map.entry(rightKey, rightKey.column().name()));
            if (kind == Join.Kind.FULL) {
                Expression either = environment.call("coalesce", leftKey.column(), rightKey.column());
                computed.add(Named.fresh(leftKey.column().name(), either));
                merged.add(Scope.Entry.of(computed.getLast().column()));
            } else {
                merged.add(kind == Join.Kind.RIGHT ? rightKey : leftKey);
            }
            if (kind.padsRightRows()) {
                hidden.add(leftKey.hide());
            }
            if (kind.hasRightColumns() && kind != Join.Kind.RIGHT) {
                hidden.add(rightKey.hide());
            }
        }
        Resolved joined = on(Logical.and(equalities));
        List<Scope.Entry> entries = Lists.concat(hidden, merged);
        for (Scope.Entry entry : joined.scope().entries()) {
            if (!keys.contains(Map.entry(entry, entry.column().name()))) {
                entries.add(entry);
            }
        }
        Plan plan = computed.isEmpty() ? joined.plan() : SelectList.extend(joined.plan(), computed);
        return new Resolved(plan, new Scope(entries, environment));
    }

    private List<Expr.Name> sharedNames() {
        List<Expr.Name> names = new ArrayList<>();
        for (Column column : left.scope().columns()) {
            if (right.scope().find(List.of(), column.name()) != null) {
                names.add(new Expr.Name(List.of(column.name()), null));
            }
        }
        return names;
    }

    private static Scope.Entry key(Expr.Name name, Resolved side, String which) {
        String column = name.parts().getFirst();
        Scope.Entry entry = side.scope().find(List.of(), column);
        if (entry == null) {
            MullionException error = UNRESOLVED_USING_COLUMN_FOR_JOIN
                    .error("The %s side of the join has no column named %s.", which, Quoting.name(column))
                    .at(name.position());
            throw Quoting.suggest(error, column, side.scope().names(false));
        }
        return entry;
    }

    private static Scope.Entry padded(Scope.Entry entry, boolean pads) {
        return pads ? entry.asNullable() : entry;
    }
}
