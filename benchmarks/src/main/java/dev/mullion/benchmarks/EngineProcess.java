package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A running engine, spoken to through the statement protocol. */
final class EngineProcess implements AutoCloseable {
    static final Duration USUAL_TIME_LIMIT = Duration.ofMinutes(10);

    private static final long EXIT_SECONDS = 10;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path log;
    private final Duration timeLimit;
    private final Process process;

    /** Starts the engine, whose standard error goes to {@code log}. */
    EngineProcess(List<String> command, Path log) throws IOException {
        this(new ProcessBuilder(command), log);
    }

    EngineProcess(ProcessBuilder command, Path log) throws IOException {
        this(command, log, USUAL_TIME_LIMIT);
    }

    EngineProcess(ProcessBuilder command, Path log, Duration timeLimit) throws IOException {
        this.log = log;
        this.timeLimit = timeLimit;
        process = command.redirectError(Redirect.to(log.toFile())).start();
    }

    /** The statement's rows. An error, a crash and a statement that takes too long are exceptions. */
    JsonNode run(String sql) throws IOException {
        Future<?> timeout = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(timeLimit.toSeconds(), TimeUnit.SECONDS));
        String line;
        try {
            process.outputWriter(UTF_8).append(sql).append("\n;\n").flush();
            line = process.inputReader(UTF_8).readLine();
        } finally {
            timeout.cancel(false);
        }
        if (line == null) {
            throw new IOException(
                    "The engine ended or took over " + timeLimit.toSeconds() + " seconds. See " + log + ".");
        }
        JsonNode answer = JSON.readTree(line);
        if (answer.has("error")) {
            throw new IOException(answer.at("/error/message").asText());
        }
        return answer.path("rows");
    }

    /** Runs statements in which <code>${data}</code> stands for a folder, and gives the rows of the last. */
    JsonNode runAll(List<String> statements, Path data) throws IOException {
        JsonNode rows = JSON.createArrayNode();
        for (String sql : statements) {
            rows = run(sql.replace("${data}", data.toString()));
        }
        return rows;
    }

    /** The answer of a new DuckDB to one query. */
    static JsonNode askDuckdb(String sql, Path data, Path log) throws IOException, InterruptedException {
        try (EngineProcess duckdb = new EngineProcess(Engine.DUCKDB.prepareSql(), log)) {
            return duckdb.runAll(List.of(sql), data);
        }
    }

    /** Ends the engine's input first, so that it can remove its temporary files. */
    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            process.onExit()
                    .completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS)
                    .join();
        } finally {
            process.destroyForcibly();
        }
    }
}
