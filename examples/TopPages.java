import static dev.mullion.functions.col;
import static dev.mullion.functions.desc;
import static dev.mullion.functions.row_number;
import static dev.mullion.functions.window;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.Window;
import java.time.Instant;
import java.util.List;

/** The most visited page of each hour, with the DataFrame API. */
public final class TopPages {
    record Visit(Instant time, String page) {}

    private TopPages() {}

    public static void main(String[] arguments) {
        try (Session session = Session.builder()
                .config("spark.sql.session.timeZone", "UTC")
                .getOrCreate()) {
            DataFrame visits = session.createDataFrame(List.of(
                    visit("09:05", "home"),
                    visit("09:20", "cart"),
                    visit("09:45", "home"),
                    visit("10:10", "search"),
                    visit("10:15", "cart"),
                    visit("10:50", "cart")));
            visits.groupBy(window(col("time"), "1 hour"), col("page"))
                    .count()
                    .withColumn(
                            "place",
                            row_number().over(Window.partitionBy("window").orderBy(desc("count"))))
                    .filter(col("place").equalTo(1))
                    .select("window.start", "page", "count")
                    .orderBy("start")
                    .show();
        }
    }

    private static Visit visit(String time, String page) {
        return new Visit(Instant.parse("2024-02-29T" + time + ":00Z"), page);
    }
}
