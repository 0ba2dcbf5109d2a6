package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two real processes work on one warehouse at the same time. */
@Timeout(120)
class SharedWarehouseTest {
    private static final int ROUNDS = 25;

    @TempDir
    Path folder;

    @Test
    void neitherLosesWhatTheOtherWrites() throws IOException, InterruptedException {
        try (Session session = Session.builder()
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .create()) {
            session.execute("CREATE TABLE log (round INT, writer STRING) PARTITIONED BY (writer)");
            session.execute("CREATE TABLE outside (round INT, part STRING) PARTITIONED BY (part) LOCATION '%s'"
                    .formatted(folder.resolve("outside")));
            session.execute("CREATE TABLE whole AS SELECT 'none' AS writer, id FROM range(100)");
            List<Process> writers = List.of(start(), start());
            try {
                // Both are up before either starts, so their statements interleave.
                for (Process writer : writers) {
                    send(writer, "SET spark.sql.warehouse.dir=" + folder.resolve("warehouse") + ";");
                    assertThat(writer.inputReader(UTF_8).readLine()).startsWith("{\"columns\"");
                }
                send(writers.getFirst(), script("a"));
                send(writers.getLast(), script("b"));
                List<String> errors = new ArrayList<>();
                for (Process writer : writers) {
                    writer.outputWriter(UTF_8).close();
                }
                for (Process writer : writers) {
                    writer.inputReader(UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("{\"error\""))
                            .forEach(errors::add);
                    writer.waitFor();
                }
                assertThat(errors)
                        .as("each race for a name has one loser")
                        .hasSize(ROUNDS)
                        .allMatch(line -> line.contains("TABLE_OR_VIEW_ALREADY_EXISTS"));
            } finally {
                writers.forEach(Process::destroyForcibly);
            }
            assertThat(session.table("log").distinct().count()).isEqualTo(2 * ROUNDS);
            assertThat(session.table("log").count()).isEqualTo(2 * ROUNDS);
            assertThat(session.table("outside").count()).isEqualTo(2 * ROUNDS);
            assertThat(session.sql("SHOW TBLPROPERTIES log").count()).isEqualTo(2 * ROUNDS);
            assertThat(session.catalog().listTables()).hasSize(3 + ROUNDS);
            for (String table : Stream.concat(
                            Stream.of("whole"), IntStream.range(0, ROUNDS).mapToObj(round -> "raced" + round))
                    .toList()) {
                assertThat(session.sql("SELECT count(*), count(DISTINCT writer) FROM " + table)
                                .first())
                        .hasToString("[100,1]");
            }
        }
    }

    private static String script(String writer) {
        return IntStream.range(0, ROUNDS)
                .mapToObj(round -> """
                        CREATE TABLE raced%2$d AS SELECT '%1$s' AS writer, id FROM range(100);
                        INSERT INTO log VALUES (%2$d, '%1$s');
                        INSERT INTO outside VALUES (%2$d, '%1$s%2$d');
                        ALTER TABLE log SET TBLPROPERTIES (%1$s%2$d = 'set');
                        INSERT OVERWRITE whole SELECT '%1$s', id FROM range(100);
                        CREATE TABLE brief_%1$s LIKE log;
                        DROP TABLE brief_%1$s;
                        """.formatted(writer, round))
                .collect(Collectors.joining());
    }

    private static Process start() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "sql",
                        "--format",
                        "json",
                        "--continue-on-error")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static void send(Process process, String sql) throws IOException {
        process.outputWriter(UTF_8).append(sql).append('\n').flush();
    }
}
