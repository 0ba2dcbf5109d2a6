package dev.mullion.benchmarks.peer;

import static dev.mullion.functions.col;
import static dev.mullion.functions.count;
import static dev.mullion.functions.date_format;
import static dev.mullion.functions.hour;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.max;
import static dev.mullion.functions.min;
import static dev.mullion.functions.month;
import static dev.mullion.functions.quarter;
import static dev.mullion.functions.second;
import static dev.mullion.functions.session_window;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.to_timestamp_ntz;
import static dev.mullion.functions.window;
import static dev.mullion.functions.year;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.Window;
import dev.mullion.WindowSpec;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queries of {@code interfaces.toml} in Mullion's DataFrame API. A statement is {@code feature NAME FILE} or {@code sql TEXT}. */
public final class MullionFramesPeer {
    private MullionFramesPeer() {}

    public static void main(String[] arguments) throws IOException {
        try (Session session = Session.builder().create()) {
            StatementLoop.serve(statement -> rowsOf(session, statement.strip()));
        }
    }

    private static List<List<@Nullable Object>> rowsOf(Session session, String statement) {
        String[] words = statement.split(" ", 3);
        DataFrame answer = words[0].equals("sql")
                ? session.sql(statement.substring(words[0].length()))
                : feature(words[1], session.read().parquet(words[2]));
        return answer.collect().stream().map(Row::toList).toList();
    }

    private static DataFrame feature(String name, DataFrame sales) {
        return switch (name) {
            case "fields" ->
                sales.groupBy(year("ts"), quarter("ts"), hour("ts").as("h"))
                        .agg(count("*").as("n"), sum("price").as("total"))
                        .agg(count("*"), sum(col("n").multiply(col("h"))), max("total"));
            case "parse" ->
                sales.select(to_timestamp_ntz(col("ts_text"), lit("dd MMM yyyy HH:mm:ss"))
                                .as("t"))
                        .agg(sum(month("t")), sum(second("t")));
            case "format" ->
                sales.select(date_format(col("ts"), "EEE, dd MMM yyyy hh:mm a").as("s"))
                        .agg(min("s"), max("s"), count("s"));
            case "tumble" -> largest(sales, window(col("ts"), "1 day"), "note");
            case "slide" ->
                sales.groupBy(window(col("ts"), "28 days", "7 days"), col("shop_id"))
                        .agg(count("*").as("n"), max("price").as("top"))
                        .agg(count("*"), sum("n"), sum("top"));
            case "session" -> largest(sales, session_window(col("ts"), "1 hour"), "customer");
            case "over" -> {
                WindowSpec soFar = Window.partitionBy("shop_id")
                        .orderBy("ts", "sale_id")
                        .rowsBetween(Window.unboundedPreceding(), Window.currentRow());
                yield sales.select(sum("price").over(soFar).as("m")).agg(sum("m"));
            }
            default -> throw new IllegalArgumentException("There is no feature named " + name + ".");
        };
    }

    private static DataFrame largest(DataFrame sales, Column window, String key) {
        return sales.groupBy(window, col(key))
                .agg(count("*").as("n"), sum("price").as("total"))
                .agg(count("*"), max("n"), max("total"));
    }
}
