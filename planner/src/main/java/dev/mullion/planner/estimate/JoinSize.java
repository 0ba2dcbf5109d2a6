package dev.mullion.planner.estimate;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.JoinKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Guesses the rows of a join from those of its sides. */
public final class JoinSize {
    /** A semi or anti join is written to drop rows, so it is taken to keep no more than this share. */
    private static final double MOST_KEPT = 0.7;

    private final Estimate left;
    private final Estimate right;
    private final Join.Kind kind;
    private final List<JoinKey> keys = new ArrayList<>();
    private final List<Expression> others = new ArrayList<>();
    private final double leftKeys;
    private final double rightKeys;

    /** The number of combinations that one side's keys have, now and where they come from. */
    private record Combinations(double now, double atOrigin, boolean isKey) {
        static Combinations of(Estimate side, List<Expression> values) {
            double now = 1;
            double atOrigin = 1;
            double rowsAtOrigin = 1;
            for (Expression value : values) {
                Spread spread = side.spreadOf(value);
                now *= spread.distinct();
                atOrigin *= spread.distinctAtOrigin();
                rowsAtOrigin = Math.max(rowsAtOrigin, spread.rowsAtOrigin());
            }
            return new Combinations(
                    Math.min(now, Math.min(side.rows(), rowsAtOrigin)),
                    Math.min(atOrigin, rowsAtOrigin),
                    Spread.isKey(atOrigin, rowsAtOrigin));
        }

        /** Statistics give mostly upper bounds. Values that are matched with a table's key are taken to be among it. */
        double against(Combinations other) {
            return other.isKey ? Math.min(now, other.atOrigin) : now;
        }
    }

    public JoinSize(Estimate left, Estimate right, Join.Kind kind, List<Expression> conditions) {
        this.left = left;
        this.right = right;
        this.kind = kind;
        for (Expression condition : conditions) {
            JoinKey.of(condition, left.columns(), right.columns())
                    .ifPresentOrElse(keys::add, () -> others.add(condition));
        }
        Combinations ofLeft =
                Combinations.of(left, keys.stream().map(JoinKey::left).toList());
        Combinations ofRight =
                Combinations.of(right, keys.stream().map(JoinKey::right).toList());
        leftKeys = ofLeft.against(ofRight);
        rightKeys = ofRight.against(ofLeft);
    }

    /** The pairs of rows that have equal keys, which are all pairs if there are no keys. */
    public double candidates() {
        return left.rows() * right.rows() / Math.max(leftKeys, rightKeys);
    }

    public double rows() {
        double pairs = candidates() * new Selectivity(this::spreadOf).ofAll(others);
        double matched = Math.min(MOST_KEPT, rightKeys / leftKeys);
        return switch (kind) {
            case INNER -> pairs;
            case LEFT -> Math.max(pairs, left.rows());
            case RIGHT -> Math.max(pairs, right.rows());
            case FULL -> Math.max(pairs, Math.max(left.rows(), right.rows()));
            case SEMI -> left.rows() * matched;
            case ANTI -> left.rows() * Math.min(MOST_KEPT, 1 - matched);
        };
    }

    public Estimate estimate() {
        Map<Column, Spread> spreads = new HashMap<>(left.spreads());
        if (kind.hasRightColumns()) {
            spreads.putAll(right.spreads());
        }
        if (kind == Join.Kind.INNER || kind == Join.Kind.SEMI) {
            for (JoinKey key : keys) {
                double shared = Math.min(
                        left.spreadOf(key.left()).distinct(),
                        right.spreadOf(key.right()).distinct());
                for (Expression value : List.of(key.left(), key.right())) {
                    if (value instanceof Column column) {
                        spreads.computeIfPresent(column, (same, spread) -> spread.atMost(shared));
                    }
                }
            }
        }
        return Estimate.of(rows(), spreads);
    }

    private Spread spreadOf(Expression value) {
        return (right.columns().containsAll(value.columns()) ? right : left).spreadOf(value);
    }
}
