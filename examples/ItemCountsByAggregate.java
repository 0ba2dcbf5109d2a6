import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.TumblingProcessingTimeWindows;
import java.time.Instant;

/**
 * Counts the views of each item in every second of the clock, and says which second that was.
 * Run it with {@code bin/mullion run examples/ItemCountsByAggregate.java}.
 */
public class ItemCountsByAggregate {
    record ItemCount(long itemId, long count, Instant windowEnd) {}

    public static void main(String[] arguments) {
        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        // 100 views in about two seconds.
        long[] items = {1715, 2244, 1715, 3611};
        var views = new DataGeneratorSource<>(i -> items[(int) (i % items.length)], 100, RateLimiterStrategy.perSecond(50));
        environment
                .fromSource(views, WatermarkStrategy.noWatermarks(), "Views")
                .keyBy(itemId -> itemId)
                .window(TumblingProcessingTimeWindows.of(Time.seconds(1)))
                .aggregate(new Count(), new Label())
                .print();
        environment.execute();
    }

    static class Count implements AggregateFunction<Long, Long, Long> {
        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Long itemId, Long count) {
            return count + 1;
        }

        @Override
        public Long getResult(Long count) {
            return count;
        }

        @Override
        public Long merge(Long first, Long second) {
            return first + second;
        }
    }

    /** Is given the one finished count, so the window never holds the views themselves. */
    static class Label extends ProcessWindowFunction<Long, ItemCount, Long, TimeWindow> {
        @Override
        public void process(Long itemId, Context context, Iterable<Long> count, Collector<ItemCount> out) {
            Instant end = Instant.ofEpochMilli(context.window().getEnd());
            out.collect(new ItemCount(itemId, count.iterator().next(), end));
        }
    }
}
