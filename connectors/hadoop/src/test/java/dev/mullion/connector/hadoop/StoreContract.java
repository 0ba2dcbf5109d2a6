package dev.mullion.connector.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.FileTables;
import dev.mullion.connector.files.commit.Journal;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.datastream.FileSink;
import dev.mullion.connector.files.datastream.SimpleStringEncoder;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.stream.Configuration;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.streaming.Trigger;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold in every store. */
abstract class StoreContract extends StoreFixture {
    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json", "text"})
    void eachFormatIsReadAsItWasWritten(String format) {
        session.sql("SELECT concat('row ', id) AS value FROM range(5000)")
                .write()
                .format(format)
                .option("compression", "gzip")
                .option("maxRecordsPerFile", 2000)
                .save(base + "/t");
        run("CREATE TEMP VIEW t (value STRING) USING " + format + " OPTIONS (path '$/t')");
        assertThat(rows("SELECT * FROM t")).isEqualTo(rows("SELECT concat('row ', id) FROM range(5000)"));
    }

    /** Columns of several blocks, small ones between them, and text of several pieces. */
    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void largeFilesAreReadInRanges(String format) {
        String made = "SELECT id % 7 AS a, md5(string(id)) AS b, id % 3 AS c, sha1(string(id)) AS d FROM range(300000)";
        session.sql(made).coalesce(1).write().format(format).save(base + "/t");
        run("CREATE TEMP VIEW t (a BIGINT, b STRING, c BIGINT, d STRING) USING " + format + " OPTIONS (path '$/t')");
        for (String sums : List.of("count(*), sum(hash(a, b, c, d))", "sum(hash(a, c))", "sum(hash(d))")) {
            assertThat(rows("SELECT " + sums + " FROM t")).isEqualTo(rows("SELECT " + sums + " FROM (" + made + ")"));
        }
    }

    @Test
    void filesFoldersAndPatternsAreListed() throws IOException {
        put("in/y=1/a b.csv", "n,s\n1,x\n");
        put("in/y=2/b%41+é.csv", "n,s\n2,y\n");
        put("in/y=2/_hidden.csv", "n,s\n9,z\n");
        put("in/.work/c.csv", "n,s\n9,z\n");
        put("in2/d.csv", "n,s\n9,z\n");
        assertThat(rows("SELECT * FROM '$/in'")).containsExactly("1|x|1", "2|y|2");
        assertThat(rows("SELECT * FROM '$/in/y=1/a b.csv'")).containsExactly("1|x");
        assertThat(rows("SELECT n FROM '$/in/*/{a,b}*.csv'")).containsExactly("1", "2");
        assertThat(rows("SELECT input_file_name(), _metadata.file_size FROM '$/in' WHERE y = 1"))
                .containsExactly(base + "/in/y=1/a%20b.csv|8");
        assertThat(session.read()
                        .option("basePath", base + "/in")
                        .option("modifiedAfter", "2020-01-01T00:00:00")
                        .option("header", true)
                        .csv(base + "/in/y=2")
                        .collectAsList())
                .hasToString("[[2,y,2]]");
        refused("SELECT * FROM '$/inn'", "PATH_NOT_FOUND", "Closest names");
        refused("SELECT * FROM '$/in/*.json'", "No file matches");
    }

    @Test
    void theModeSaysWhatBecomesOfAnExistingTable() throws IOException {
        String table = base + "/t";
        session.range(1, 2).write().parquet(table);
        assertThatThrownBy(() -> session.range(2, 3).write().parquet(table))
                .hasMessageContaining("PATH_ALREADY_EXISTS");
        session.range(2, 3).write().mode("ignore").parquet(table);
        session.range(3, 4).write().mode("append").parquet(table);
        assertThat(rows("SELECT * FROM parquet.`$/t`")).containsExactly("1", "3");
        run("INSERT OVERWRITE DIRECTORY '$/t' USING parquet SELECT sum(id) AS id FROM parquet.`$/t`");
        assertThat(rows("SELECT * FROM parquet.`$/t`")).containsExactly("4");
        assertThat(files("t")).hasSize(3).contains(Journal.SUCCESS, TableLock.FILE);
    }

    @Test
    void aPartitionValueStaysAName() {
        String query = "SELECT 1 AS a, col1 AS p FROM VALUES ('../../x'), ('..'), ('a=%:'), (NULL), ('é +?#')";
        session.sql(query).write().partitionBy("p").json(base + "/t");
        assertThat(rows("SELECT * FROM json.`$/t`")).containsExactlyInAnyOrderElementsOf(rows(query));
    }

    @Test
    void anExternalTableKeepsItsPartitions() throws IOException {
        run(
                "CREATE TABLE t USING parquet PARTITIONED BY (p) LOCATION '$/t' AS SELECT id, id AS p FROM range(3)",
                "INSERT INTO t VALUES (10, 0)",
                "INSERT OVERWRITE t PARTITION (p = 1) VALUES (11)",
                "ALTER TABLE t PARTITION (p = 2) RENAME TO PARTITION (p = 5)",
                "ALTER TABLE t ADD PARTITION (p = 7) LOCATION '$/elsewhere'",
                "INSERT INTO t VALUES (17, 7)");
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("0|0", "10|0", "11|1", "2|5", "17|7");
        assertThat(rows("SELECT * FROM parquet.`$/elsewhere`")).containsExactly("17");
        run("DROP TABLE t", "CREATE TABLE t (id BIGINT, p BIGINT) USING parquet PARTITIONED BY (p) LOCATION '$/t'");
        run("MSCK REPAIR TABLE t");
        assertThat(rows("SHOW PARTITIONS t")).containsExactly("p=0", "p=1", "p=5");
        run("INSERT OVERWRITE t VALUES (1, 9)");
        assertThat(rows("SELECT * FROM t")).containsExactly("1|9");
        assertThat(files("t")).filteredOn(name -> name.startsWith("p=")).hasSize(1);
    }

    @Test
    void aLocalFileIsLoadedIntoAHiveTextTable() throws IOException {
        Path file = Files.writeString(local.resolve("rows.txt"), "1,a\n");
        run(
                "CREATE EXTERNAL TABLE t (n INT, s STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '$/t'",
                "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t",
                "INSERT INTO t VALUES (2, 'b')");
        assertThat(rows("SELECT * FROM t")).containsExactly("1|a", "2|b");
    }

    @Test
    void oneFileIsReplaced() {
        for (int rows : List.of(3, 200_000)) {
            session.range(rows)
                    .write()
                    .mode("overwrite")
                    .option("singleFile", true)
                    .parquet(base + "/one.parquet");
            assertThat(rows("SELECT count(DISTINCT id) FROM '$/one.parquet'")).containsExactly(String.valueOf(rows));
        }
    }

    @Test
    void aWriteThatFailsChangesNothing() throws IOException {
        String failing = "INSERT OVERWRITE DIRECTORY '$/t' USING csv SELECT 1 DIV (id - 9000) FROM range(10000)";
        refused(failing, "DIVIDE_BY_ZERO");
        assertThat(Files.exists(path("t"))).isFalse();
        run("INSERT OVERWRITE DIRECTORY '$/t' USING csv SELECT 5");
        List<String> before = files("t");
        refused(failing, "DIVIDE_BY_ZERO");
        assertThat(files("t")).isEqualTo(before);
    }

    @Test
    void whatHoldsMoreThanATableIsNotOverwritten() throws Exception {
        put("keep", "x");
        refused("INSERT OVERWRITE DIRECTORY '" + root() + "/' USING csv SELECT 1", "UNSUPPORTED_OVERWRITE.PATH");
    }

    /** The writer died with one file moved, one copied but not yet removed, one untouched, and its lease in place. */
    @Test
    void aReaderCompletesTheCommitOfADeadWriter() throws IOException {
        put("t/old.csv", "0\n");
        put("t/a.csv", "1\n");
        put("t/b.csv", "2\n");
        put("t/.mullion-write-x/b", "2\n");
        put("t/.mullion-write-x/c", "3\n");
        put("t/" + TableLock.FILE, "x");
        put("t/.mullion.leases/x.500", "");
        put("t/" + Journal.FILE, """
                mullion-journal 1
                remove old.csv
                move .mullion-write-x%2Fa a.csv
                move .mullion-write-x%2Fb b.csv
                move .mullion-write-x%2Fc c.csv
                """);
        assertThat(rows("SELECT * FROM csv.`$/t`")).containsExactly("1", "2", "3");
        assertThat(files("t")).containsExactlyInAnyOrder("a.csv", "b.csv", "c.csv", Journal.SUCCESS, TableLock.FILE);
    }

    /** {@code -Dkills=20} makes a longer trial, in which every other kill comes at a random time. */
    @Test
    void aWriterThatIsKilledLeavesAWholeTable() throws Exception {
        for (int kill = 0; kill < Integer.getInteger("kills", 1); kill++) {
            Process writer = EndlessWriter.start(base + "/t", settings);
            try {
                int done = Integer.parseInt(writer.inputReader().readLine());
                Thread.sleep(kill % 2 == 0 ? 0 : new Random().nextInt(2000));
                while (kill % 2 == 0 && writer.isAlive() && !Files.exists(path("t/" + Journal.FILE))) {
                    Thread.sleep(1);
                }
                assertThat(writer.isAlive()).isTrue();
                writer.destroyForcibly().waitFor();
                shortenLeases("t");
                assertThat(rows("SELECT count(*), count(DISTINCT n), min(n) >= " + done + " FROM parquet.`$/t`"))
                        .containsExactly(EndlessWriter.ROWS + "|1|true");
            } finally {
                writer.destroyForcibly();
            }
        }
    }

    /** A term that is short from the start would lapse under a writer that is merely slow. */
    private void shortenLeases(String table) throws IOException {
        for (String file : files(table)) {
            if (file.startsWith(".mullion.leases/")) {
                put(table + "/" + file.replaceFirst("\\d+$", "2000"), "");
                Files.deleteIfExists(path(table + "/" + file));
            }
        }
    }

    @Test
    void ofWritersAtTheSameTimeOneWinsAndListingsAreWhole() {
        Consumer<Integer> overwrite = value -> {
            try (Session own = newSession()) {
                own.sql("SELECT " + value + " AS n, id AS p FROM range(4)")
                        .write()
                        .mode("overwrite")
                        .partitionBy("p")
                        .csv(base + "/t");
            }
        };
        overwrite.accept(0);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            CompletableFuture<Void> writers = CompletableFuture.allOf(IntStream.rangeClosed(1, 3)
                    .mapToObj(value -> CompletableFuture.runAsync(() -> overwrite.accept(value), threads))
                    .toArray(CompletableFuture<?>[]::new));
            do {
                assertThat(session.read().schema("n INT").csv(base + "/t").inputFiles())
                        .extracting(file -> file.substring(file.lastIndexOf('/')))
                        .hasSize(4)
                        .satisfies(names -> assertThat(Set.copyOf(names)).hasSize(1));
            } while (!writers.isDone());
            writers.join();
        }
        assertThat(rows("SELECT count(*), count(DISTINCT _c0) FROM csv.`$/t`")).containsExactly("4|1");
    }

    @Test
    void aStreamingQueryReadsAndWritesEachFileOnce() throws Exception {
        for (int round = 1; round <= 3; round++) {
            put("in/" + (9 - round) + ".json", "{\"n\":" + round + "}\n");
            session.readStream()
                    .schema("n INT")
                    .json(base + "/in")
                    .writeStream()
                    .option("checkpointLocation", local.resolve("checkpoints").toString())
                    .trigger(Trigger.AvailableNow())
                    .format("parquet")
                    .start(base + "/out")
                    .awaitTermination();
        }
        assertThat(rows("SELECT * FROM parquet.`$/out`")).containsExactly("1", "2", "3");
    }

    @Test
    void declaredTablesAreCopiedOnceUnderCheckpoints() throws IOException {
        put("in/a.csv", "1\n2\n");
        settings.put("execution.runtime-mode", "streaming");
        settings.put("execution.checkpointing.dir", local.resolve("checkpoints").toString());
        for (int run = 0; run < 2; run++) {
            try (Session own = newSession()) {
                for (String name : List.of("in", "out")) {
                    rows(
                            own,
                            "CREATE TABLE `" + name + "` (n INT) WITH ('connector' = 'filesystem', 'path' = '$/" + name
                                    + "', 'format' = 'csv')");
                }
                rows(own, "INSERT INTO `out` SELECT * FROM `in`");
            }
        }
        assertThat(rows("SELECT * FROM csv.`$/out`")).containsExactly("1", "2");
        assertThat(files("out")).hasSize(1);
    }

    @Test
    void aDataStreamReadsAndWritesText() throws Exception {
        put("in/a.txt", "one\ntwo\n");
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        Configuration configuration = new Configuration();
        settings.forEach(configuration::setString);
        environment.configure(configuration);
        environment
                .readTextFile(base + "/in")
                .sinkTo(FileSink.<String>forRowFormat(
                                new dev.mullion.connector.files.datastream.Path(base + "/out"),
                                new SimpleStringEncoder<>())
                        .build());
        environment.execute();
        assertThat(rows("SELECT * FROM text.`$/out`")).containsExactly("one", "two");
    }

    @Test
    void aPieceIsReadAfterItHasTravelled() throws Exception {
        session.range(10).write().parquet(base + "/t");
        TableSpec spec = new TableSpec("parquet", Map.of("path", base + "/t"), null, List.of());
        ReadableTable table = (ReadableTable)
                new FileTables().open(spec, new Settings(settings)).orElseThrow();
        Piece sent = table.pieces(List.of(0), List.of()).getFirst();
        assertThat(sent.toString()).doesNotContain(Servers.SECRET_KEY);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(sent);
        }
        Piece arrived = (Piece) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        try (BatchReader reader = arrived.open(100)) {
            assertThat(reader.next().size()).isEqualTo(10);
        }
    }

    @Test
    void aWarehouseAndCheckpointsAreRefused() {
        refused("CREATE DATABASE d LOCATION '$/d'", "must be a local folder");
        assertThatThrownBy(() -> session.readStream()
                        .format("rate")
                        .load()
                        .writeStream()
                        .option("checkpointLocation", base + "/checkpoints")
                        .format("noop")
                        .start())
                .hasMessageContaining("local folders only");
        run("SET spark.sql.warehouse.dir=$/warehouse");
        refused("CREATE TABLE t (n INT) USING csv", "spark.sql.warehouse.dir must be a local folder");
    }
}
