import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.StreamSupport;

/**
 * Every five minutes, the two items that were viewed most in the last ten.
 * Run it with {@code bin/mullion run examples/HotItems.java}.
 */
public class HotItems {
    record View(long itemId, Instant time) {}

    record ItemCount(long itemId, long count) {}

    public static void main(String[] arguments) {
        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        var watermarks = WatermarkStrategy.<View>forBoundedOutOfOrderness(Duration.ofMinutes(2))
                .withTimestampAssigner((view, previous) -> view.time().toEpochMilli());
        environment
                .fromData(
                        view(1715, "09:01"),
                        view(2244, "09:02"),
                        view(1715, "09:04"),
                        view(3611, "09:06"),
                        view(1715, "09:04"),
                        view(3611, "09:07"),
                        view(2244, "09:11"))
                .assignTimestampsAndWatermarks(watermarks)
                .keyBy(View::itemId)
                .timeWindow(Time.minutes(10), Time.minutes(5))
                .fold(new ItemCount(0, 0), (soFar, view) -> new ItemCount(view.itemId(), soFar.count() + 1))
                // A count has the last millisecond of its window as its time, so these gather the counts of each.
                .timeWindowAll(Time.minutes(5))
                .apply(HotItems::topTwo)
                .print();
        environment.execute();
    }

    static void topTwo(TimeWindow window, Iterable<ItemCount> counts, Collector<String> out) {
        var top = StreamSupport.stream(counts.spliterator(), false)
                .sorted(Comparator.comparingLong(ItemCount::count).reversed().thenComparingLong(ItemCount::itemId))
                .limit(2)
                .toList();
        out.collect(Instant.ofEpochMilli(window.getEnd()) + " " + top);
    }

    static View view(long itemId, String time) {
        return new View(itemId, Instant.parse("2024-03-01T" + time + ":00Z"));
    }
}
