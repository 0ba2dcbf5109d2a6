package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads the hints that partition rows or mark a side of a join. Any other hint changes nothing. */
final class Hints {
    private static final Set<String> BROADCAST = Set.of("BROADCAST", "BROADCASTJOIN", "MAPJOIN");
    private static final Condition INVALID_HINT = new Condition("INVALID_PARAMETER_VALUE.HINT", "22023");

    private Hints() {}

    static Arrangement arrangement(Relation.Hint hint, Environment environment) {
        if (name(hint).equals("LOOKUP") && hint.arguments().stream().anyMatch(Hints::asksForRetries)) {
            throw Condition.UNSUPPORTED_FEATURE.error("The hint LOOKUP does not support 'retry-predicate'.");
        }
        Relation.Spread spread = switch (name(hint)) {
            case "REPARTITION", "REBALANCE" -> Relation.Spread.HASH;
            case "REPARTITION_BY_RANGE" -> Relation.Spread.RANGE;
            case "COALESCE" -> Relation.Spread.COALESCE;
            default -> null;
        };
        if (spread != null) {
            return Partitions.arrangement(repartition(hint, spread), environment);
        }
        boolean marks = BROADCAST.contains(name(hint)) && hint.arguments().isEmpty();
        return new Arrangement(
                List.of(),
                false,
                (plan, keys) -> marks && !Arrangement.isStream(plan, environment) ? new Broadcast(plan) : plan);
    }

    /** Retries could change the answer, so they are not passed over. */
    private static boolean asksForRetries(Expr argument) {
        return argument instanceof Expr.Call option
                && option.arguments().stream()
                        .anyMatch(side -> side instanceof Expr.Literal key && "retry-predicate".equals(key.value()));
    }

    /** The tables that the hint asks to broadcast, each by the last part of its name. */
    static List<String> broadcastNames(Relation.Hint hint, Environment environment) {
        if (!BROADCAST.contains(name(hint))) {
            return List.of();
        }
        return hint.arguments().stream()
                .map(table -> environment.fold(asName(table, hint).parts().getLast()))
                .toList();
    }

    /** The query, with a hint directly above each table of its FROM clause that has one of the names. */
    static Relation markBroadcast(Relation query, Set<String> names, Environment environment) {
        UnaryOperator<Relation> mark = input -> markBroadcast(input, names, environment);
        Relation marked = new Relation.Hint(query, "BROADCAST", List.of(), query.position());
        return switch (query) {
            case Relation.Table table ->
                names.contains(environment.fold(table.name().getLast())) ? marked : query;
            case Relation.Aliased aliased -> names.contains(environment.fold(aliased.name())) ? marked : query;
            case Relation.Join join ->
                new Relation.Join(
                        mark.apply(join.left()),
                        mark.apply(join.right()),
                        join.kind(),
                        join.criterion(),
                        join.position());
            case Relation.Filter filter ->
                new Relation.Filter(mark.apply(filter.input()), filter.condition(), filter.position());
            case Relation.Select select ->
                new Relation.Select(
                        mark.apply(select.input()),
                        select.distinct(),
                        select.items(),
                        select.groupBy(),
                        select.having(),
                        select.position());
            default -> query;
        };
    }

    private static Relation.Repartition repartition(Relation.Hint hint, Relation.Spread spread) {
        List<Expr> arguments = hint.arguments();
        Integer parts = !arguments.isEmpty()
                        && arguments.getFirst() instanceof Expr.Literal literal
                        && literal.value() instanceof Integer number
                ? number
                : null;
        if (spread == Relation.Spread.COALESCE && (parts == null || arguments.size() > 1)) {
            throw INVALID_HINT
                    .error("The hint COALESCE takes one argument, a number of partitions.")
                    .at(hint.position());
        }
        List<Ordering> keys = arguments.stream()
                .skip(parts == null ? 0 : 1)
                .map(key -> new Ordering(asName(key, hint), true, true))
                .toList();
        return new Relation.Repartition(hint.input(), spread, parts, keys, hint.position());
    }

    private static Expr.Name asName(Expr argument, Relation.Hint hint) {
        if (argument instanceof Expr.Literal literal && literal.value() instanceof String name) {
            return new Expr.Name(List.of(name), argument.position());
        }
        if (argument instanceof Expr.Name name) {
            return name;
        }
        throw INVALID_HINT.error("The hint %s needs a name here.", name(hint)).at(argument.position());
    }

    private static String name(Relation.Hint hint) {
        return hint.name().toUpperCase(Locale.ROOT);
    }
}
