package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The BIGINT values from {@code start} up to, or down to, but without {@code end}. The step is not zero.
 *
 * @param parts the number of partitions that the query asks for, or {@link #BY_SIZE}
 */
public record Range(Column column, long start, long end, long step, int parts) implements Plan {
    public static final int BY_SIZE = 0;

    /** The number of values, or the largest long if they are more. */
    public long count() {
        BigInteger[] steps = BigInteger.valueOf(end)
                .subtract(BigInteger.valueOf(start))
                .divideAndRemainder(BigInteger.valueOf(step));
        BigInteger count = steps[1].signum() == Long.signum(step) ? steps[0].add(BigInteger.ONE) : steps[0];
        return count.max(BigInteger.ZERO)
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    @Override
    public List<Column> columns() {
        return List.of(column);
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
