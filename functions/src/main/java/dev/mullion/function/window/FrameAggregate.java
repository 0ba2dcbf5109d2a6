package dev.mullion.function.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;

/** An aggregate used with OVER. */
public record FrameAggregate(Aggregator aggregator) implements WindowFunction {
    public static WindowCall over(AggregateCall call, Frame frame) {
        return new WindowCall(
                call.name(),
                new FrameAggregate(call.aggregator()),
                call.arguments(),
                frame,
                call.type(),
                call.nullable());
    }

    @Override
    public String options() {
        return aggregator.options();
    }

    @Override
    public Vector evaluate(SortedRows rows, Batch arguments) {
        return aggregator
                .overFrames(arguments, rows.frames())
                .orElseGet(() -> RangeAggregates.ofRows(aggregator, arguments, rows.frames()));
    }
}
