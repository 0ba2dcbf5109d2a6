package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.cluster.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One engine's turn at a suite. Its queries share a process, as they would in a user's session. */
final class Trial implements AutoCloseable {
    /** A slow query is not repeated once its counted runs have taken this long. */
    private static final double ENOUGH_SECONDS = 30;

    private final Engine engine;
    private final ProcessBuilder command;
    private final @Nullable LocalCluster cluster;
    private final Duration timeLimit;
    private final Suite suite;
    private final Path data;
    private final KeptMeasurements kept;
    private @Nullable EngineProcess process;

    Trial(Engine engine, Suite suite, Path data, @Nullable LocalCluster cluster, Duration timeLimit)
            throws IOException, InterruptedException {
        this(
                engine,
                new ProcessBuilder(
                        suite.jobs()
                                ? engine.prepareJobs()
                                : cluster == null ? engine.prepareSql() : engine.prepareSql(cluster)),
                suite,
                data,
                cluster,
                timeLimit);
    }

    /** A turn of the process that {@code command} starts. */
    Trial(Engine engine, ProcessBuilder command, Suite suite, Path data) {
        this(engine, command, suite, data, null, EngineProcess.USUAL_TIME_LIMIT);
    }

    private Trial(
            Engine engine,
            ProcessBuilder command,
            Suite suite,
            Path data,
            @Nullable LocalCluster cluster,
            Duration timeLimit) {
        this.engine = engine;
        this.command = command;
        this.cluster = cluster;
        this.timeLimit = timeLimit;
        this.suite = suite;
        this.data = data;
        kept = new KeptMeasurements(data.resolve(engine + (cluster == null ? "" : "-cluster") + "-measurements"));
    }

    /** The measurement that an earlier trial kept under this name, or else a new one. */
    Measurement reuse(String query, String sql, int runs) throws IOException, InterruptedException {
        Optional<Measurement> earlier = kept.find(query, sql);
        return earlier.isPresent() ? earlier.get() : measure(query, sql, runs);
    }

    /** The median of {@code runs} runs after one that is not counted, or that one if {@code runs} is 0. */
    Measurement measure(String query, String sql, int runs) throws IOException, InterruptedException {
        try {
            Measurement first = runOnce(sql);
            List<Double> times = new ArrayList<>();
            double total = 0;
            while (times.size() < runs && total < ENOUGH_SECONDS) {
                Measurement next = runOnce(sql);
                if (!next.agreesWith(first)) {
                    throw new IOException("Two runs gave different answers.");
                }
                times.add(next.seconds());
                total += next.seconds();
            }
            Measurement result =
                    new Measurement(times.isEmpty() ? first.seconds() : median(times), answer(query, sql, first));
            kept.keep(query, sql, result);
            return result;
        } catch (IOException failure) {
            System.err.println(engine + ", " + query + ": " + failure.getMessage());
            close();
            if (cluster != null) {
                cluster.cancelJobs(); // The job of a client that was killed would slow the next.
            }
            return Measurement.FAILED;
        }
    }

    private JsonNode answer(String query, String sql, Measurement run) throws IOException, InterruptedException {
        String summary = suite.summaryOf(query);
        if (summary != null) {
            return EngineProcess.askDuckdb(summary, data, data.resolve("check.log"));
        }
        InsertCheck check = suite.check();
        return check == null ? run.rows() : check.summarize(started(), sql, data);
    }

    private Measurement runOnce(String sql) throws IOException {
        if (suite.launch()) {
            close();
        }
        long launched = System.nanoTime();
        EngineProcess running = started();
        long start = suite.launch() ? launched : System.nanoTime();
        JsonNode rows = running.runAll(List.of(sql.split(";\n", -1)), data);
        return new Measurement((System.nanoTime() - start) / 1e9, rows);
    }

    private EngineProcess started() throws IOException {
        EngineProcess running = process;
        if (running == null) {
            running = new EngineProcess(command, data.resolve(engine + ".log"), timeLimit);
            process = running;
            running.runAll(suite.setupFor(engine), data);
        }
        return running;
    }

    private static double median(List<Double> times) {
        List<Double> sorted = times.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    @Override
    public void close() throws IOException {
        EngineProcess ending = process;
        process = null;
        if (ending != null) {
            ending.close();
        }
    }
}
