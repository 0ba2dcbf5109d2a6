import static dev.mullion.functions.col;

import dev.mullion.Session;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.watermark.WatermarkStrategy;

/** A DataFrame job and a stream job. Parquet is there because its library logs, and with gzip because that needs no native code. */
public final class Jobs {
    record Sale(String shop, long millis, int amount) {}

    private Jobs() {}

    public static void main(String[] arguments) {
        try (Session session = Session.builder().getOrCreate()) {
            session.range(10).write().option("compression", "gzip").parquet("numbers");
            session.read()
                    .parquet("numbers")
                    .groupBy(col("id").mod(2).as("odd"))
                    .sum("id")
                    .orderBy("odd")
                    .show();
        }

        var environment = StreamExecutionEnvironment.getExecutionEnvironment();
        environment
                .fromData(new Sale("north", 1_000, 1), new Sale("north", 2_000, 2), new Sale("north", 61_000, 4))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Sale>forMonotonousTimestamps()
                        .withTimestampAssigner((sale, previous) -> sale.millis()))
                .keyBy(Sale::shop)
                .timeWindow(Time.minutes(1))
                .reduce((first, next) -> new Sale(first.shop(), first.millis(), first.amount() + next.amount()))
                .map(sale -> sale.shop() + " " + sale.amount())
                .print();
        environment.execute();
    }
}
