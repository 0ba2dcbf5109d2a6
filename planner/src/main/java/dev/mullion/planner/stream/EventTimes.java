package dev.mullion.planner.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.time.Micros;
import dev.mullion.time.TimeException;
import dev.mullion.time.interval.CalendarInterval;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Plans {@code withWatermark} and the deduplication of streams, and finds the values that a watermark speaks of. */
public final class EventTimes {
    private static final Condition NOT_A_TIME = new Condition("EVENT_TIME_IS_NOT_ON_TIMESTAMP_TYPE", "42K09");
    private static final Condition NO_INTERVAL = new Condition("CANNOT_PARSE_INTERVAL", "22006");

    /** Spark takes a month for this long, so that a delay is never shorter than it says. */
    private static final int DAYS_PER_MONTH = 31;

    private EventTimes() {}

    /** The microseconds of a text such as {@code 10 minutes}. */
    public static long parseLength(String text) {
        long micros;
        try {
            CalendarInterval interval = CalendarInterval.parse(text);
            micros = Math.addExact(
                    interval.dayTimeMicros(),
                    Math.multiplyExact((long) interval.months(), DAYS_PER_MONTH * Micros.PER_DAY));
        } catch (TimeException | ArithmeticException invalid) {
            throw NO_INTERVAL.error("'%s' is not a length of time such as '10 minutes'.", text);
        }
        if (micros < 0) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The length of time '%s' is negative.", text);
        }
        return micros;
    }

    /** A plan that is no stream stays as it is, so that the same code can run on both. */
    public static Plan withWatermark(Plan plan, Expression time, String delay) {
        long micros = parseLength(delay);
        if (!new StreamTraits().isStream(plan)) {
            return plan;
        }
        if (time.type() != ScalarType.TIMESTAMP && time.type() != ScalarType.TIMESTAMP_NTZ) {
            throw NOT_A_TIME.error(
                    "The event time must be a TIMESTAMP, not %s.", time.type().sql());
        }
        if (!(time instanceof Column column)) {
            throw OutputModeRules.UNSUPPORTED
                    .error("The event time must be a column, not a field of one.")
                    .hint("Make it a column with withColumn.");
        }
        return new TriggerStep.EventTime(plan, column, micros, null);
    }

    /** A key that holds the event time is forgotten once the watermark has reached it, since its rows are late then. */
    public static Plan deduplicate(Plan stream, List<Expression> keys) {
        Expression time = closingAmong(stream, keys, new StreamTraits())
                .filter(any -> movesByTrigger(stream))
                .orElse(null);
        return new TriggerStep.Deduplicate(withoutLate(stream, time), keys, time, false);
    }

    /** A key is forgotten once the watermark is the delay past its first row. */
    public static Plan deduplicateWithinWatermark(Plan stream, List<Expression> keys) {
        OptionalLong delay = Plans.all(stream, TriggerStep.EventTime.class).stream()
                .mapToLong(TriggerStep.EventTime::delay)
                .max();
        Expression time =
                closingAmong(stream, stream.columns(), new StreamTraits()).orElse(null);
        if (time == null || delay.isEmpty()) {
            return new TriggerStep.Deduplicate(stream, keys, null, true);
        }
        Expression expiry = Call.of("+", time.type(), new TimeShift(delay.getAsLong()), time);
        return new TriggerStep.Deduplicate(withoutLate(stream, time), keys, expiry, true);
    }

    /** Whether the plan has a watermark of {@code withWatermark}. */
    public static boolean movesByTrigger(Plan plan) {
        return !Plans.all(plan, TriggerStep.EventTime.class).isEmpty();
    }

    static Plan withoutLate(Plan stream, @Nullable Expression time) {
        return time == null ? stream : new TriggerStep.DropLate(stream, time);
    }

    /** The watermark at which rows that agree in these values are complete, if one of them is a window or event time. */
    public static Optional<Expression> closingAmong(Plan plan, List<? extends Expression> values, StreamTraits traits) {
        Optional<Expression> end = traits.windowEndAmong(plan, values);
        if (end.isPresent()
                && traits.role(plan, end.get()).orElse(null) instanceof TimeRole.WindowEnd role
                && role.time() == TimeRole.Time.EVENT) {
            return Optional.of(WindowTime.of(end.get(), role.windows().clock()));
        }
        return values.stream()
                .filter(value -> traits.role(plan, value).orElse(null) == TimeRole.Time.EVENT)
                .map(Expression.class::cast)
                .findFirst();
    }
}
