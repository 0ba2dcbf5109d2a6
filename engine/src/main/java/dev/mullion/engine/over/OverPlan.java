package dev.mullion.engine.over;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.UnparsedValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the OVER calls of one partitioning and order are computed on a stream. {@link OverPlanner} makes it.
 *
 * @param input the columns of the rows
 * @param partitioning its first ORDER BY key is the event time
 * @param keepsStragglers whether a row behind the watermark is kept if it is after its partition's last result
 * @param horizon null unless all frames are bounded RANGE frames
 * @param results the value of each call, from the stages' columns. Row numbers and ranks are BIGINT.
 */
public record OverPlan(
        List<Column> input,
        Partitioning partitioning,
        List<Stage> stages,
        boolean keepsStragglers,
        @Nullable Horizon horizon,
        List<Expression> results)
        implements Serializable {
    /** Appends the columns {@code output}. Its operands read the input and the stages before it. */
    record Stage(List<Expression> operands, List<Column> output, Tracker.Factory tracker) implements Serializable {}

    /** How far back frames reach: each of the {@code starts} is where one starts for a row at {@code time}. */
    record Horizon(Column time, List<Expression> starts) implements Serializable {
        /** The earliest time in any frame of a row at that instant. */
        long earliest(long instant) {
            return starts.stream()
                    .mapToLong(start -> at(time, start, instant))
                    .min()
                    .orElseThrow();
        }

        /** The value of a frame's limit for a row at that instant. */
        static long at(Column time, Expression limit, long instant) {
            Batch row = new Batch(1, new LongVector(1, new long[] {instant}, null));
            Batch value = new Evaluator(List.of(limit), List.of(time), new UnparsedValues()).evaluate(row);
            return Sortable.words(value.column(0).flatten())[0];
        }
    }

    /** The input's columns and then those of each stage. */
    public List<Column> layout() {
        List<Column> layout = new ArrayList<>(input);
        stages.forEach(stage -> layout.addAll(stage.output()));
        return layout;
    }
}
