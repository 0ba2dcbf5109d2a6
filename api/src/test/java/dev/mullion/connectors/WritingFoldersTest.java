package dev.mullion.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrameWriter;
import dev.mullion.Session;
import dev.mullion.TextRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingFoldersTest {
    @TempDir
    Path root;

    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void theModeSaysWhatBecomesOfAnExistingTable() {
        writer("SELECT 1 AS a").parquet(path());
        assertThatThrownBy(() -> writer("SELECT 2 AS a").parquet(path())).hasMessageContaining("PATH_ALREADY_EXISTS");
        writer("SELECT 1 DIV id AS a FROM range(1)").mode("ignore").parquet(path());
        writer("SELECT 3 AS a").mode("append").parquet(path());
        assertThat(rows()).containsExactlyInAnyOrder("1", "3");
        writer("SELECT 4 AS a").mode("overwrite").parquet(path());
        assertThat(rows()).containsExactly("4");
    }

    @Test
    void aPartitionValueStaysAName() throws IOException {
        String query =
                "SELECT 1 AS a, col1 AS `.p` FROM VALUES ('../../x'), ('..'), ('a=%:'), (NULL), ('__HIVE_DEFAULT_PARTITION__')";
        writer(query).partitionBy(".p").parquet(path());
        assertThat(rows()).containsExactlyInAnyOrderElementsOf(TextRows.joined(session.execute(query)));
        assertThat(files())
                .map(file -> file.substring(0, file.indexOf('/')))
                .contains("%2Ep=..%2F..%2Fx", "%2Ep=a%3D%25%3A", "%2Ep=__HIVE_DEFAULT_PARTITION__");
        assertThat(root.toFile().list()).containsExactly("t");
    }

    @Test
    void anOverwriteReplacesAPartitionHoweverItsFolderSpellsTheNumber() {
        writer("SELECT * FROM VALUES (1, '01', '07'), (2, '01', '08'), (3, '02', '07'), (4, '03', '07') AS v(a, m, d)")
                .partitionBy("m", "d")
                .parquet(path());
        Consumer<String> overwrite = query -> writer(query)
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .partitionBy("m", "d")
                .parquet(path());
        overwrite.accept("SELECT 5 AS a, 1 AS m, 7 AS d");
        overwrite.accept("SELECT 5 AS a, 2 AS m, 7 AS d WHERE false");
        assertThat(rows()).containsExactlyInAnyOrder("5|1|7", "2|1|8", "3|2|7", "4|3|7");

        session.execute("CREATE TEMP VIEW v USING parquet OPTIONS (path '%s')".formatted(path()));
        session.execute("INSERT OVERWRITE v PARTITION (m = 2, d) VALUES (6, 9)");
        assertThat(rows()).containsExactlyInAnyOrder("5|1|7", "2|1|8", "6|2|9", "4|3|7");

        // As text, 3 and 03 differ.
        overwrite.accept("SELECT 7 AS a, '3' AS m, '07' AS d");
        assertThat(rows()).contains("4|3|7", "7|3|7");
    }

    @Test
    void manyPartitionsGetAFileEach() throws IOException {
        writer("SELECT id, id % 100 AS p FROM range(20000)").partitionBy("p").parquet(path());
        assertThat(files()).hasSize(100);
        assertThat(rows())
                .hasSize(20_000)
                .allMatch(row ->
                        Long.parseLong(row.split("\\|", -1)[0]) % 100 == Long.parseLong(row.split("\\|", -1)[1]));
    }

    @Test
    void filesEndAtMaxRecords() throws IOException {
        writer("SELECT * FROM range(5)").option("maxRecordsPerFile", 2).parquet(path());
        assertThat(files())
                .hasSize(3)
                .allMatch(name -> name.matches("part-00000-[-0-9a-f]{36}-c00\\d\\.snappy\\.parquet"));
        assertThat(rows()).containsExactly("0", "1", "2", "3", "4");
        assertThat(root.resolve("t/_SUCCESS")).exists();
    }

    @Test
    void anEmptyTableKeepsItsColumnsUntilItGetsRows() throws IOException {
        writer("SELECT id AS p, 'a' AS s FROM range(0)").partitionBy("p").parquet(path());
        assertThat(session.execute("SELECT * FROM '%s'".formatted(path()))
                        .schema()
                        .simpleName())
                .isEqualTo("struct<s:string,p:bigint>");
        writer("SELECT 1 AS p, 'a' AS s").partitionBy("p").mode("append").parquet(path());
        assertThat(rows()).containsExactly("a|1");
        assertThat(files()).hasSize(1);
    }

    @Test
    void anInsertFillsColumnsAndPartitions() {
        declare();
        session.execute("INSERT INTO v PARTITION (p = '2', q) VALUES (3.9, 'z')");
        session.execute("INSERT INTO v BY NAME SELECT 'w' AS q, 3 AS p");
        session.execute("WITH w AS (SELECT 5) INSERT INTO v (p, a) SELECT 4, * FROM w");
        assertThat(rows()).containsExactly("1|1|x", "2|1|y", "3|2|z", "null|3|w", "5|4|null");
        assertThatThrownBy(() -> session.execute("INSERT INTO v VALUES ('1', 1, 'x')"))
                .hasMessageContaining("CANNOT_SAFELY_CAST");
        assertThatThrownBy(() -> session.execute("INSERT INTO v PARTITION (a = 1) VALUES (1, 'x')"))
                .hasMessageContaining("NON_PARTITION_COLUMN");
    }

    @Test
    void anOverwriteReplacesWhatItsModeSays() {
        declare();
        session.execute("INSERT OVERWRITE v PARTITION (p = 2, q = 'x') VALUES (3)");
        session.execute("SET spark.sql.sources.partitionOverwriteMode=dynamic");
        session.execute("INSERT OVERWRITE v VALUES (4, 1, 'y')");
        assertThat(rows()).containsExactly("1|1|x", "4|1|y", "3|2|x");
        session.execute("SET spark.sql.sources.partitionOverwriteMode=static");
        session.execute("INSERT OVERWRITE v PARTITION (p = 1, q) VALUES (5, 'z')");
        assertThat(rows()).containsExactly("5|1|z", "3|2|x");
        session.execute("INSERT OVERWRITE v SELECT a + 1, p, q FROM v WHERE p = 2");
        assertThat(rows()).containsExactly("4|2|x");
        assertThat(root.resolve("t/p=1")).doesNotExist();
    }

    @Test
    void aFailedWriteChangesNothing() throws IOException {
        String failing = "SELECT CAST(1 DIV (id - 9000) AS INT) AS a, 1 AS p, 'x' AS q FROM range(10000)";
        assertThatThrownBy(() -> writer(failing).parquet(path())).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(root).isEmptyDirectory();
        declare();
        List<String> before = files();
        assertThatThrownBy(() -> session.execute("INSERT OVERWRITE v " + failing))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> session.execute("INSERT OVERWRITE v VALUES (1, 7, lpad('x', 300, 'x'))"))
                .hasMessageContaining("too long");
        assertThatThrownBy(() -> writer("SELECT 1 AS a").mode("append").parquet(path()))
                .hasMessageContaining("partitioned by [p, q]");
        assertThatThrownBy(() -> writer("SELECT 1 a, 1 p, 1 q")
                        .partitionBy("p", "q")
                        .mode("append")
                        .csv(path()))
                .hasMessageContaining("another format");
        assertThat(files()).isEqualTo(before);
        assertThat(root.resolve("t").toFile().list()).containsExactlyInAnyOrder("p=1", "_SUCCESS", ".mullion.lock");
    }

    @Test
    void aCancelledWriteChangesNothing() throws Exception {
        declare();
        List<String> before = files();
        try (Background write = new Background(
                () -> session.execute("INSERT OVERWRITE v SELECT 1, 1, 'x' FROM range(10000000000000)"))) {
            write.await(() -> files().size() > before.size() + 1);
            assertThat(rows()).hasSize(2);
        }
        assertThat(files()).isEqualTo(before);
    }

    /** EXPLAIN makes the checks and runs nothing. */
    @Test
    void anOverwriteRefusesWhatIsNoTable() throws IOException {
        Files.createDirectories(root.resolve("project/.git"));
        Path link = Files.createSymbolicLink(root.resolve("link"), root.resolve("project"));
        for (Object folder : List.of("/", ".", "..", System.getProperty("user.home"), link, root.resolve("project"))) {
            assertThatThrownBy(() -> session.execute(
                            "EXPLAIN INSERT OVERWRITE DIRECTORY '%s' USING csv SELECT 1".formatted(folder)))
                    .hasMessageContaining("UNSUPPORTED_OVERWRITE");
        }
    }

    @Test
    void writersThatRunAtOnceAllCount() {
        declare();
        List<CompletableFuture<Void>> writers = IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 5)
                                .forEach(turn -> session.execute("INSERT INTO v VALUES (0, 1, 'x'), (0, 2, 'y')")),
                        task -> Thread.ofPlatform().start(task)))
                .toList();
        while (!writers.stream().allMatch(CompletableFuture::isDone)) {
            assertThat(rows().size()).isEven();
        }
        writers.forEach(CompletableFuture::join);
        assertThat(rows()).hasSize(42);
    }

    private void declare() {
        writer("SELECT * FROM VALUES (1, 1, 'x'), (2, 1, 'y') AS t(a, p, q)")
                .partitionBy("p", "q")
                .parquet(path());
        session.execute("CREATE TEMP VIEW v USING parquet OPTIONS (path '%s')".formatted(path()));
    }

    private DataFrameWriter writer(String query) {
        return session.sql(query).write();
    }

    private String path() {
        return root.resolve("t").toString();
    }

    private List<String> rows() {
        return TextRows.joined(session.execute("SELECT * FROM parquet.`%s`".formatted(path())));
    }

    /** The files of data, staged ones too. */
    private List<String> files() throws IOException {
        try (Stream<Path> paths = Files.walk(root.resolve("t"))) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> root.resolve("t").relativize(file).toString())
                    .filter(name -> !name.matches("_SUCCESS|\\.mullion\\.lock|.*/lease.*"))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException renamedMeanwhile) {
            return files();
        }
    }
}
