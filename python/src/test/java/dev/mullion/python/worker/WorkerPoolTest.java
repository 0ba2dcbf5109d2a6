package dev.mullion.python.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What a client cannot bring about. The rest is checked with a real one, in conformance/workers. */
@Tag("servers")
@EnabledIfEnvironmentVariable(named = "PYSPARK_PYTHON", matches = ".+")
class WorkerPoolTest {
    private static final StructType TEXT = new StructType().add("text", ScalarType.STRING);

    private static final Duration NEVER = Duration.ofDays(1);

    private WorkerPool pool = new WorkerPool(1, Duration.ofMillis(50), NEVER, NEVER);

    @TempDir
    Path uploads;

    @AfterEach
    void endWorkers() {
        List.of("first", "second").forEach(pool::end);
    }

    @Test
    void aSerializedTaskBringsItsUploadsAndItsWorkerEndsWhenIdle() throws Exception {
        pool = new WorkerPool(1, NEVER, Duration.ofMillis(50), NEVER);
        Path module = Files.createDirectory(uploads.resolve("pyfiles")).resolve("greeting.py");
        Files.writeString(module, "WORD = 'hello'");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(task("first", "f'{__import__(\"greeting\").WORD} {os.getpid()}'"));
        }
        Files.delete(module);

        String[] words = call((Task) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .split(" ");
        assertThat(words[0]).isEqualTo("hello");
        awaitExit(Long.parseLong(words[1]));
    }

    @Test
    void atTheLimitABusyWorkerIsAwaitedBrieflyAndAnIdleOneMakesRoom() throws Exception {
        Task first = task("first", "os.getpid()");
        Task second = task("second", "os.getpid()");
        long pid = Long.parseLong(call(first));
        Conversation busy = new Conversation(pool, first);
        assertThatThrownBy(() -> call(second)).hasMessageContaining("LIMIT_EXCEEDED.PYTHON_WORKERS");
        busy.close();

        assertThat(Long.parseLong(call(second))).isNotEqualTo(pid);
        awaitExit(pid);
    }

    /** So it is after a LIMIT, or after a result that was refused. */
    @Test
    void aFunctionWhoseResultsAreUnwantedCostsNoWorker() throws IOException {
        Task pid = task("first", "os.getpid()");
        String before = call(pid);
        Task copies =
                task("first", "lambda batches: batches, StructType().add('text', 'string')", Kind.PARTITION, TEXT);
        try (Conversation conversation = new Conversation(pool, copies)) {
            conversation.start(0);
            assertThat(conversation.listen()).isEmpty();
            conversation.feed(new Batch(1, Values.constant(ScalarType.STRING, "a", 1)));
            assertThat(conversation.listen()).hasSize(1);
        }
        assertThat(call(pid)).isEqualTo(before);
    }

    private static void awaitExit(long pid) {
        ProcessHandle.of(pid).ifPresent(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)));
    }

    private String call(Task task) {
        try (Conversation conversation = new Conversation(pool, task)) {
            Batch results = conversation.call(new Batch(1), Conversation.NO_RANGES, 0);
            return (String) Values.get(results.column(0), 0, ScalarType.STRING);
        }
    }

    private Task task(String owner, String expression) throws IOException {
        return task(owner, "lambda: " + expression + ", StringType()", Kind.VALUES, new StructType());
    }

    private Task task(String owner, String functionAndType, Kind kind, StructType input) throws IOException {
        Launch launch = Launch.of(owner, Settings.DEFAULTS, Map.of(), new Uploads(uploads));
        String script = """
                import os, sys
                from pyspark import cloudpickle
                from pyspark.sql.types import StringType, StructType
                print("%%d.%%d" %% sys.version_info[:2], cloudpickle.dumps((%s)).hex(), end="")
                """.formatted(functionAndType);
        Process python = new ProcessBuilder(launch.program(), "-c", script).start();
        String[] answer = new String(python.getInputStream().readAllBytes(), UTF_8).split(" ");
        Task.Style style = new Task.Style(kind, false, List.of(), 0, Map.of());
        Pickle code = new Pickle(HexFormat.of().parseHex(answer[1]), answer[0]);
        return Task.of("f", launch, code, style, input, TEXT, Settings.DEFAULTS);
    }
}
