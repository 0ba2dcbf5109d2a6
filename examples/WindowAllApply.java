import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.StringJoiner;

/**
 * Lists the orders of every ten seconds, over all customers, and reports one that came too late.
 * Run it with {@code bin/mullion run examples/WindowAllApply.java}.
 */
public class WindowAllApply {
    record Order(String customer, int second) {}

    public static void main(String[] arguments) {
        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        var watermarks = WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofSeconds(3))
                .withTimestampAssigner((order, previous) -> order.second() * 1000L);
        environment
                .fromData(
                        new Order("c1", 1),
                        new Order("c2", 11),
                        new Order("c3", 9),
                        new Order("c1", 14),
                        new Order("c4", 8),
                        new Order("c2", 25))
                .assignTimestampsAndWatermarks(watermarks)
                .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .<String>apply((window, orders, out) -> {
                    var customers = new StringJoiner(", ", "Until second " + window.getEnd() / 1000 + ": ", "");
                    orders.forEach(order -> customers.add(order.customer()));
                    out.collect(customers.toString());
                })
                .print();
        System.out.println("Late orders: " + environment.execute().getLateRows());
    }
}
