package dev.mullion.planner.plan;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An equality between a value of a join's left side and one of its right side.
 *
 * @param nullsMatch whether null equals null
 */
public record JoinKey(Expression left, Expression right, boolean nullsMatch) {
    /** The key that a condition is, if it is one, for sides that have these columns. */
    public static Optional<JoinKey> of(Expression condition, Set<Column> left, Set<Column> right) {
        if (condition instanceof Call call
                && (call.name().equals("=") || call.name().equals("<=>"))) {
            for (int side = 0; side < 2; side++) {
                Expression first = call.arguments().get(side);
                Expression second = call.arguments().get(1 - side);
                if (readsOnly(first, left) && readsOnly(second, right)) {
                    return Optional.of(new JoinKey(first, second, call.name().equals("<=>")));
                }
            }
        }
        return Optional.empty();
    }

    public static List<JoinKey> among(List<Expression> conditions, Set<Column> left, Set<Column> right) {
        List<JoinKey> keys = new ArrayList<>();
        for (Expression condition : conditions) {
            of(condition, left, right).ifPresent(keys::add);
        }
        return keys;
    }

    public JoinKey mirrored() {
        return new JoinKey(/* left= */ right, /* right= */ left, nullsMatch);
    }

    private static boolean readsOnly(Expression value, Set<Column> side) {
        if (value instanceof Column column) {
            return side.contains(column);
        }
        Set<Column> read = value.columns();
        return !read.isEmpty() && side.containsAll(read);
    }
}
