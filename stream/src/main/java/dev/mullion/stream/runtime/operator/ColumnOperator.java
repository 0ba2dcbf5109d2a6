package dev.mullion.stream.runtime.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.stream.function.FilterFunction;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.runtime.object.Keys;
import java.io.PrintStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A step that has no state and at most one result for each element, and so works on a whole batch at once. */
public final class ColumnOperator extends StatelessOperator {
    private final StepContext context;
    private final Work work;
    private @Nullable Batch due;

    private interface Work {
        Batch apply(Batch batch, Object[] elements) throws Exception;
    }

    /** Takes whole batches. */
    public interface BatchSink extends Serializable {
        void accept(Batch batch) throws Exception;
    }

    private ColumnOperator(StepContext context, Work work) {
        this.context = context;
        this.work = work;
    }

    public static <T, R> Operator map(StepContext context, MapFunction<T, R> function) {
        MapFunction<T, R> own = context.own(function);
        Copier copier = new Copier();
        return new ColumnOperator(context, (batch, elements) -> {
            Object[] results = new Object[batch.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = copier.copy(own.map(Elements.cast(elements[row])));
            }
            return withValues(batch, results);
        });
    }

    public static <T> Operator filter(StepContext context, FilterFunction<T> function) {
        FilterFunction<T> own = context.own(function);
        return new ColumnOperator(context, (batch, elements) -> {
            int[] rows = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < rows.length; row++) {
                rows[count] = row;
                count += own.filter(Elements.cast(elements[row])) ? 1 : 0;
            }
            return count == rows.length ? batch : batch.keep(rows, 0, count);
        });
    }

    /** Adds the columns of keys and hashes. */
    public static <T, K> Operator keyBy(StepContext context, KeySelector<T, K> selector) {
        KeySelector<T, K> own = context.own(selector);
        return new ColumnOperator(context, (batch, elements) -> {
            Object[] keys = new Object[batch.size()];
            long[] hashes = new long[keys.length];
            for (int row = 0; row < keys.length; row++) {
                Object key = own.getKey(Elements.cast(elements[row]));
                keys[row] = key;
                hashes[row] = Keys.hash(key);
            }
            return batch.append(new ObjectVector(keys.length, keys), new LongVector(keys.length, hashes, null))
                    .withSteps(batch.steps());
        });
    }

    /** Gives one of the readers of a stream elements of its own. */
    public static Operator copy(StepContext context) {
        Copier copier = new Copier();
        return new ColumnOperator(context, (batch, elements) -> {
            Object[] copies = new Object[batch.size()];
            for (int row = 0; row < copies.length; row++) {
                copies[row] = copier.copy(elements[row]);
            }
            return withValues(batch, copies);
        });
    }

    public static Operator pass(StepContext context) {
        return new ColumnOperator(context, (batch, elements) -> batch);
    }

    public static Operator discard(StepContext context) {
        return sink(context, batch -> {});
    }

    public static Operator sink(StepContext context, BatchSink sink) {
        return new ColumnOperator(context, (batch, elements) -> {
            sink.accept(batch);
            return new Batch(0);
        });
    }

    /** Writes a batch's lines at once, which is far cheaper than a call for each. */
    public static Operator print(StepContext context, PrintStream stream, String prefix) {
        String start = prefix.isEmpty() ? "" : prefix + "> ";
        return sink(context, batch -> {
            Object[] elements = Elements.objects(batch, Elements.VALUES);
            StringBuilder lines = new StringBuilder();
            for (int row = 0; row < batch.size(); row++) {
                lines.append(start).append(elements[row]).append(System.lineSeparator());
            }
            stream.print(lines);
            stream.flush();
        });
    }

    private static Batch withValues(Batch batch, Object[] values) {
        Vector[] columns = batch.columns().clone();
        columns[Elements.VALUES] = new ObjectVector(values.length, values);
        return new Batch(values.length, columns, batch.steps());
    }

    @Override
    public void push(int input, Batch batch) {
        try {
            Batch result = work.apply(batch, Elements.objects(batch, Elements.VALUES));
            due = result.size() == 0 && result.steps().isEmpty() ? null : result;
        } catch (Exception e) {
            throw context.failure(e);
        }
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }

    @Override
    public void close() {
        context.close();
    }
}
