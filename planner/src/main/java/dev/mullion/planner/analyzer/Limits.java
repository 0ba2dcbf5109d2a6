package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Depth;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a query within bounds that its text alone does not show, because views and named queries multiply it. */
final class Limits {
    private static final int MAX_EXPANSIONS = 50_000;
    private static final int MAX_PARTS = 1_000_000;

    private static final int MAX_TYPE_PARTS = 1_000_000;

    final Depth depth;
    final Repeats repeats;
    /** The plans of subqueries that read no query around them. Without it, each level of nesting would search all below. */
    final Set<Plan> uncorrelated = Collections.newSetFromMap(new IdentityHashMap<>(0));

    private final AtomicInteger expansions;

    Limits() {
        this(new Depth(), new Repeats(), new AtomicInteger());
    }

    private Limits(Depth depth, Repeats repeats, AtomicInteger expansions) {
        this.repeats = repeats;
        this.depth = depth;
        this.expansions = expansions;
    }

    /** The limits of a DataFrame's step, whose nesting is counted apart from that of the steps above it. */
    Limits nested() {
        return new Limits(depth.nested(), repeats, expansions);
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
        if (expression.parts() > MAX_PARTS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "Written out in full, the expression has more than %d parts.", MAX_PARTS);
        }
    }

    /** A struct of the same column twice doubles a type at each step. */
    static void checkSize(DataType type) {
        if (partsOf(type, Depth.OF_TYPES) > MAX_TYPE_PARTS) {
            throw Condition.LIMIT_EXCEEDED.error("A type has more than %d parts.", MAX_TYPE_PARTS);
        }
    }

    private static int partsOf(DataType type, int levels) {
        if (levels < 0) {
            throw Depth.typeExceeded();
        }
        List<DataType> inner = switch (type) {
            case ArrayType array -> List.of(array.element());
            case MapType map -> List.of(map.key(), map.value());
            case StructType struct -> struct.types();
            default -> List.of();
        };
        int parts = 1;
        for (int i = 0; i < inner.size() && parts <= MAX_TYPE_PARTS; i++) {
            parts += partsOf(inner.get(i), levels - 1);
        }
        return parts;
    }

    /** As {@link #stack(int)}, for nodes that each add columns. */
    void stack(int nodes, String things) {
        Depth.checkSideBySide(nodes, things, null);
        stack(nodes);
    }

    /** Checks that so many plan nodes may be stacked here. */
    void stack(int nodes) {
        depth.enter(nodes, null);
        depth.leave(nodes);
    }
}
