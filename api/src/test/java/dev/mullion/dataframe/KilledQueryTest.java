package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.Session;
import dev.mullion.streaming.StreamingQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kills the process of a query from files to files at random moments. {@code -Dkills=N} makes it a longer trial. */
class KilledQueryTest extends Streams {
    private static final int KILLS = Integer.getInteger("kills", 4);
    private static final int FILES_PER_KILL = 8;
    private static final String RUNNING = "running";

    /** Takes the folder and the number of threads. It says when a trigger is done, and ends with the pipe to its parent. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws InterruptedException, IOException {
            Session session = Session.builder()
                    .master("local[" + arguments[1] + "]")
                    .config("spark.sql.session.timeZone", "UTC")
                    .create();
            StreamingQuery query =
                    totals(session, Path.of(arguments[0]), "killed").start();
            while (query.isActive() && query.lastProgress() == null) {
                Thread.sleep(1);
            }
            System.out.println(query.exception().map(Object::toString).orElse(RUNNING));
            System.in.readAllBytes();
        }
    }

    private static DataStreamWriter totals(Session session, Path folder, String name) {
        DataFrame orders = session.readStream()
                .schema(SCHEMA)
                .option("maxFilesPerTrigger", 1)
                .json(folder.resolve("in").toString());
        return orders.withWatermark("at", "1 minute")
                .groupBy(col("user"), window(col("at"), "2 minutes", "1 minute"))
                .sum("amount")
                .writeStream()
                .partitionBy("user")
                .option("path", folder.resolve(name).toString())
                .option(
                        "checkpointLocation",
                        folder.resolve(name + "-checkpoint").toString());
    }

    @Test
    @Timeout(600)
    void theOutputIsThatOfAnUndisturbedRun() throws IOException, InterruptedException {
        Random random = new Random(Long.getLong("seed", 0));
        int minute = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            for (int file = 0; file < FILES_PER_KILL; file++, minute++) {
                String time = "%02d:%02d".formatted(minute / 60, minute % 60);
                deliver(IntStream.range(0, 3)
                        .mapToObj(user -> "u" + user + " " + time + " " + random.nextInt(1000))
                        .toArray(String[]::new));
            }
            Process child = start(1 + random.nextInt(3));
            try {
                assertThat(child.inputReader().readLine()).isEqualTo(RUNNING);
                Thread.sleep(random.nextInt(120));
                if (kill % 4 == 1) {
                    child.toHandle().destroy();
                    assertThat(child.errorReader().lines())
                            .noneMatch(line -> line.contains("did not stop") || line.contains("Exception"));
                }
            } finally {
                child.destroyForcibly().waitFor();
            }
        }
        drain(totals(session, folder, "killed"));
        drain(totals(session, folder, "undisturbed"));
        DataFrame expected = session.read().parquet(path("undisturbed"));
        assertThat(expected.count()).isEqualTo(3L * (minute - 2));
        assertThat(sorted(session.read().parquet(path("killed")))).isEqualTo(sorted(expected));
    }

    private Process start(int threads) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        folder.toString(),
                        String.valueOf(threads))
                .start();
    }
}
