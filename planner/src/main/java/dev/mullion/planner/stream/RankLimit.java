package dev.mullion.planner.stream;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.window.Rank;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Over;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A filter that keeps the leading rows of each partition: those whose row_number, rank or dense_rank is from
 * {@code first} to {@code last}, which are both at least 1.
 *
 * @param others the filter's other conditions
 */
public record RankLimit(Over over, Rank rank, long first, long last, List<Expression> others) {
    /** Empty unless the filter puts an upper bound on the only call of the OVER below it. */
    public static Optional<RankLimit> of(Filter filter) {
        if (!(filter.input() instanceof Over over
                && over.calls().size() == 1
                && over.calls().getFirst().value().function() instanceof Rank rank
                && rank.isWholeNumber())) {
            return Optional.empty();
        }
        Span span = Span.ALL;
        List<Expression> others = new ArrayList<>();
        for (Expression condition : Logical.conjuncts(filter.condition())) {
            Span allowed = Span.of(condition, over.calls().getFirst().column());
            if (allowed == null) {
                others.add(condition);
            } else {
                span = new Span(Math.max(span.first, allowed.first), Math.min(span.last, allowed.last));
            }
        }
        if (span.last == Span.ALL.last) {
            return Optional.empty();
        }
        return Optional.of(
                span.first > span.last
                        ? new RankLimit(over, rank, 2, 1, others)
                        : new RankLimit(over, rank, span.first, span.last, others));
    }

    public Column number() {
        return over.calls().getFirst().column();
    }

    /** Whether it keeps one row of each partition, chosen by its time alone. */
    public boolean deduplicates(StreamTraits traits) {
        return rank == Rank.ROW_NUMBER
                && first == 1
                && last == 1
                && over.orderBy().size() == 1
                && traits.role(over.input(), over.orderBy().getFirst().value()).orElse(null) instanceof TimeRole.Time;
    }

    /** Whether it deduplicates to the latest row. Of rows with the same time, that is the last to arrive. */
    public boolean keepsLatest(StreamTraits traits) {
        return deduplicates(traits) && over.orderBy().getFirst().order().descending();
    }

    /** Whether, on a stream, a later row can push one out of the result. */
    public boolean updates(StreamTraits traits) {
        return OverTime.windowEnd(over, traits).isEmpty() && (!deduplicates(traits) || keepsLatest(traits));
    }

    private record Span(long first, long last) {
        static final Span ALL = new Span(1, Long.MAX_VALUE);

        /** The numbers that a comparison with a constant allows, or null for any other condition. */
        static @Nullable Span of(Expression condition, Column number) {
            if (!(condition instanceof Call call) || call.arguments().size() != 2) {
                return null;
            }
            boolean mirrored = call.arguments().getFirst() instanceof Literal;
            if (!isNumber(call.arguments().get(mirrored ? 1 : 0), number)
                    || !(call.arguments().get(mirrored ? 0 : 1) instanceof Literal literal)
                    || !(literal.value() instanceof Number constant)) {
                return null;
            }
            long value = Math.clamp(constant.longValue(), 0, Integer.MAX_VALUE + 1L);
            return switch (call.name()) {
                case "=", "<=>" -> new Span(value, value);
                case "<=" -> mirrored ? new Span(value, ALL.last) : new Span(1, value);
                case ">=" -> mirrored ? new Span(1, value) : new Span(value, ALL.last);
                case "<" -> mirrored ? new Span(value + 1, ALL.last) : new Span(1, value - 1);
                case ">" -> mirrored ? new Span(1, value - 1) : new Span(value + 1, ALL.last);
                default -> null;
            };
        }

        private static boolean isNumber(Expression value, Column number) {
            return value.equals(number)
                    || (value instanceof Call call
                            && call.name().equals("cast")
                            && call.type() == ScalarType.BIGINT
                            && call.arguments().equals(List.of(number)));
        }
    }
}
