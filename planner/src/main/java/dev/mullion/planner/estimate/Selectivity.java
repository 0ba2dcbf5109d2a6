package dev.mullion.planner.estimate;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.general.condition.InSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Guesses the share of rows that conditions keep, taking values as evenly spread and columns as independent. */
final class Selectivity {
    /** The share for a test that picks certain values, such as an equality or a pattern, where nothing better is known. */
    private static final double PICKED = 0.1;

    /** The same for a comparison by order. */
    private static final double BOUNDED = 1.0 / 3;

    /** Statistics may come from a sample, so no range is believed to be empty. */
    private static final double LEAST_IN_RANGE = 0.001;

    private final Function<Expression, Spread> before;
    private final Map<Column, Spread> narrowed = new HashMap<>();

    Selectivity(Function<Expression, Spread> before) {
        this.before = before;
    }

    /** Each condition is judged on the values that those before it have left. */
    double ofAll(List<Expression> conditions) {
        double share = 1;
        for (Expression condition : conditions) {
            share *= of(condition);
        }
        return share;
    }

    /** The columns of which the conditions so far have left fewer values. */
    Map<Column, Spread> narrowed() {
        return narrowed;
    }

    private double of(Expression condition) {
        if (condition instanceof Logical logical) {
            return logical.isAnd() ? ofAll(logical.children()) : ofAny(logical);
        }
        if (!(condition instanceof Call call)) {
            return BOUNDED;
        }
        return switch (call.name()) {
            case "not" -> Math.max(PICKED, 1 - apart(call.arguments().getFirst()));
            case "isnotnull" -> 1 - PICKED;
            case "=", "<=>", "<", "<=", ">", ">=" -> ofComparison(call);
            default ->
                call.kernel() instanceof InSet set
                        ? ofValues(call.arguments().getFirst(), set.constants().size())
                        : PICKED;
        };
    }

    private double ofAny(Logical alternatives) {
        double missed = 1;
        for (Expression alternative : alternatives.children()) {
            missed *= 1 - apart(alternative);
        }
        Set<Column> read = alternatives.columns();
        if (read.size() == 1) {
            Column column = read.iterator().next();
            narrowed.put(
                    column, spreadOf(column).atMost(Math.ceil(spreadOf(column).distinct() * (1 - missed))));
        }
        return 1 - missed;
    }

    /** The share for a condition that the rows need not meet. */
    private double apart(Expression condition) {
        return new Selectivity(this::spreadOf).of(condition);
    }

    private double ofComparison(Call call) {
        boolean isEquality = call.name().equals("=") || call.name().equals("<=>");
        for (int side = 0; side < 2; side++) {
            if (call.arguments().get(1 - side) instanceof Literal literal) {
                Expression value = call.arguments().get(side);
                return isEquality
                        ? ofValues(value, 1)
                        : ofBound(value, literal, call.name().startsWith("<") == (side == 0));
            }
        }
        return isEquality ? PICKED : BOUNDED;
    }

    private double ofValues(Expression value, int count) {
        Spread spread = spreadOf(value);
        if (value instanceof Column column) {
            narrowed.put(column, spread.atMost(count));
        }
        double each = spread.isMeasured()
                ? 1 / spread.distinct()
                : Math.max(PICKED / Math.sqrt(count), 1 / spread.distinct());
        return Math.min(1, count * each);
    }

    private double ofBound(Expression value, Literal bound, boolean isUpper) {
        Spread spread = spreadOf(value);
        if (!(value instanceof Column column && bound.value() instanceof Number number)) {
            return BOUNDED;
        }
        double min = isUpper ? spread.min() : Math.max(spread.min(), number.doubleValue());
        double max = isUpper ? Math.min(spread.max(), number.doubleValue()) : spread.max();
        double step = Spread.isDiscrete(column.type()) ? 1 : 0;
        double share = (max - min + step) / (spread.max() - spread.min() + step);
        if (!Double.isFinite(share)) {
            return BOUNDED;
        }
        share = Math.clamp(share, LEAST_IN_RANGE, 1);
        narrowed.put(column, spread.between(Math.min(min, max), max).atMost(spread.distinct() * share));
        return share;
    }

    private Spread spreadOf(Expression value) {
        Spread spread = value instanceof Column column ? narrowed.get(column) : null;
        return spread == null ? before.apply(value) : spread;
    }
}
