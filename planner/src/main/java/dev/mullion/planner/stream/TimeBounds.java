package dev.mullion.planner.stream;

import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.plan.Join;
import dev.mullion.time.Micros;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, among the comparisons of a join, those that keep a time of each side close to the other. */
final class TimeBounds {
    /** Longer distances bound nothing in practice, and sums of shorter ones cannot overflow. */
    private static final long MAX_DISTANCE = Long.MAX_VALUE / 16;

    /** A value that lies from {@code least} to {@code most} microseconds after a column. */
    private record Moved(Column column, long least, long most) {}

    private TimeBounds() {}

    static Optional<JoinTiming.Interval> find(Join join, List<Call> comparisons, StreamTraits traits) {
        Map<List<Column>, JoinTiming.Interval> found = new LinkedHashMap<>();
        for (Call comparison : comparisons) {
            for (boolean mirrored : new boolean[] {false, true}) {
                Moved left = moved(comparison.arguments().get(mirrored ? 1 : 0));
                Moved right = moved(comparison.arguments().get(mirrored ? 0 : 1));
                if (left != null
                        && right != null
                        && traits.role(join.left(), left.column).orElse(null) instanceof TimeRole.Time time
                        && traits.role(join.right(), right.column).orElse(null) == time) {
                    found.merge(
                            List.of(left.column, right.column),
                            bounds(comparison.name(), mirrored, left, right, time),
                            TimeBounds::both);
                }
            }
        }
        return found.values().stream()
                .filter(interval -> interval.lower() > Long.MIN_VALUE && interval.upper() < Long.MAX_VALUE)
                .findFirst();
    }

    private static JoinTiming.Interval bounds(
            String operator, boolean mirrored, Moved left, Moved right, TimeRole.Time time) {
        boolean equal = operator.equals("=");
        boolean less = operator.equals("<") || operator.equals("<=");
        boolean greater = operator.equals(">") || operator.equals(">=");
        long margin = operator.equals("<") || operator.equals(">") ? 1 : 0;
        return new JoinTiming.Interval(
                left.column,
                right.column,
                time,
                equal || (mirrored ? greater : less) ? left.least - right.most + margin : Long.MIN_VALUE,
                equal || (mirrored ? less : greater) ? left.most - right.least - margin : Long.MAX_VALUE);
    }

    private static JoinTiming.Interval both(JoinTiming.Interval a, JoinTiming.Interval b) {
        return new JoinTiming.Interval(
                a.left(), a.right(), a.time(), Math.max(a.lower(), b.lower()), Math.min(a.upper(), b.upper()));
    }

    /** Null unless the value is a column plus and minus constant day-time intervals. */
    private static @Nullable Moved moved(Expression value) {
        if (value instanceof Column column) {
            return new Moved(column, 0, 0);
        }
        if (!(value instanceof Call call
                && (call.name().equals("+") || call.name().equals("-"))
                && (call.type() == ScalarType.TIMESTAMP || call.type() == ScalarType.TIMESTAMP_NTZ))) {
            return null;
        }
        Moved inner = moved(call.arguments().getFirst());
        Expression length = length(call);
        if (inner == null
                || length == null
                || !(Evaluator.fold(length, new UnparsedValues()).value() instanceof Long micros)) {
            return null;
        }
        // Days are added on the wall clock, and a zone's offset has changed by up to a day.
        long doubt = call.arguments().size() == 2 && call.type() == ScalarType.TIMESTAMP ? Micros.PER_DAY : 0;
        long least = inner.least + Math.clamp(micros, -2 * MAX_DISTANCE, 2 * MAX_DISTANCE) - doubt;
        long most = inner.most + Math.clamp(micros, -2 * MAX_DISTANCE, 2 * MAX_DISTANCE) + doubt;
        return least <= -MAX_DISTANCE || most >= MAX_DISTANCE ? null : new Moved(inner.column, least, most);
    }

    /** A constant for the microseconds that the call adds. A call with one argument has them in its kernel. */
    private static @Nullable Expression length(Call call) {
        if (call.arguments().size() == 1) {
            return call.withChildren(List.of(new Literal(0L, call.type())));
        }
        Expression interval = call.arguments().getLast();
        return interval.type() instanceof DayTimeType && interval.columns().isEmpty() ? interval : null;
    }
}
