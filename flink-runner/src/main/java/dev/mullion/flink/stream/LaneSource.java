package dev.mullion.flink.stream;

import dev.mullion.columns.error.Notices;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.source.DivisibleSource;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StatefulSource;
import dev.mullion.engine.stream.Feed;
import dev.mullion.engine.stream.Host;
import dev.mullion.engine.stream.StreamGraph;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs one lane of one of our sources, or a table that is read as a stream, on a thread beside that of its task. */
final class LaneSource {
    private static final int SECONDS_TO_END = 20;

    private final StreamGraph.Entry entry;
    private final Host host;
    private final @Nullable DivisibleSource divisible;
    private final List<Map<String, Long>> marks;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(LocalRunner.threads("mullion-source-").factory());
    private final Inbox inbox = new Inbox();
    private boolean hasStarted;

    /** Its graph is restored. {@code marks} are those of the earlier lanes whose state has come here. */
    LaneSource(StreamGraph.Entry entry, Host host, @Nullable DivisibleSource divisible, List<Map<String, Long>> marks) {
        this.entry = entry;
        this.host = host;
        this.divisible = divisible;
        this.marks = divisible == null ? List.of() : marks;
        seek(Lane.ONLY, marks); // A checkpoint before the start must keep them all.
    }

    /** Whether a checkpoint now would have a position of this lane. */
    boolean hasPosition() {
        return hasStarted || !marks.isEmpty();
    }

    List<Map<String, Long>> marks() {
        return marks;
    }

    /** Takes the record of {@link InboxSource}, which first asks for the inbox and then says that it has an event. */
    void take(List<Supplier<CompletableFuture<Boolean>>> record) {
        if (record.isEmpty()) {
            record.add(inbox::arrival);
        } else {
            inbox.take().run();
        }
    }

    void start(List<Map<String, Long>> allMarks) {
        seek(host.lane(), allMarks);
        hasStarted = true;
        if (entry.vertex().isFinished()) {
            return;
        }
        aside(() -> {
            new Feed(inbox, host, entry).run();
            return true;
        });
        // A table has no position, so no checkpoint may come while it is read.
        while (!entry.isStream() && !entry.vertex().isFinished()) {
            inbox.take().run();
        }
    }

    /** Takes a stateful source's rows up to a moment at which it can tell its state. */
    void prepareCheckpoint(long number) {
        StatefulSource stateful = entry.status().stateful();

        if (stateful == null || inbox.isClosed() || entry.vertex().isFinished()) {
            return;
        }
        AtomicBoolean hasHalted = new AtomicBoolean();
        aside(() -> {
            stateful.whileHalted(
                    number,
                    state -> inbox.put(() -> entry.status().keep(state)),
                    () -> inbox.put(() -> hasHalted.set(true)));
            return true;
        });
        // One that has just ended gives no state, and its end or its failure is on the way.
        while (!(hasHalted.get() && !entry.status().isAheadOfState())
                && !entry.vertex().isFinished()) {
            inbox.take().run();
        }
    }

    void onComplete(long number) {
        StatefulSource stateful = entry.status().stateful();
        if (stateful != null && !inbox.isClosed()) {
            aside(() -> {
                stateful.onComplete(number);
                return true;
            });
        }
    }

    /** Ends the stream where it stands, as Flink asks of a job that is stopped with draining. */
    void drain() {
        if (!inbox.isClosed()) {
            stop();
            entry.vertex().end(0);
        }
    }

    /** Has the task come to its end. */
    void stop() {
        try {
            inbox.close();
        } finally {
            threads.shutdownNow();
        }
    }

    /** Waits until the source has let go of what it holds, but not for ever: Flink ends a TaskManager whose task does not end. */
    void close() {
        stop();
        // The interrupt that has cancelled the task must not cut this wait short.
        boolean hasEnded = CompletableFuture.runAsync(threads::close, Thread.ofVirtual()::start)
                .thenApply(done -> true)
                .completeOnTimeout(false, SECONDS_TO_END, TimeUnit.SECONDS)
                .join();
        if (!hasEnded) {
            Notices.tell("A source has not stopped within %d seconds, and is left behind.", SECONDS_TO_END);
        }
    }

    private void seek(Lane lane, List<Map<String, Long>> known) {
        if (divisible != null) {
            entry.status().seek(new SourcePosition(divisible.markOf(lane, known), 0));
        }
    }

    /** A failure takes its turn among the events. */
    private void aside(Callable<Boolean> work) {
        threads.execute(() -> {
            try {
                work.call();
            } catch (Exception | Error failure) {
                try {
                    inbox.put(() -> ExceptionUtils.rethrow(failure));
                } catch (CancellationException stopped) {
                    // What a source throws when it is stopped is of no interest.
                }
            }
        });
    }
}
