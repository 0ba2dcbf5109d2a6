package dev.mullion.planner.stream;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.SortKey;
import java.util.List;
import java.util.Optional;

/** What tells an OVER or an ORDER BY on a stream that no row can still come before the ones it holds. */
public final class OverTime {
    private OverTime() {}

    /** The end of the window that each partition lies in, if a key says so. */
    public static Optional<Expression> windowEnd(Over over, StreamTraits traits) {
        return traits.windowEndAmong(over.input(), over.partitionBy())
                .or(() -> over.partitionBy().stream()
                        .filter(key -> traits.role(over.input(), key).orElse(null) instanceof TimeRole.WindowEnd)
                        .findFirst());
    }

    /** The kind of time that the order of the input's rows starts with, if it is one and it rises. */
    public static Optional<TimeRole.Time> risingTime(Plan input, List<SortKey> order, StreamTraits traits) {
        return !order.isEmpty()
                        && !order.getFirst().order().descending()
                        && traits.role(input, order.getFirst().value()).orElse(null) instanceof TimeRole.Time time
                ? Optional.of(time)
                : Optional.empty();
    }
}
