package dev.mullion.planner.estimate;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A guess at the rows of a plan.
 *
 * @param rows at least 1
 * @param spreads one for each of the plan's columns
 */
public record Estimate(double rows, Map<Column, Spread> spreads) {
    private static final double MAX_ROWS = 0x1p63;

    /** No column is given more values than there are rows. The map is taken over. */
    static Estimate of(double rows, Map<Column, Spread> spreads) {
        double bounded = Math.clamp(rows, 1, MAX_ROWS);
        spreads.replaceAll((column, spread) -> spread.atMost(bounded));
        return new Estimate(bounded, spreads);
    }

    public Set<Column> columns() {
        return spreads.keySet();
    }

    /** A computed value has at most as many values as the columns that it reads have together. */
    public Spread spreadOf(Expression value) {
        if (value instanceof Call call
                && call.name().equals("cast")
                && call.type().isIntegral()
                && call.arguments().getFirst().type().isIntegral()) {
            return spreadOf(call.arguments().getFirst());
        }
        if (value instanceof Column column) {
            Spread spread = spreads.get(column);
            return spread == null ? Spread.unknown(rows) : spread;
        }
        double combinations = 1;
        for (Column column : value.columns()) {
            combinations *= spreadOf(column).distinct();
        }
        return Spread.unknown(rows).atMost(combinations);
    }

    /** The rows that meet all the conditions. */
    public Estimate where(List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return this;
        }
        Selectivity selectivity = new Selectivity(this::spreadOf);
        double share = selectivity.ofAll(conditions);
        Map<Column, Spread> left = new HashMap<>(spreads);
        selectivity.narrowed().forEach(left::replace);
        return of(rows * share, left);
    }
}
