package dev.mullion.cluster.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A job that a thread of the test waits for, while the test watches it through Flink's REST interface. */
final class Running implements AutoCloseable {
    private static final Pattern SAVEPOINT = Pattern.compile("state-recovery.path to (\\S+)\\.$");

    private static final Pattern TASK_MANAGER = Pattern.compile("\"taskmanager-(\\d)-");

    private final FutureTask<Object> outcome;
    private final Thread thread;
    private String path = "";

    /** Returns when the job runs. It must be the only one that does. */
    Running(Runnable job) throws Exception {
        outcome = new FutureTask<>(job, "ended");
        thread = Thread.ofPlatform().daemon().start(outcome);
        try {
            await("the job to run", this::findPath);
        } catch (Exception | AssertionError failure) {
            close(); // Or the job would take the slots of the tests that follow.
            throw failure;
        }
    }

    private boolean findPath() throws IOException {
        for (JsonNode each : Streams.ask("/jobs").get("jobs")) {
            if (each.get("status").asText().equals("RUNNING")) {
                path = "/jobs/" + each.get("id").asText();
            }
        }
        return !path.isEmpty();
    }

    JsonNode ask(String below) throws IOException {
        return Streams.ask(path + below);
    }

    /** The number of one that runs a task of the job. */
    int taskManager() throws Exception {
        String vertex = "/vertices/" + ask("").at("/vertices/0/id").asText();
        Matcher id = TASK_MANAGER.matcher("");
        await("a task's place", () -> id.reset(ask(vertex).toString()).find());
        return Integer.parseInt(id.group(1));
    }

    /** Fails at once if the job does. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        Streams.await(what, () -> {
            if (outcome.isDone()) {
                outcome.get();
            }
            return condition.call();
        });
    }

    /** Interrupts the job's caller, as Ctrl-C does, and gives the savepoint that this takes. */
    String stop() throws InterruptedException {
        List<String> notices = new CopyOnWriteArrayList<>();
        try (Notices.Diversion ignored = Notices.divert(notices::add)) {
            close();
        }
        Matcher savepoint = SAVEPOINT.matcher(String.join("\n", notices));
        assertThat(savepoint.find()).as("a savepoint in %s", notices).isTrue();
        return savepoint.group(1);
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }
}
