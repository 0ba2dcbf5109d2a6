package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_USAGE_OF_STAR_OR_REGEX;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.Field;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.datetime.TimeRounding;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause of a {@link Block}. */
record ExpressionBinder(Block block, Clause clause, Lookup lookup) {
    /** Functions that SQL also calls without brackets. A column of the same name comes first. */
    private static final Set<String> BARE_FUNCTIONS =
            Set.of("current_date", "current_timestamp", "localtimestamp", "current_user", "user", "session_user");

    /** Each level copies the name of those below it. */
    private static final int MAX_NAMED_DEPTH = 1000;

    private static final int MAX_REBOUND_PARTS = 1000;

    /** The names that a clause sees, in its order of preference. */
    interface Lookup {
        @Nullable
        Reference find(Expr.Name name, Clause where);
    }

    /** This binder, for a part of the expression that has rules of its own. */
    ExpressionBinder in(Clause inner) {
        return new ExpressionBinder(block, inner, lookup);
    }

    Environment environment() {
        return block.environment;
    }

    /** A loop that uses its last value twice builds a small graph that is a huge tree, so a large part is bound once. */
    Bound bind(Expr expr) {
        Map.Entry<ExpressionBinder, Bound> known = block.largeParts.get(expr);
        if (known != null && known.getKey().equals(this)) {
            return known.getValue();
        }
        Bound bound = bindWithinLimits(expr);
        if (bound.value().parts() > MAX_REBOUND_PARTS) {
            block.largeParts.put(expr, Map.entry(this, bound));
        }
        return bound;
    }

    private Bound bindWithinLimits(Expr expr) {
        Depth depth = environment().limits().depth;
        depth.enter(1, expr.position());
        try {
            Bound bound = bindKind(expr);
            Limits.checkSize(bound.value());
            if (!(bound.value() instanceof Column)) {
                Limits.checkSize(bound.type());
            }
            return bound.value().depth() > MAX_NAMED_DEPTH ? new Bound(bound.value(), "(...)") : bound;
        } catch (MullionException error) {
            throw error.at(expr.position());
        } finally {
            depth.leave(1);
        }
    }

    List<Bound> bindAll(List<Expr> exprs) {
        List<Bound> bound = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            bound.add(bind(expr));
        }
        return bound;
    }

    /** Binds a key of ORDER BY. */
    static SortKey sortKey(Expression value, Ordering ordering) {
        if (!value.type().isOrderable()) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("INVALID_ORDERING_TYPE")
                    .error("Values of type %s have no order.", value.type().sql())
                    .at(ordering.key().position());
        }
        return new SortKey(value, new SortOrder(!ordering.ascending(), ordering.nullsFirst()));
    }

    private Bound bindKind(Expr expr) {
        return switch (expr) {
            case Expr.Name name -> name(name);
            case Expr.Literal literal -> Literals.bind(new Literal(literal.value(), literal.type()), environment());
            case Expr.DatetimeLiteral literal -> Literals.bind(literal, environment());
            case Expr.Call call ->
                Subqueries.negated(call) instanceof Expr.InQuery in
                        ? inQuery(in, true)
                        : new CallBinder(this).bind(call);
            case Expr.Over over -> new OverBinder(this).bind(over);
            case Expr.Cast cast -> cast(cast);
            case Expr.Case cases -> cases(cases);
            case Expr.Extract extract -> NestedValues.extract(bind(extract.base()), bind(extract.key()), environment());
            case Expr.Row row -> NestedValues.row(row.values(), this);
            case Expr.Alias alias -> {
                Bound value = bind(alias.value());
                yield new Bound(value.value(), () -> value.name() + " AS " + alias.name());
            }
            case Expr.ScalarQuery query -> subqueries().scalar(query.query());
            case Expr.Exists exists -> subqueries().exists(exists.query());
            case Expr.InQuery in -> inQuery(in, false);
            case Expr.Lambda lambda -> throw LambdaBinder.misplaced();
            case Expr.LikeList like -> LikeLists.bind(like, this);
            case Expr.MultiAlias alias -> throw Generators.severalNames();
            case Expr.NamedArgument argument -> throw NamedArguments.refused(argument);
            case Expr.Star star ->
                throw INVALID_USAGE_OF_STAR_OR_REGEX.error(
                        "A star stands only by itself, in a select list or among a function's arguments.");
        };
    }

    private Bound name(Expr.Name name) {
        List<String> parts = name.parts();
        Reference reference = lookup.find(name, clause);
        if (reference == null) {
            reference = block.findOutside(name, clause);
        }
        if (reference == null && environment().same(parts.getFirst(), Table.FILE_METADATA.name())) {
            reference = new Reference(fileColumn(Table.FILE_METADATA), 1, Table.FILE_METADATA.name());
        }
        if (reference == null) {
            String function = parts.getFirst().toLowerCase(Locale.ROOT);
            if (parts.size() == 1 && BARE_FUNCTIONS.contains(function)) {
                return bind(new Expr.Call(
                        function.endsWith("user") ? "current_user" : function, List.of(), name.position()));
            }
            throw block.unresolved(name);
        }
        if (clause.seesGroups() && reference.value() instanceof Column column && name.position() != null) {
            block.mentions.putIfAbsent(column, name.position());
        }
        Bound value = new Bound(reference.value(), reference.shown());
        for (String field : parts.subList(reference.parts(), parts.size())) {
            value = NestedValues.extract(value, new Bound(Literal.of(field), field), environment());
        }
        return value;
    }

    private Bound cast(Expr.Cast cast) {
        Bound value = bind(cast.value());
        BindContext context = environment().context();
        Expression converted = cast.isTry()
                ? Casts.orNull(value.value(), cast.type(), context)
                : Casts.explicit(value.value(), cast.type(), context);
        return new Bound(TimeRounding.toPrecision(converted, cast.precision()), () -> GeneratedNames.cast(cast, value));
    }

    private Bound cases(Expr.Case cases) {
        Bound operand = cases.operand() == null ? null : bind(cases.operand());
        List<Bound> parts = new ArrayList<>();
        for (Expr.Branch branch : cases.branches()) {
            Bound when = bind(branch.when());
            parts.add(operand == null ? when : new CallBinder(this).scalar("=", List.of(operand, when)));
            parts.add(bind(branch.result()));
        }
        if (cases.otherwise() != null) {
            parts.add(bind(cases.otherwise()));
        }
        return new Bound(new CallBinder(this).scalar("when", parts).value(), () -> GeneratedNames.cases(parts));
    }

    /** In a select list Spark gives false where standard SQL has null, for IN and for NOT IN alike. */
    private Bound inQuery(Expr.InQuery in, boolean negated) {
        Bound test = subqueries().in(bind(in.value()), in);
        if (negated) {
            test = new CallBinder(this).scalar("not", List.of(test));
        }
        return clause == Clause.SELECT
                ? new Bound(new Coalesce(List.of(test.value(), Literal.FALSE)), test.naming())
                : test;
    }

    private Subqueries subqueries() {
        LambdaBinder.checkSubquery(this);
        clause.checkSubquery();
        return clause.seesGroups() ? block.groupSubqueries : block.rowSubqueries;
    }

    Column fileColumn(Field field) {
        clause.checkFileColumn(field.name());
        return block.fileColumns.of(field);
    }
}
