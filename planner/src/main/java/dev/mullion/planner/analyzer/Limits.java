package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.syntax.Depth;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a query within bounds that its text alone does not show, because views and named queries multiply it. */
final class Limits {
    private static final int MAX_EXPANSIONS = 50_000;
    private static final int MAX_PARTS = 1_000_000;

    final Depth depth = new Depth();
    private final AtomicInteger expansions;

    Limits() {
        this(new AtomicInteger());
    }

    private Limits(AtomicInteger expansions) {
        this.expansions = expansions;
    }

    /** The limits of a DataFrame's step, whose nesting is counted apart from that of the steps above it. */
    Limits nested() {
        return new Limits(expansions);
    }

    /** Counts one use of a view, a named query or a subquery. */
    void expand() {
        if (expansions.incrementAndGet() > MAX_EXPANSIONS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "Written out in full, the query uses views and subqueries more than %d times.", MAX_EXPANSIONS);
        }
    }

    /** Forms such as {@code CASE x WHEN} repeat an operand, so nesting them doubles an expression at each level. */
    static void checkSize(Expression expression) {
        if (budgetAfter(expression, MAX_PARTS) < 0) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "Written out in full, the expression has more than %d parts.", MAX_PARTS);
        }
    }

    private static int budgetAfter(Expression expression, int budget) {
        int left = budget - 1;
        for (Expression child : expression.children()) {
            if (left >= 0) {
                left = budgetAfter(child, left);
            }
        }
        return left;
    }

    /** Checks that so many plan nodes may be stacked here. */
    void stack(int nodes) {
        depth.enter(nodes, null);
        depth.leave(nodes);
    }
}
