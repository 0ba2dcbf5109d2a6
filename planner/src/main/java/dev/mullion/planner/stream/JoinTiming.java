package dev.mullion.planner.stream;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.Join;
import java.util.List;
import java.util.Optional;

/** What in the condition of a join of two streams tells when a row can meet no more partners. */
public sealed interface JoinTiming {
    /**
     * The right time less the left one lies from {@code lower} to {@code upper} microseconds.
     *
     * @param time the kind of both times
     */
    record Interval(Column left, Column right, TimeRole.Time time, long lower, long upper) implements JoinTiming {}

    /**
     * Partners have the same window.
     *
     * @param leftEnd the end of a left row's window
     */
    record SameWindow(Expression leftEnd, Expression rightEnd, TimeRole.WindowEnd left, TimeRole.WindowEnd right)
            implements JoinTiming {}

    /** Empty if rows can meet at any time. */
    static Optional<JoinTiming> of(Join join, StreamTraits traits) {
        if (!traits.isStream(join.left()) || !traits.isStream(join.right())) {
            return Optional.empty();
        }
        List<Call> comparisons = Logical.conjuncts(join.condition()).stream()
                .filter(conjunct ->
                        conjunct instanceof Call call && call.arguments().size() == 2)
                .map(Call.class::cast)
                .toList();
        for (Call comparison : comparisons) {
            for (List<Expression> sides :
                    List.of(comparison.arguments(), comparison.arguments().reversed())) {
                if (comparison.name().equals("=") || comparison.name().equals("<=>")) {
                    Optional<JoinTiming> window = sameWindow(join, sides.getFirst(), sides.getLast(), traits);
                    if (window.isPresent()) {
                        return window;
                    }
                }
            }
        }
        return TimeBounds.find(join, comparisons, traits).map(JoinTiming.class::cast);
    }

    private static Optional<JoinTiming> sameWindow(Join join, Expression left, Expression right, StreamTraits traits) {
        TimeRole ofLeft = traits.role(join.left(), left).orElse(null);
        TimeRole ofRight = traits.role(join.right(), right).orElse(null);
        if (ofLeft instanceof TimeRole.Window && ofRight instanceof TimeRole.Window) {
            return sameWindow(join, Structs.field(left, 1), Structs.field(right, 1), traits);
        }
        return ofLeft instanceof TimeRole.WindowEnd first
                        && ofRight instanceof TimeRole.WindowEnd second
                        && first.time() == second.time()
                        && first.windows().clock().equals(second.windows().clock())
                ? Optional.of(new SameWindow(left, right, first, second))
                : Optional.empty();
    }
}
