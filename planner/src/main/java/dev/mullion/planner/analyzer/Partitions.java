package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.window.FrameAggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Relation;
import java.util.List;

/** Chooses how a repartitioning finds each row's part. */
record Partitions(Relation.Repartition written, Environment environment) {
    private static final int MAX_PARTS = 10_000;
    private static final Condition INVALID_PARTITION_COUNT =
            new Condition("INVALID_PARAMETER_VALUE.PARTITION_COUNT", "22023");

    static Arrangement arrangement(Relation.Repartition written, Environment environment) {
        Integer parts = written.parts();
        if (parts != null) {
            // To coalesce makes no new partition, so any large number will do.
            checkCount(written.spread() == Relation.Spread.COALESCE ? Math.min(parts, 1) : parts);
        }
        return new Arrangement(
                written.keys(), written.spread() == Relation.Spread.RANGE, new Partitions(written, environment)::plan);
    }

    static int checkCount(long parts) {
        if (parts < 1) {
            throw INVALID_PARTITION_COUNT.error("The number of partitions must be at least 1, not %d.", parts);
        }
        if (parts > MAX_PARTS) {
            throw Condition.LIMIT_EXCEEDED.error("There can be at most %d partitions, not %d.", MAX_PARTS, parts);
        }
        return (int) parts;
    }

    private Plan plan(Plan input, List<SortKey> keys) {
        Integer parts = written.parts();
        // The steps of a stream spread its rows as they need to.
        if (Arrangement.isStream(input, environment) || (parts == null && keys.isEmpty())) {
            return input;
        }
        boolean isRange = written.spread() == Relation.Spread.RANGE;
        List<Expression> values = keys.stream().map(SortKey::value).toList();
        values.forEach(value -> VariantKeys.checkPartition(value.type()));
        if (parts == null) {
            return new Repartition(
                    input,
                    isRange ? new Repartition.ByRange(keys.getFirst()) : new Repartition.ByKey(hashable(values)));
        }
        if (keys.isEmpty()) {
            return new Repartition(
                    input,
                    written.spread() == Relation.Spread.COALESCE
                            ? new Repartition.Coalesced(parts)
                            : new Repartition.InTurn(parts));
        }
        if (isRange) {
            return byRank(input, keys, parts);
        }
        // Spark's own formula, so that a key lands in the partition of the same number.
        Expression number = written.spread() == Relation.Spread.NUMBER
                ? environment.call("coalesce", environment.cast(values.getFirst(), ScalarType.INT), Literal.of(0))
                : environment.call("hash", hashable(values).toArray(Expression[]::new));
        return new Repartition(
                input, new Repartition.ByNumber(parts, environment.call("pmod", number, Literal.of(parts))));
    }

    /** Equal maps may list their entries in different orders, so a value that holds one does not choose the part. */
    private static List<Expression> hashable(List<Expression> keys) {
        return keys.stream()
                .map(key -> key.type().holdsMap() ? Literal.of(0) : key)
                .toList();
    }

    /** Cuts the rows into ranges of equal size. Equal keys have one rank, and so stay together. */
    private Plan byRank(Plan input, List<SortKey> keys, int parts) {
        WindowCall rank = BuiltInCalls.ranking("rank", environment);
        WindowCall count =
                FrameAggregate.over(BuiltInCalls.aggregate("count", Literal.of(1), environment), Frame.WHOLE_PARTITION);
        Column place = Column.fresh("rank", rank.type(), false);
        Column total = Column.fresh("rows", count.type(), false);
        Plan ranked = new Over(input, List.of(), keys, List.of(new Named<>(place, rank), new Named<>(total, count)));
        Expression scaled = environment.call(
                "*", environment.call("-", place, Literal.of(1L)), environment.call("least", total, Literal.of((long)
                        parts)));
        Expression part = environment.cast(environment.call("div", scaled, total), ScalarType.INT);
        return new Repartition(ranked, new Repartition.ByNumber(parts, part));
    }
}
