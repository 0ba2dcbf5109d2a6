import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.time.TimeCharacteristic;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.watermark.WatermarkStrategy;

/**
 * Counts the views of each item in every second of the clock, with each count starting at 6.
 * Run it with {@code bin/mullion run examples/ItemCountsByFold.java}.
 */
public class ItemCountsByFold {
    record View(long itemId) {}

    public static void main(String[] arguments) {
        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        environment.setStreamTimeCharacteristic(TimeCharacteristic.ProcessingTime);
        // 100 views in about two seconds.
        long[] items = {1715, 2244, 1715, 3611};
        var views = new DataGeneratorSource<>(i -> new View(items[(int) (i % items.length)]), 100, RateLimiterStrategy.perSecond(50));
        environment
                .fromSource(views, WatermarkStrategy.noWatermarks(), "Views")
                .keyBy("itemId")
                .timeWindow(Time.seconds(1))
                .fold(Tuple2.of(0L, 6L), (soFar, view) -> Tuple2.of(view.itemId(), soFar.f1 + 1))
                .print();
        environment.execute();
    }
}
