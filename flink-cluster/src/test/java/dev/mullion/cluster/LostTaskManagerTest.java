package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A TaskManager is ended as by {@code kill -9}, in the middle of a bounded job. */
@Tag("servers")
@Timeout(240)
class LostTaskManagerTest {
    private static final String GROUPS =
            "SELECT id % 400000 AS k, sum(id) AS total, rand(1) AS r FROM range(0, 800000, 1, 5) GROUP BY 1";

    @AfterEach
    void heal() throws IOException, InterruptedException {
        SharedCluster.get().heal();
    }

    @Test
    void aWriteHasEachRowOnce(@TempDir Path folder) throws Exception {
        String marker = folder.resolve("pid").toString();
        Path table = folder.resolve("table");
        try (Session session = Sessions.onCluster().create();
                Session local = Sessions.local().create()) {
            session.udf().register("stalling", (Long k) -> stallOnce(k, marker), DataTypes.LongType);
            CompletableFuture<Void> write = CompletableFuture.runAsync(() -> session.sql(GROUPS)
                    .selectExpr("stalling(k) AS k", "total", "r")
                    .write()
                    .option("maxRecordsPerFile", 5000)
                    .parquet(table.toString()));
            while (!write.isDone() && !Files.exists(Path.of(marker))) {
                Thread.sleep(20);
            }
            SharedCluster.get().killProcess(Long.parseLong(Files.readString(Path.of(marker))));
            write.get();

            assertThat(Sessions.rest("/jobs/" + Sessions.latestJob().get("jid").asText() + "/exceptions")
                            .at("/exceptionHistory/entries"))
                    .isNotEmpty();
            local.read().parquet(table.toString()).createTempView("written");
            assertThat(Sessions.rows(local, "SELECT * FROM written")).isEqualTo(Sessions.rows(local, GROUPS));
            try (Stream<Path> files = Files.list(table)) {
                assertThat(files).noneMatch(Files::isDirectory);
            }
        }
    }

    @Test
    void aResultGoesOnWhereItWas() {
        try (Session session = Sessions.onCluster().create();
                Session local = Sessions.local().create()) {
            List<Object> keys = new ArrayList<>();
            // The result is larger than what Flink buffers, so its task is still running when the first rows are here.
            session.execute(GROUPS).forEachBatch(batch -> {
                if (keys.isEmpty()) {
                    replaceAllTaskManagers();
                }
                IntStream.range(0, batch.size())
                        .forEach(row -> keys.add(Values.get(batch.column(0), row, ScalarType.BIGINT)));
            });
            assertThat(keys)
                    .isEqualTo(local.sql(GROUPS).collectAsList().stream()
                            .map(row -> row.get(0))
                            .toList());
        }
    }

    private static void replaceAllTaskManagers() {
        try {
            for (int taskManager = 0; taskManager < LocalCluster.TASK_MANAGERS; taskManager++) {
                SharedCluster.get().kill(taskManager);
            }
            SharedCluster.get().heal();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** The first attempt names its process and waits, at a key that comes after some files of its part. */
    private static Long stallOnce(Long key, String marker) {
        try {
            if (key == 123_456 && !Files.exists(Path.of(marker))) {
                Path written = Files.writeString(
                        Path.of(marker + ".new"), "" + ProcessHandle.current().pid());
                Files.move(written, Path.of(marker));
                Thread.sleep(Long.MAX_VALUE);
            }
            return key;
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
