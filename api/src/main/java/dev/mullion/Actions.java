package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a DataFrame and hands its rows to the program. */
final class Actions {
    private Actions() {}

    static void forEach(DataFrame frame, Consumer<List<Row>> action) {
        StructType schema = frame.schema();
        frame.forEachBatch(batch -> action.accept(JavaValues.rows(batch, schema)));
    }

    static <T> List<T> collect(DataFrame frame, Function<Row, T> convert) {
        StructType schema = frame.schema();
        List<T> all = new ArrayList<>();
        untilEnd(frame, batch -> JavaValues.rows(batch, schema).forEach(row -> all.add(convert.apply(row))));
        return all;
    }

    static List<Row> tail(DataFrame frame, int count) {
        if (count < 0) {
            throw new Condition("INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", "42K0E")
                    .error("tail needs a count that is zero or more, not %d.", count);
        }
        Deque<Batch> last = new ArrayDeque<>();
        AtomicLong held = new AtomicLong();
        untilEnd(frame, batch -> {
            last.add(batch);
            held.addAndGet(batch.size());
            while (last.size() > 1 && held.get() - last.getFirst().size() >= count) {
                held.addAndGet(-last.removeFirst().size());
            }
        });
        StructType schema = frame.schema();
        return last.stream()
                .flatMap(batch -> JavaValues.rows(batch, schema).stream())
                .skip(Math.max(0, held.get() - count))
                .toList();
    }

    static void untilEnd(DataFrame frame, Consumer<Batch> consumer) {
        frame.run(result -> {
            if (result.isEndless()) {
                throw Condition.UNSUPPORTED_FEATURE
                        .sub("STREAMING_SOURCE_IN_BATCH_ACTION")
                        .error("The DataFrame reads a stream that never ends, so this action would never return.")
                        .hint("Use writeStream().start(), or limit the rows.");
            }
            return result.forEachBatch(consumer);
        });
    }

    static void forEachPartition(DataFrame frame, Consumer<Iterator<Row>> action) {
        DataFrame numbered = frame.select(Syntax.call("spark_partition_id"), frame.col("*"));
        StructType schema = frame.schema();
        try (RowIterator rows = new RowIterator(numbered)) {
            while (rows.hasNext()) {
                int partition = rows.peek().getInt(0);
                Iterator<Row> own = new Iterator<>() {
                    @Override
                    public boolean hasNext() {
                        return rows.hasNext() && rows.peek().getInt(0) == partition;
                    }

                    @Override
                    public Row next() {
                        if (!hasNext()) {
                            throw new NoSuchElementException();
                        }
                        Row row = rows.next();
                        return new Row(
                                schema, row.toList().subList(1, row.size()).toArray());
                    }
                };
                action.accept(own);
                own.forEachRemaining(unread -> {});
            }
        }
    }
}
