package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Flink's kinds of window, and how their arguments are read, in FROM and in GROUP BY alike. */
enum WindowKind {
    TUMBLE,
    HOP,
    CUMULATE,
    SESSION;

    static Optional<WindowKind> named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The parameters that follow the time. */
    List<String> lengths() {
        return switch (this) {
            case TUMBLE -> List.of("SIZE");
            case HOP -> List.of("SLIDE", "SIZE");
            case CUMULATE -> List.of("STEP", "SIZE");
            case SESSION -> List.of("GAP");
        };
    }

    Expression time(Expr written, ExpressionBinder binder) {
        Expression time = binder.bind(written).value();
        if (time.type() != ScalarType.TIMESTAMP && time.type() != ScalarType.TIMESTAMP_NTZ) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("UNEXPECTED_INPUT_TYPE")
                    .error(
                            "The time of %s must be a timestamp, not %s.",
                            this, time.type().sql())
                    .at(written.position());
        }
        return time;
    }

    /** The windows for one argument to each of {@link #lengths}. */
    TimeWindows.Shape shape(Expression time, List<Expr> written, @Nullable Expr offset, ExpressionBinder binder) {
        List<Long> lengths = new ArrayList<>();
        for (String parameter : lengths()) {
            Expr length = written.get(lengths.size());
            lengths.add(micros(parameter, length, binder));
            if (lengths.getLast() <= 0) {
                throw outOfRange(parameter, "more than zero", length);
            }
        }
        long period = lengths.getFirst();
        long size = lengths.getLast();
        if (this == CUMULATE && size % period != 0) {
            throw outOfRange("SIZE", "a whole multiple of its STEP", written.getLast());
        }
        long shift = offset == null ? 0 : micros("OFFSET", offset, binder);
        return switch (this) {
            case TUMBLE, HOP -> new TimeWindows.Sliding(size, period, shift % period);
            case CUMULATE -> new TimeWindows.Cumulating(size, period, shift % size);
            case SESSION -> TimeWindows.Session.withGap(time, size);
        };
    }

    private long micros(String parameter, Expr written, ExpressionBinder binder) {
        Expression length = binder.bind(written).value();
        if (!(length.type() instanceof DayTimeType
                && length.columns().isEmpty()
                && Literals.fold(length) instanceof Long micros)) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("UNEXPECTED_INPUT_TYPE")
                    .error(
                            "The %s of %s must be a constant interval of days, hours, minutes or seconds.",
                            parameter, this)
                    .at(written.position())
                    .hint("An example is INTERVAL '10' MINUTE.");
        }
        // The last instant of such a window lies a millisecond before its end.
        if (micros % Micros.PER_MILLISECOND != 0) {
            throw outOfRange(parameter, "a whole number of milliseconds", written);
        }
        return micros;
    }

    private MullionException outOfRange(String parameter, String wanted, Expr written) {
        return Casts.DATATYPE_MISMATCH
                .sub("VALUE_OUT_OF_RANGE")
                .error("The %s of %s must be %s.", parameter, this, wanted)
                .at(written.position());
    }
}
