package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Kills real processes with SIGKILL while they write a table, and checks in a new process that each left the old table or
 * the new one. Run it from the repository's root with {@code java} and this file's path, and give the number of kills.
 */
public final class KillTrial {
    private static final int ROWS = 200_000;
    private static final int PARTITIONS = 40;
    private static final String HIVE = "USING hive";
    private static final String LEFTOVER = ".*\\.mullion-(write|change)-.*";
    private static final String SUMMARY = "SELECT concat_ws(':', version, count(*), sum(id), count(DISTINCT p)) AS line"
            + " FROM t GROUP BY version ORDER BY version";

    /** How a write treats the rows that are there. */
    private enum Write {
        OVERWRITE("INSERT OVERWRITE t"),
        APPEND("INSERT INTO t"),
        REPLACE("CREATE OR REPLACE TABLE t PARTITIONED BY (p) AS");

        private final String start;

        Write(String start) {
            this.start = start;
        }
    }

    private final Path warehouse;
    private final Path table;
    private final Write write;

    /** What follows the columns in CREATE TABLE, or empty for a folder that the catalog does not know. */
    private final String clauses;

    private final SplittableRandom random = new SplittableRandom();

    /** The writes whose rows the table holds. */
    private List<Integer> versions = List.of();

    private KillTrial(Path parent, Write write, String clauses) throws IOException {
        warehouse = Files.createTempDirectory(parent, "warehouse");
        table = warehouse.resolve("t");
        this.write = write;
        this.clauses = clauses;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("kill-trial");
        int kills = Integer.parseInt(arguments[0]);
        for (String clauses : List.of("", "USING parquet", "USING parquet LOCATION '${table}'", HIVE)) {
            new KillTrial(folder, Write.OVERWRITE, clauses).run(kills);
            new KillTrial(folder, Write.APPEND, clauses).run(kills);
        }
        new KillTrial(folder, Write.REPLACE, "USING parquet").run(kills);
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    private void run(int kills) throws IOException, InterruptedException {
        Process first = start();
        if (clauses.isEmpty()) {
            ask(
                    first,
                    "INSERT OVERWRITE DIRECTORY '%s/p=0' USING parquet SELECT 0 AS version, id FROM range(0)"
                            .formatted(table));
        }
        declare(first);
        if (!clauses.isEmpty()) {
            ask(
                    first,
                    "CREATE TABLE t (version INT, id BIGINT, p BIGINT) PARTITIONED BY (p) "
                            + clauses.replace("${table}", table.toString()));
        }
        long started = System.nanoTime();
        ask(first, insert(0));
        long writeNanos = System.nanoTime() - started;
        versions = List.of(0);
        int inCommit = 0;
        int kept = 0;
        Process process = first;
        for (int version = 1; version <= kills; version++) {
            send(process, insert(version));
            waitForMoment(process, version % 2 == 0, writeNanos);
            process.destroyForcibly().waitFor();
            boolean wasCommitting = Files.exists(journal());
            process = start();
            declare(process);
            boolean isNew = check(process, version);
            require(isNew || !wasCommitting, "A write with a journal was not completed.");
            inCommit += wasCommitting ? 1 : 0;
            kept += isNew ? 0 : 1;
        }
        ageLeftovers();
        ask(process, insert(kills + 1));
        require(check(process, kills + 1), "The last write is missing.");
        process.getOutputStream().close();
        process.waitFor();
        try (Stream<Path> paths = Files.walk(warehouse)) {
            require(paths.noneMatch(path -> path.toString().matches(LEFTOVER)), "Dead writers' files are left.");
        }
        System.out.printf(
                "%s (%s): %d kills left the old table %d times and the new one %d times; %d fell inside the commit.%n",
                write.start, clauses.isEmpty() ? "a folder" : clauses, kills, kept, kills - kept, inCommit);
    }

    /** The folder of a writer that died before it had its lease is removed only after an hour. */
    private void ageLeftovers() throws IOException {
        try (Stream<Path> paths = Files.walk(warehouse)) {
            for (Path path :
                    paths.filter(found -> found.toString().matches(LEFTOVER)).toList()) {
                Files.setLastModifiedTime(path, FileTime.fromMillis(0));
            }
        }
    }

    /** Waits for a random moment of the whole write, or of its commit. */
    private void waitForMoment(Process process, boolean inCommit, long writeNanos) throws IOException {
        while (inCommit
                && process.isAlive()
                && !Files.exists(journal())
                && !process.inputReader(UTF_8).ready()) {
            LockSupport.parkNanos(100_000);
        }
        LockSupport.parkNanos(random.nextLong(!inCommit ? writeNanos : write == Write.REPLACE ? 500_000 : 5_000_000));
    }

    /** Returns whether the table is the new one. */
    private boolean check(Process process, int version) throws IOException {
        List<Integer> after = write != Write.APPEND
                ? List.of(version)
                : Stream.concat(versions.stream(), Stream.of(version)).toList();
        String answer = ask(process, SUMMARY);
        boolean isNew = answer.endsWith(summaryOf(after));
        require(
                isNew || answer.endsWith(summaryOf(versions)),
                table + " is neither the old nor the new table: " + answer);
        versions = isNew ? after : versions;
        return isNew;
    }

    private static String summaryOf(List<Integer> versions) {
        return versions.stream()
                .map(version -> "[\"%d:%d:%d:%d\"]".formatted(version, ROWS, ROWS * (ROWS - 1L) / 2, PARTITIONS))
                .collect(Collectors.joining(",", "\"rows\":[", "]}"));
    }

    /**
     * Each write moves on by a partition, so that an overwrite also removes and makes folders. In a Hive table it does not,
     * since an overwrite there keeps the partitions that get no rows.
     */
    private String insert(int version) {
        return "%s SELECT %d AS version, id, id %% %d + %d AS p FROM range(%d)"
                .formatted(write.start, version, PARTITIONS, clauses.equals(HIVE) ? 0 : version, ROWS);
    }

    private Path journal() {
        return write == Write.REPLACE ? warehouse.resolve(".mullion/journal") : table.resolve(".mullion.journal");
    }

    private void declare(Process process) throws IOException {
        ask(
                process,
                clauses.isEmpty()
                        ? "CREATE TEMP VIEW t USING parquet OPTIONS (path '%s')".formatted(table)
                        : "SET spark.sql.warehouse.dir=" + warehouse);
    }

    private static Process start() throws IOException {
        return new ProcessBuilder("bin/mullion", "sql", "--format", "json")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static void send(Process process, String sql) throws IOException {
        process.outputWriter(UTF_8).append(sql).append(";\n").flush();
    }

    @SuppressWarnings("CanIgnoreReturnValueSuggester") // This file runs by itself, without libraries.
    private static String ask(Process process, String sql) throws IOException {
        send(process, sql);
        String answer = String.valueOf(process.inputReader(UTF_8).readLine());
        require(answer.startsWith("{\"columns\""), sql + " gave " + answer);
        return answer;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
