package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Optional;

/** Marks the query's one instant, so that over a stream the planner can put the moving clock in its place. */
public record ClockReading() implements Kernel {
    /** The call of {@code function} without arguments in terms of a reading, if that function tells the time. */
    public static Optional<Expression> bind(String function, BindContext context) {
        Expression now = Call.of("clock", TIMESTAMP, new ClockReading(), new Literal(context.now(), TIMESTAMP));
        return switch (function) {
            case "current_timestamp", "now", "proctime" -> Optional.of(now);
            case "localtimestamp" -> Optional.of(Casts.explicit(now, TIMESTAMP_NTZ, context));
            case "current_date", "curdate" -> Optional.of(Casts.explicit(now, DATE, context));
            case "unix_timestamp" -> Optional.of(Parsing.toWholeSeconds(function, now));
            default -> Optional.empty();
        };
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return arguments.column(0);
    }
}
