package dev.mullion.checkpoint;

import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.engine.clock.Clock;
import dev.mullion.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A session with a stream of seeded events, a function that disturbs the job, and a folder for its output. */
final class Events implements AutoCloseable {
    static final int ROWS = 4000;

    final Session session;
    private final Path folder;

    /** {@code each} is called for every event that a job reads. */
    Events(Path folder, Map<String, String> settings, Runnable each) {
        this(folder, settings, each, Clock.system());
    }

    Events(Path folder, Map<String, String> settings, Runnable each, Clock clock) {
        this.folder = folder;
        Session.Builder builder = Session.builder()
                .clock(clock)
                .config("execution.runtime-mode", "streaming")
                .config("spark.sql.session.timeZone", "UTC")
                .config("mullion.batch.size", "37");
        settings.forEach(builder::config);
        session = builder.create();
        UDF1<Long, Boolean> passes = id -> {
            each.run();
            return true;
        };
        session.udf().register("passes", passes, DataTypes.BooleanType);
        session.execute("""
                CREATE TABLE stored (id BIGINT, k STRING, millis BIGINT, ts AS TO_TIMESTAMP_LTZ(millis, 3),
                  WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')""".formatted(input(folder)));
        session.execute("CREATE TEMP VIEW t AS SELECT * FROM stored WHERE passes(id)");
        session.execute("""
                CREATE TABLE lines (line STRING) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv',
                  'sink.rolling-policy.file-size' = '4kb')""".formatted(folder.resolve("out")));
    }

    static Map<String, String> checkpointsIn(Path folder) {
        return Map.of(
                "execution.checkpointing.dir",
                folder.resolve("checkpoints").toString(),
                "execution.checkpointing.interval",
                "1 ms");
    }

    /** Called for an event. Returns once the caller has told its job to stop, so that the job cannot end first. */
    static void stop(Thread caller) {
        caller.interrupt();
        Set<Thread.State> waits = Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING);
        while (!Thread.currentThread().isInterrupted()
                && (caller.isInterrupted() || !waits.contains(caller.getState()))) {
            LockSupport.parkNanos(100_000);
        }
    }

    /** Called for an event. Checkpoints come between batches, so the job is slowed and not held until it has one. */
    static boolean crawlUntilCheckpoint(Path folder) {
        boolean exists = hasCheckpoint(folder);
        LockSupport.parkNanos(exists ? 0 : 5_000_000);
        return exists;
    }

    static boolean hasCheckpoint(Path folder) {
        return folder.resolve("checkpoints").toFile().list((parent, name) -> name.startsWith("checkpoint-")).length > 0;
    }

    static Path input(Path folder) {
        return folder.resolve("events.csv");
    }

    /** Times are distinct. About one event in twenty is further behind than the watermark allows. */
    static void write(Path folder, boolean someAreLate) throws IOException {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder();
        Set<Long> used = new HashSet<>();
        for (long id = 0; id < ROWS; id++) {
            long millis = 1_000_000 + 50 * id - random.nextInt(someAreLate && random.nextInt(20) == 0 ? 9000 : 800);
            while (!used.add(millis)) {
                millis++;
            }
            text.append("%d,key%d,%d\n".formatted(id, random.nextInt(20), millis));
        }
        Files.createDirectories(folder);
        Files.writeString(input(folder), text);
    }

    /** Writes each row of the query as one line. */
    void insert(String query) {
        session.execute("INSERT INTO lines SELECT CAST(struct(*) AS STRING) FROM (" + query + ")");
    }

    /** The visible lines, sorted. */
    List<String> output() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(folder.resolve("out"))) {
            if (!file.getFileName().toString().startsWith(".")) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines.stream().sorted().toList();
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
