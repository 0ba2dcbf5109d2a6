package dev.mullion.dataframe;

import static dev.mullion.functions.bool_and;
import static dev.mullion.functions.col;
import static dev.mullion.functions.spark_partition_id;
import static dev.mullion.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.StorageLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KeepingTest extends Frames {
    @TempDir
    Path folder;

    @Test
    void namesViews() {
        users.createTempView("people");
        assertThat(condition(() -> users.createTempView("people"))).isEqualTo("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS");
        DataFrame before = session.table("people");
        session.sql("SELECT * FROM people WHERE id > 1").createOrReplaceTempView("people");
        assertThat(List.of(before.count(), session.table("people").count())).containsExactly(3L, 2L);
        visits.registerTempTable("people");
        assertThat(session.read().table("people").count()).isEqualTo(4);
        users.createGlobalTempView("shared");
        assertThat(condition(() -> users.createGlobalTempView("shared")))
                .isEqualTo("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS");
        visits.createOrReplaceGlobalTempView("shared");
        assertThat(rows(session.sql("SELECT max(id) FROM global_temp.shared"))).isEqualTo("[3]");
    }

    @Test
    @Timeout(60)
    void aViewThatIsReplacedIsLetGo() throws InterruptedException {
        session.range(3).checkpoint().createOrReplaceTempView("latest");
        session.catalog().cacheTable("latest");
        assertThat(session.table("latest").count()).isEqualTo(3);
        assertThat(session.memoryUsage().reservedBytes()).isPositive();
        session.range(4).createOrReplaceTempView("latest");
        while (session.memoryUsage().reservedBytes() > 0) {
            System.gc();
            Thread.sleep(10);
        }
    }

    @Test
    void aFrameKeepsWhatACachedViewReads() {
        session.range(3).createTempView("below");
        session.sql("CACHE TABLE above AS SELECT * FROM below");
        DataFrame above = session.table("above");
        session.catalog().dropTempView("below");
        session.catalog().clearCache();
        assertThat(above.count()).isEqualTo(3);
    }

    @Test
    void aCacheIsFilledAtFirstUseAndServesLaterSteps() throws IOException {
        DataFrame lines = file("1\n2\n");
        DataFrame total = lines.agg(sum("n"));
        assertThat(lines.storageLevel()).isEqualTo(StorageLevel.NONE);
        assertThat(lines.cache().storageLevel()).isEqualTo(StorageLevel.MEMORY_AND_DISK);
        file("3\n4\n");
        assertThat(rows(total)).isEqualTo("[7]");
        file("5\n6\n");
        assertThat(rows(total)).isEqualTo("[7]");
        assertThat(rows(lines.join(lines.as("other"), "n"))).isEqualTo("[3] [4]");
        assertThat(lines.unpersist().storageLevel()).isEqualTo(StorageLevel.NONE);
        assertThat(rows(total)).isEqualTo("[11]");
        assertThat(lines.persist(StorageLevel.DISK_ONLY).storageLevel()).isEqualTo(StorageLevel.DISK_ONLY);
    }

    @Test
    void aCacheFollowsAWriteThatCameWhileItWasComputed() {
        String path = folder.resolve("numbers").toString();
        session.range(1).write().parquet(path);
        AtomicBoolean hasWritten = new AtomicBoolean();
        session.udf()
                .register(
                        "after_a_write",
                        (Long id) -> {
                            if (!hasWritten.getAndSet(true)) {
                                CompletableFuture.runAsync(() -> session.range(1, 2)
                                                .write()
                                                .mode("append")
                                                .parquet(path))
                                        .join();
                            }
                            return id;
                        },
                        DataTypes.LongType);
        DataFrame numbers =
                session.read().parquet(path).selectExpr("after_a_write(id)").cache();
        assertThat(sorted(numbers)).isEqualTo("[0]");
        assertThat(sorted(numbers)).isEqualTo("[0] [1]");
    }

    @Test
    void aCacheFollowsAFileThatIsSavedUnderTheSameName() throws IOException {
        DataFrame lines = file("1\n").cache();
        assertThat(rows(lines)).isEqualTo("[1]");
        session.execute("SELECT 2 AS n").saveAs(folder.resolve("n.csv"), "csv", Map.of());
        assertThat(rows(lines)).isEqualTo("[2]");
    }

    @Test
    void aCacheSpills() {
        session.conf().set("mullion.memory.limit", "1m");
        session.conf().set("spark.local.dir", folder);
        DataFrame numbers = session.range(1_500_000)
                .withColumn("part", spark_partition_id())
                .persist();
        assertThat(rows(numbers.agg(sum("id"), bool_and(col("part").equalTo(spark_partition_id())))))
                .isEqualTo("[1124999250000,true]");
    }

    @Test
    void aQueryOutlivesTheCacheThatItReads() {
        DataFrame numbers = session.range(2_000_000).cache();
        AtomicLong seen = new AtomicLong();
        numbers.forEachBatch(batch -> {
            numbers.unpersist();
            seen.addAndGet(batch.size());
        });
        assertThat(seen).hasValue(2_000_000);
    }

    @Test
    void aCheckpointNeedsItsSourceNoMore() throws IOException {
        DataFrame lines = file("1\n");
        assertThat(lines.inputFiles())
                .containsExactly(folder.resolve("n.csv").toUri().toString());
        DataFrame eager = lines.checkpoint();
        DataFrame local = lines.localCheckpoint();
        DataFrame lazy = lines.localCheckpoint(false);
        file("2\n");
        assertThat(rows(lazy)).isEqualTo("[2]");
        Files.delete(folder.resolve("n.csv"));
        assertThat(rows(eager.union(local).union(lazy))).isEqualTo("[1] [1] [2]");
        assertThat(eager.inputFiles()).isEmpty();
    }

    private DataFrame file(String text) throws IOException {
        return session.read()
                .schema("n INT")
                .csv(Files.writeString(folder.resolve("n.csv"), text).toString());
    }
}
