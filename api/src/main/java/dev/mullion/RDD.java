package dev.mullion;

import dev.mullion.columns.type.StructType;
import dev.mullion.stream.Bridge;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.SingleOutputStreamOperator;
import dev.mullion.stream.function.FilterFunction;
import dev.mullion.stream.function.FlatMapFunction;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.runtime.Elements;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;

/**
 * A {@link DataStream} that ends, with the actions of Spark's RDD. Each action runs the steps that lead to it again.
 * {@link Session#rdd} makes one of any other stream that ends, such as the result of {@code keyBy}.
 */
public final class RDD<T> extends SingleOutputStreamOperator<T> {
    private static final int ELEMENTS_THAT_SHOW_THE_COLUMNS = 10_000;

    private final Session session;

    RDD(Session session, SingleOutputStreamOperator<T> stream) {
        super(stream);
        this.session = session;
    }

    @Override
    public <R> RDD<R> map(MapFunction<T, R> function) {
        return new RDD<>(session, super.map(function));
    }

    @Override
    public <R> RDD<R> flatMap(FlatMapFunction<T, R> function) {
        return new RDD<>(session, super.flatMap(function));
    }

    @Override
    public RDD<T> filter(FilterFunction<T> function) {
        return new RDD<>(session, super.filter(function));
    }

    /** Hands over each element in order. */
    public void foreach(Consumer<? super T> action) {
        Bridge.run(this, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                action.accept(Elements.<T>cast(Elements.objects(batch, Elements.VALUES)[row]));
            }
        });
    }

    /** All the elements. */
    public List<T> collect() {
        return take(Integer.MAX_VALUE);
    }

    /** The first elements. The job stops once it has them. */
    public List<T> take(int count) {
        List<T> taken = new ArrayList<>();
        try {
            foreach(element -> {
                if (taken.size() >= count) {
                    throw new Enough();
                }
                taken.add(element);
            });
        } catch (Enough stopped) {
            return taken;
        }
        return taken;
    }

    /** The number of elements. */
    public long count() {
        AtomicLong count = new AtomicLong();
        Bridge.run(this, batch -> count.addAndGet(batch.size()));
        return count.get();
    }

    /** The elements combined from left to right, or a {@link java.util.NoSuchElementException} if there is none. */
    public T reduce(BinaryOperator<T> combine) {
        List<T> result = new ArrayList<>(1);
        foreach(element -> result.add(result.isEmpty() ? element : combine.apply(result.removeLast(), element)));
        return result.getFirst();
    }

    /**
     * The elements as rows, with the columns that the first 10,000 show to {@link Session#createDataFrame(List)}, and
     * under these names if there are any.
     */
    public DataFrame toDF(String... names) {
        List<T> first = take(ELEMENTS_THAT_SHOW_THE_COLUMNS);
        return (first.size() < ELEMENTS_THAT_SHOW_THE_COLUMNS
                        ? session.createDataFrame(first)
                        : toDF(JavaTypes.ofRows(first)))
                .toDF(names);
    }

    /** The elements as rows, which are computed at their first use and then kept as a checkpoint's are. */
    public DataFrame toDF(StructType schema) {
        return new DataFrame(
                session,
                session.state
                        .caches()
                        .store(session.fromDataStream(this, schema).query, false)
                        .query());
    }

    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
