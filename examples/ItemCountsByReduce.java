import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TumblingProcessingTimeWindows;

/**
 * Counts the views of each item in every second of the clock.
 * Run it with {@code bin/mullion run examples/ItemCountsByReduce.java}.
 */
public class ItemCountsByReduce {
    record ItemCount(long itemId, long count) {}

    public static void main(String[] arguments) {
        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        // 100 views in about two seconds.
        long[] items = {1715, 2244, 1715, 3611};
        var views = new DataGeneratorSource<>(i -> items[(int) (i % items.length)], 100, RateLimiterStrategy.perSecond(50));
        environment
                .fromSource(views, WatermarkStrategy.noWatermarks(), "Views")
                .map(itemId -> new ItemCount(itemId, 1))
                .keyBy(ItemCount::itemId)
                .window(TumblingProcessingTimeWindows.of(Time.seconds(1)))
                .reduce((soFar, next) -> new ItemCount(soFar.itemId(), soFar.count() + next.count()))
                .print();
        environment.execute();
    }
}
