package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.CANNOT_PARSE_INTERVAL;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.AnsiMode;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.stream.WindowTime;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.time.TimeException;
import dev.mullion.time.interval.CalendarInterval;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one call of {@code window}, {@code session_window} or a {@link GroupWindowCall} that a {@link Block} may have,
 * however often it is written. Its value is a struct made of the start and end columns of a {@link TimeWindows}.
 */
final class TimeWindowCall {
    private static final List<String> FIELDS = List.of("start", "end");

    private final Environment environment;
    private @Nullable TimeWindows windows;
    private @Nullable Column processingTime;

    TimeWindowCall(Environment environment) {
        this.environment = environment;
    }

    static boolean isCall(Expr expr) {
        return expr instanceof Expr.Call call
                && (call.name().equals("window") || call.name().equals("session_window"));
    }

    static Expression struct(TimeWindows windows) {
        // Neither is ever NULL, but Spark's schema says that they can be.
        return Structs.make(
                FIELDS, List.of(windows.start().asNullable(), windows.end().asNullable()));
    }

    static boolean areSame(TimeWindows one, TimeWindows other) {
        return one.time().equals(other.time())
                && one.shape().equals(other.shape())
                && one.clock().equals(other.clock());
    }

    /** The arguments are read before any window is assigned, so they see the input alone. */
    static ExpressionBinder argumentBinder(Block block) {
        return new ExpressionBinder(block, Clause.TIME_WINDOW, (name, where) -> block.input.find(name));
    }

    /** {@code window_time(window)}: the last instant that belongs to the window. */
    static Expression windowTime(Invocation call) {
        if (call.count() != 1) {
            throw call.wrongCount();
        }
        if (!isWindow(call.type(0))) {
            throw call.mismatch(0, "the result of window or session_window");
        }
        return lastInstant(call.argument(0));
    }

    @Nullable
    TimeWindows windows() {
        return windows;
    }

    Optional<String> name() {
        return Optional.ofNullable(windows)
                .filter(found -> found.clock().equals(WindowClock.SPARK))
                .map(found -> found.shape() instanceof TimeWindows.Session ? "session_window" : "window");
    }

    @Nullable
    Reference find(Expr.Name name) {
        String first = name.parts().getFirst();
        return windows != null
                        && name().filter(own -> environment.same(first, own)).isPresent()
                ? new Reference(struct(windows), 1, first)
                : null;
    }

    /** The plan with each row's windows beside it, if there is a call. */
    Plan assign(Plan plan) {
        return windows == null ? plan : new AssignWindows(plan, windows);
    }

    Expression bind(Invocation call) {
        boolean isSession = call.name().equals("session_window");
        if (call.count() < 2 || call.count() > (isSession ? 2 : 4)) {
            throw call.wrongCount();
        }
        Expression time = time(call);
        TimeWindows.Shape shape = isSession ? session(call, time) : sliding(call);
        return use(TimeWindows.of(time, shape, WindowClock.SPARK, "start", "end"));
    }

    /** Makes these the block's windows, unless it has the same already, and gives their struct. */
    Expression use(TimeWindows wanted) {
        if (windows == null) {
            windows = wanted;
        } else if (!areSame(windows, wanted)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub("MULTIPLE_TIME_WINDOWS")
                    .error("A SELECT can have only one time window, and this one differs from the first.");
        }
        return struct(windows);
    }

    /** The time at which a window's result is given out. {@link #stamp} computes it. */
    Column processingTime() {
        if (processingTime == null) {
            processingTime = Column.fresh("proctime", ScalarType.TIMESTAMP, false);
        }
        return processingTime;
    }

    /** The groups with their {@link #processingTime}, if anything reads it. */
    Plan stamp(Plan groups) {
        if (processingTime == null) {
            return groups;
        }
        return new StreamTraits().isStream(groups)
                ? new ProcessingTime(groups, processingTime)
                : SelectList.extend(
                        groups, List.of(new Named<>(processingTime, environment.call("current_timestamp"))));
    }

    private static boolean isWindow(DataType type) {
        return type instanceof StructType struct
                && struct.names().equals(FIELDS)
                && struct.types().stream().allMatch(TimeWindowCall::isTimestamp);
    }

    private static boolean isTimestamp(DataType type) {
        return type == ScalarType.TIMESTAMP || type == ScalarType.TIMESTAMP_NTZ;
    }

    private static Expression lastInstant(Expression window) {
        return WindowTime.of(Structs.field(window, 1), WindowClock.SPARK);
    }

    private Expression time(Invocation call) {
        if (isWindow(call.type(0))) {
            return lastInstant(call.argument(0));
        }
        return isTimestamp(call.type(0)) ? call.argument(0) : call.argument(0, ScalarType.TIMESTAMP);
    }

    private TimeWindows.Shape session(Invocation call, Expression time) {
        DataType type = call.type(1);
        if (type != ScalarType.STRING && type != ScalarType.CALENDAR_INTERVAL && type != ScalarType.NULL) {
            throw call.mismatch(1, "a string such as '5 minutes' or the result of make_interval");
        }
        Expression gap = Casts.convert(call.argument(1), ScalarType.CALENDAR_INTERVAL, call.context(), OnFailure.NULL);
        if (call.context().settings().ansiMode() == AnsiMode.DEFAULT
                && type == ScalarType.STRING
                && gap instanceof Call parse) {
            // Spark drops the rows of a mistyped gap in silence, which for a constant is all of them.
            gap = parse.onFailure(parse.columns().isEmpty() ? OnFailure.RAISE : OnFailure.COUNTED_NULL);
        }
        return new TimeWindows.Session(environment.call("+", time, gap));
    }

    private static TimeWindows.Shape sliding(Invocation call) {
        long size = duration(call, 1);
        long slide = call.count() > 2 ? duration(call, 2) : size;
        long offset = call.count() > 3 ? duration(call, 3) : 0;
        if (size <= 0 || slide <= 0) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("VALUE_OUT_OF_RANGE")
                    .error("The %s of a window must be more than zero.", size <= 0 ? "duration" : "slide");
        }
        if (slide > size || offset >= slide || offset <= -slide) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("PARAMETER_CONSTRAINT_VIOLATION")
                    .error(
                            "%s",
                            slide > size
                                    ? "The slide of a window cannot be longer than its duration."
                                    : "The start time of a window must be less than one slide from zero.");
        }
        return new TimeWindows.Sliding(size, slide, offset);
    }

    /** In microseconds, which is also how Spark reads a whole number here. */
    private static long duration(Invocation call, int index) {
        if (call.argument(index) instanceof Literal literal) {
            if (literal.value() instanceof String text) {
                return duration(text);
            }
            if (literal.type().isIntegral() && literal.value() instanceof Number micros) {
                return micros.longValue();
            }
        }
        throw call.mismatch(index, "a string literal such as '5 minutes'");
    }

    private static long duration(String text) {
        try {
            CalendarInterval interval = CalendarInterval.parse(text);
            if (interval.months() != 0) {
                throw new Condition("INVALID_WINDOW_DURATION", "22023")
                        .error("Windows cannot be measured in months or years, whose lengths vary.")
                        .hint("Group by date_trunc('month', ...) for calendar months.");
            }
            return interval.dayTimeMicros();
        } catch (TimeException invalid) {
            throw CANNOT_PARSE_INTERVAL.error("%s", invalid.getMessage());
        } catch (ArithmeticException overflow) {
            throw Failures.explain(overflow, "window");
        }
    }
}
