package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.spill.KeyedStep;
import dev.mullion.engine.window.block.BlockOverOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Gives some columns of each row, followed by the OVER calls of one partitioning and order. */
public final class OverOperator extends PartitionOperator {
    private final Ordering ordering;
    private final List<WindowCall> calls;
    private final List<Column> layout;
    private final int[] kept;

    private OverOperator(
            OperatorContext context,
            Partitioning partitioning,
            List<WindowCall> calls,
            List<Column> layout,
            int[] kept) {
        super(context, partitioning);
        ordering = partitioning.ordering();
        this.calls = calls;
        this.layout = layout;
        this.kept = kept;
    }

    /** Takes rows with the columns {@code layout}, which the calls read. */
    public static OperatorFactory factory(
            Partitioning partitioning, List<WindowCall> calls, List<Column> layout, int[] kept) {
        OperatorFactory inMemory = context -> new OverOperator(context, partitioning, calls, layout, kept);
        int[] keys = partitioning.keys();
        int[] keysAndKept =
                IntStream.concat(Arrays.stream(keys), Arrays.stream(kept)).toArray();
        return new KeyedStep(
                inMemory,
                partitioning.keyTypes(),
                keys,
                context -> new OverOperator(context, partitioning, calls, layout, keysAndKept),
                keys.length,
                context -> calls.stream()
                        .filter(call -> !BlockOverOperator.supports(call))
                        .findFirst()
                        .<Operator>map(call -> new WholePartitionOperator(
                                context, inMemory, "For this form of " + call.name() + ", a partition of OVER"))
                        .orElseGet(() -> new BlockOverOperator(context, partitioning.ordering(), calls, layout, kept)));
    }

    @Override
    void process(Partitions partitions) {
        Frames frames = new Frames(
                partitions,
                ordering,
                limit -> evaluate(List.of(limit), partitions).column(0));
        Vector[] results = new Vector[calls.size()];
        for (int i = 0; i < results.length; i++) {
            WindowCall call = calls.get(i);
            results[i] = call.function().evaluate(frames.rows(call.frame()), evaluate(call.arguments(), partitions));
        }
        Batch computed = new Batch(partitions.size(), results);
        Batch passed = partitions.unsorted(kept);
        int[] order = partitions.order();
        output.set(
                order.length,
                (from, count) -> passed.take(order, from, count)
                        .append(computed.slice(from, count).columns()));
    }

    private Batch evaluate(List<Expression> expressions, Partitions partitions) {
        return SortedValues.of(expressions, layout).evaluate(partitions, context);
    }
}
