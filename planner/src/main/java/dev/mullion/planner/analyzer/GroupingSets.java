package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.GROUPING_COLUMN_MISMATCH;
import static dev.mullion.planner.analyzer.AnalysisConditions.GROUPING_ID_COLUMN_MISMATCH;
import static dev.mullion.planner.analyzer.AnalysisConditions.GROUPING_SIZE_LIMIT_EXCEEDED;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Repeat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The grouping sets of a {@link Block}. Each row is repeated with the number of each set, and one aggregate groups by
 * that number and by all keys. A key that some set lacks is <i>optional</i>: it is null in that set's copies.
 */
final class GroupingSets {
    private final Environment environment;
    private final int count;
    private final Column number = Column.fresh("grouping_set", ScalarType.INT, false);

    /** For each key, in the order of their first mention, the numbers of the sets that have it. */
    private final Map<Expression, BitSet> setsOfKeys = new LinkedHashMap<>();

    private final Map<Expression, Column> optionalKeys = new HashMap<>();

    /** Each of {@code sets} holds indexes into {@code written}. */
    GroupingSets(List<Expression> written, List<BitSet> sets, Environment environment) {
        this.environment = environment;
        count = sets.size();
        List<BitSet> byIndex = new ArrayList<>();
        written.forEach(key -> byIndex.add(setsOfKeys.computeIfAbsent(key, first -> new BitSet())));
        if (setsOfKeys.size() > Long.SIZE) {
            throw GROUPING_SIZE_LIMIT_EXCEEDED.error("Grouping sets can have at most %d different keys.", Long.SIZE);
        }
        for (int set = 0; set < count; set++) {
            for (int index : sets.get(set).stream().toArray()) {
                byIndex.get(index).set(set);
            }
        }
        setsOfKeys.forEach((key, having) -> {
            if (having.cardinality() < count) {
                String name = key instanceof Column column ? column.name() : "key";
                optionalKeys.put(key, Column.fresh(name, key.type(), true));
            }
        });
    }

    Column number() {
        return number;
    }

    Plan repeat(Plan rows) {
        return new Repeat(rows, count, number);
    }

    /** For each optional key, the column that holds it in the groups. */
    Map<Expression, Column> optionalKeys() {
        return optionalKeys;
    }

    boolean readsOptionalKey(Expression value) {
        return optionalKeys.containsKey(value) || value.children().stream().anyMatch(this::readsOptionalKey);
    }

    /** What a repeated row is grouped by for this key. */
    Expression inCopy(Expression key) {
        return optionalKeys.containsKey(key) ? choose(key, key, new Literal(null, key.type())) : key;
    }

    /** {@code grouping(key)}: 1 where the group's set lacks the key, and otherwise 0. */
    Expression grouping(Invocation call) {
        if (call.count() != 1) {
            throw call.wrongCount();
        }
        if (!setsOfKeys.containsKey(call.argument(0))) {
            throw GROUPING_COLUMN_MISMATCH.error("The argument of grouping must be a key of GROUP BY.");
        }
        return environment.cast(choose(call.argument(0), Literal.of(0), Literal.of(1)), ScalarType.TINYINT);
    }

    /** {@code grouping_id()}: the {@link #grouping} of each key as a bit, the last key's lowest. */
    Expression groupingId(List<Expression> arguments) {
        List<Expression> keys = List.copyOf(setsOfKeys.keySet());
        if (!arguments.isEmpty() && !arguments.equals(keys)) {
            throw GROUPING_ID_COLUMN_MISMATCH.error(
                    "grouping_id takes either no arguments or all keys of GROUP BY in their order.");
        }
        Expression id = Literal.of(0L);
        for (int bit = 0; bit < keys.size(); bit++) {
            id = environment.call("|", id, choose(keys.reversed().get(bit), Literal.of(0L), Literal.of(1L << bit)));
        }
        return id;
    }

    private Expression choose(Expression key, Expression whereGrouped, Expression elsewhere) {
        BitSet having = setsOfKeys.getOrDefault(key, new BitSet());
        if (having.isEmpty() || having.cardinality() == count) {
            return having.isEmpty() ? elsewhere : whereGrouped;
        }
        List<Expression> operands = new ArrayList<>(List.of(number));
        having.stream().forEach(set -> operands.add(Literal.of(set)));
        return new Case(List.of(environment.call("in", operands.toArray(Expression[]::new)), whereGrouped, elsewhere));
    }
}
