package dev.mullion.benchmarks;

import dev.mullion.Session;
import dev.mullion.benchmarks.lambda.CheckpointedJobs;
import dev.mullion.benchmarks.lambda.Workload;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times jobs with 100,000 keys on one thread, without checkpoints and with one each second, in turns. */
@Command(name = "checkpoints", mixinStandardHelpOptions = true)
public final class CheckpointCost implements Callable<Integer> {
    private static final int KEYS = 100_000;
    private static final long WARMING_EVENTS = 3_000_000;

    @Option(names = "--jobs", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Job> jobs = List.of(Job.values());

    @Option(names = "--seconds", description = "About how long each run takes.")
    private double seconds = 10;

    @Option(names = "--rounds", description = "Pairs of runs. The fastest of each kind counts.")
    private int rounds = 3;

    private enum Job {
        TUMBLING,
        SESSION,
        PROCESS,
        SQL_TUMBLE,
        SQL_SESSION,
        SQL_OVER
    }

    public static void main(String[] arguments) {
        System.exit(Commands.execute(new CheckpointCost(), arguments));
    }

    @Override
    public Integer call() throws IOException {
        System.out.println("| Job | Million events a second | With checkpoints | Cost | Checkpoints in a run |");
        System.out.println("|---|---|---|---|---|");
        for (Job job : jobs) {
            time(job, WARMING_EVENTS, Map.of());
            long events = (long) (WARMING_EVENTS * seconds / time(job, WARMING_EVENTS, Map.of()));
            double plain = Double.MAX_VALUE;
            double checkpointed = Double.MAX_VALUE;
            long taken = 0;
            for (int round = 0; round < rounds; round++) {
                plain = Math.min(plain, time(job, events, Map.of()));
                Path folder = Files.createTempDirectory("mullion-checkpoints");
                Map<String, String> settings =
                        Map.of(Settings.CHECKPOINT_FOLDER, folder.toString(), Settings.CHECKPOINT_INTERVAL, "1 s");
                checkpointed = Math.min(checkpointed, time(job, events, settings));
                taken = countAndDelete(folder);
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.1f | %.1f%% | %d |%n",
                    job.name().toLowerCase(Locale.ROOT),
                    events / plain / 1e6,
                    events / checkpointed / 1e6,
                    100 * (1 - plain / checkpointed),
                    taken);
        }
        return 0;
    }

    private static double time(Job job, long events, Map<String, String> settings) {
        long start = System.nanoTime();
        switch (job) {
            case TUMBLING, SESSION, PROCESS ->
                CheckpointedJobs.run(new Workload(Workload.Kind.valueOf(job.name()), KEYS, events), settings);
            case SQL_TUMBLE ->
                sql("count(*) + sum(id) FROM events GROUP BY k, TUMBLE(ts, INTERVAL '5' SECOND)", events, settings);
            case SQL_SESSION ->
                sql("count(*) + sum(id) FROM events GROUP BY k, SESSION(ts, INTERVAL '2' SECOND)", events, settings);
            case SQL_OVER ->
                sql(
                        "sum(id) OVER (PARTITION BY k ORDER BY ts ROWS BETWEEN 9 PRECEDING AND CURRENT ROW) FROM events",
                        events,
                        settings);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** As in the DataStream jobs, each key has an event about once a second of event time. */
    private static void sql(String selection, long events, Map<String, String> settings) {
        Session.Builder builder =
                Session.builder().config("execution.runtime-mode", "streaming").config(Settings.THREADS, "1");
        settings.forEach(builder::config);
        try (Session session = builder.create()) {
            session.execute("""
                    CREATE TABLE events (id BIGINT, k AS pmod(hash(id), %s), ts AS TO_TIMESTAMP_LTZ(id * 1000 DIV %s, 3),
                      WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
                    WITH ('connector' = 'datagen', 'rows-per-second' = '2000000000', 'fields.id.kind' = 'sequence',
                      'fields.id.start' = '1', 'fields.id.end' = '%s')""".formatted(KEYS, KEYS, events));
            session.execute("CREATE TABLE results (total BIGINT) WITH ('connector' = 'blackhole')");
            session.execute("INSERT INTO results SELECT " + selection);
        }
    }

    private static long countAndDelete(Path folder) throws IOException {
        long taken;
        try (CheckpointFolder checkpoints = CheckpointFolder.open(folder.toString())) {
            taken = checkpoints.latestNumber();
        }
        Folders.delete(folder);
        return taken;
    }
}
