package dev.mullion.benchmarks.peer;

import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/** Spark in local mode on all cores, with shuffles sized for one machine. */
public final class SparkPeer {
    private SparkPeer() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config(
                        "spark.sql.shuffle.partitions",
                        2L * Runtime.getRuntime().availableProcessors())
                .getOrCreate()) {
            StatementLoop.serve(sql -> spark.sql(sql).collectAsList().stream()
                    .map(row ->
                            IntStream.range(0, row.size()).mapToObj(row::get).toList())
                    .toList());
        }
    }
}
