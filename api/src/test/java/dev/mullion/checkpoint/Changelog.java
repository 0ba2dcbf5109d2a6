package dev.mullion.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.MullionException;
import dev.mullion.stream.time.ManualClock;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The table that the printed changes of several runs of one job add up to. */
final class Changelog {
    /** After all the events, so that none is ahead of the clock. */
    private static final long START = 2_000_000;

    private final Path folder;
    private final List<String> rows = new ArrayList<>();

    /** It stands still unless a test moves it. */
    final ManualClock clock = new ManualClock(START);

    Changelog(Path folder) {
        this.folder = folder;
    }

    List<String> rows() {
        return rows.stream().sorted().toList();
    }

    void runToEnd(String query, Map<String, String> settings) {
        assertThat(run(query, settings, Integer.MAX_VALUE)).isTrue();
    }

    void runHalfway(String query, Map<String, String> settings) {
        assertThat(run(query, settings, Events.ROWS / 2)).isFalse();
    }

    /** Stops the job in good order after so many events, so that no change is printed twice. Says if it ended first. */
    boolean run(String query, Map<String, String> settings, int events) {
        Map<String, String> all = new HashMap<>(Events.checkpointsIn(folder));
        all.put("execution.checkpointing.interval", "1 h");
        all.putAll(settings);
        Thread caller = Thread.currentThread();
        AtomicInteger left = new AtomicInteger(events);
        Runnable stop = () -> {
            if (left.decrementAndGet() == 0) {
                Events.stop(caller);
            }
        };
        PrintStream usual = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (Events job = new Events(folder, all, stop, clock)) {
            try {
                job.session.execute("CREATE TABLE changes (line STRING) WITH ('connector' = 'print')");
                job.session.execute("INSERT INTO changes SELECT CAST(struct(*) AS STRING) FROM (" + query + ")");
                return true;
            } catch (MullionException stopped) {
                if (!stopped.getMessage().contains("OPERATION_CANCELED")) {
                    throw stopped;
                }
                return false;
            } finally {
                Thread.interrupted();
            }
        } finally {
            System.setOut(usual);
            printed.toString(UTF_8).lines().forEach(this::apply);
        }
    }

    /** A job that is stopped before it has read its static tables has no checkpoint, and begins anew. */
    void forgetWithoutCheckpoint() {
        if (!Events.hasCheckpoint(folder)) {
            rows.clear();
        }
    }

    private void apply(String change) {
        String row = change.substring("+I[".length(), change.length() - 1);
        if (change.startsWith("+")) {
            rows.add(row);
        } else {
            assertThat(rows.remove(row))
                    .as("%s withdraws a row that was added", change)
                    .isTrue();
        }
    }
}
