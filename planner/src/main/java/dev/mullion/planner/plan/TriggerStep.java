package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The nodes that only Structured Streaming plans. Each passes on the columns of its one input, which is a stream. */
public sealed interface TriggerStep extends Plan {
    Plan input();

    @Override
    default List<Column> columns() {
        return input().columns();
    }

    @Override
    default List<Plan> inputs() {
        return List.of(input());
    }

    /**
     * Makes {@code time} the event time. The watermark does not move here, but between triggers, by what this has seen.
     *
     * @param delay in microseconds
     * @param latest where the job reports the largest time so far, or null if no triggers run it
     */
    record EventTime(
            Plan input, Column time, long delay, @Nullable LongAccumulator latest) implements TriggerStep {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new EventTime(inputs.getFirst(), time, delay, latest);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
            return new EventTime(input, (Column) rewrite.apply(time), delay, latest);
        }
    }

    /** Drops and counts the rows whose time the watermark has reached. */
    record DropLate(Plan input, Expression time) implements TriggerStep {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new DropLate(inputs.getFirst(), time);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
            return new DropLate(input, rewrite.apply(time));
        }
    }

    /**
     * The first row of each key.
     *
     * @param expiry the watermark at which a row's key is forgotten, or null to keep it for ever
     * @param needsExpiry whether the query asks for keys to be forgotten
     */
    record Deduplicate(
            Plan input, List<Expression> keys, @Nullable Expression expiry, boolean needsExpiry)
            implements TriggerStep {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Deduplicate(inputs.getFirst(), keys, expiry, needsExpiry);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
            return new Deduplicate(
                    input,
                    keys.stream().map(rewrite).toList(),
                    expiry == null ? null : rewrite.apply(expiry),
                    needsExpiry);
        }
    }

    /**
     * An aggregate that gives its results so far at the end of each trigger. It is added after optimization.
     *
     * @param triggerEnds a stream with one row at the end of each trigger
     * @param isComplete whether all groups are given, and kept for ever, or only those that have got rows
     */
    record EarlyResults(Aggregate input, Scan triggerEnds, boolean isComplete) implements TriggerStep {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new EarlyResults((Aggregate) inputs.getFirst(), triggerEnds, isComplete);
        }

        @Override
        public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
            return this;
        }
    }
}
