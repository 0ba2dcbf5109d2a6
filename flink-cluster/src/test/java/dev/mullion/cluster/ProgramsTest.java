package dev.mullion.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.RunReport;
import dev.mullion.Session;
import dev.mullion.columns.error.Notices;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a program brings to the cluster, and the ways to start one. */
@Tag("servers")
@Timeout(180)
class ProgramsTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    record Visit(String page, int seconds) {}

    @Test
    void localRowsCachesAndLambdasReachTheWorkers() {
        long client = ProcessHandle.current().pid();
        try (Session session = Sessions.onCluster().create()) {
            session.udf()
                    .register(
                            "away",
                            (Integer n) -> ProcessHandle.current().pid() == client ? 0 : n,
                            DataTypes.IntegerType);
            DataFrame visits =
                    session.createDataFrame(List.of(new Visit("a", 1), new Visit("b", 2), new Visit("a", 4)));
            visits.where("seconds > 0").cache().createTempView("visits");
            assertThat(Sessions.rows(session, "SELECT page, sum(away(seconds)) FROM visits GROUP BY page"))
                    .containsExactly("a|5", "b|2");
        }
    }

    @Test
    void aQueryRunsAsDeepAsTheStackOfATaskAllowsAndIsNotRetriedBeyondThat() {
        try (Session session = Sessions.onCluster().create()) {
            String sum = "SELECT sum(id%s) FROM range(0, 4, 1, 2)";
            assertThat(Sessions.rows(session, sum.formatted(" + id".repeat(99))))
                    .containsExactly("600");
            List<String> notices = new CopyOnWriteArrayList<>();
            try (Notices.Diversion ignored = Notices.divert(notices::add)) {
                assertThat(Sessions.outcome(session, sum.formatted(" + id".repeat(5000)))
                                .getFirst())
                        .startsWith("[CLUSTER_JOB_FAILED] The statement is nested too deeply");
            }
            assertThat(notices).isEmpty();
        }
    }

    @Test
    void unparsedValuesAreCounted() {
        try (Session session = Sessions.onCluster().create()) {
            RunReport report = session.execute("SELECT max(to_date(concat('x', id))) FROM range(0, 10, 1, 4)")
                    .forEachBatch(batch -> {});
            assertThat(report.unparsedValues()).isEqualTo(10);
            assertThat(report.unparsedExample()).get().asString().contains("'x");
        }
    }

    @Test
    void aStatementSetWritesEachTable(@TempDir Path folder) {
        try (Session session = Sessions.onCluster()
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .create()) {
            session.execute("CREATE TABLE stored (id BIGINT, p BIGINT) USING parquet PARTITIONED BY (p)");
            session.execute(
                    "CREATE TABLE declared (id BIGINT) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s')"
                            .formatted(folder.resolve("declared")));
            RunReport report = session.execute(
                            "EXECUTE STATEMENT SET BEGIN INSERT INTO stored SELECT id, id % 3 FROM range(0, 100, 1, 4);"
                                    + " INSERT INTO declared SELECT id FROM range(0, 10, 1, 2); END")
                    .commandReport();
            assertThat(report.writtenRows()).isEqualTo(110);
            assertThat(Sessions.rows(
                            session, "SELECT sum(id), count(DISTINCT p), (SELECT sum(id) FROM declared) FROM stored"))
                    .containsExactly("4950|3|45");
        }
    }

    @Test
    void aSourceFileBringsItsClasses(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Twice.java"), """
            import dev.mullion.*;
            public class Twice {
                public static void main(String[] master) {
                    try (Session session = Session.builder().master(master[0]).create()) {
                        session.udf().register("twice", (Long id) -> Helper.twice(id), DataTypes.LongType);
                        System.out.println(session.sql("SELECT sum(twice(id)) FROM range(5)").first().get(0));
                    }
                }
            }
            class Helper {
                static long twice(long number) {
                    return 2 * number;
                }
            }
            """);
        assertThat(java(
                        folder,
                        CLASS_PATH,
                        source.toString(),
                        SharedCluster.get().master()))
                .contains("20");
    }

    /** Names no master. */
    public static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            try (Session session = Session.builder().appName("started by Flink").create()) {
                System.out.println("sum "
                        + session.sql("SELECT sum(id) FROM range(0, 100, 1, 4) GROUP BY id < 0")
                                .first()
                                .get(0));
            }
        }
    }

    @Test
    void flinkRunSuppliesTheCluster(@TempDir Path folder) throws Exception {
        // In the place of a jar that holds them all, the program's libraries are on a class path that every node can
        // read.
        Path jar = folder.resolve("program.jar");
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
        List<String> arguments = new ArrayList<>(List.of(
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "org.apache.flink.client.cli.CliFrontend",
                "run",
                "-p",
                "2"));
        Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.contains("/org/apache/flink/"))
                .forEach(entry ->
                        arguments.addAll(List.of("-C", Path.of(entry).toUri().toString())));
        arguments.addAll(List.of("-c", Program.class.getName(), jar.toString()));

        assertThat(java(folder, LocalCluster.classPath(), arguments.toArray(String[]::new)))
                .contains("sum 4950");
        assertThat(Sessions.latestJob().get("name").asText()).isEqualTo("started by Flink");
    }

    private static List<String> java(Path folder, String classPath, String... arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                classPath);
        builder.command().addAll(List.of(arguments));
        builder.environment().put("FLINK_CONF_DIR", SharedCluster.get().folder().toString());
        Path errors = folder.resolve("errors");
        Process process = builder.directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return lines;
    }
}
