package dev.mullion.engine.local;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Meters;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StatefulSource;
import dev.mullion.engine.stream.Snapshots;
import dev.mullion.engine.stream.SourceStatus;
import dev.mullion.engine.stream.StreamGraph;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides when a running job takes its checkpoints, on a thread of its own. */
final class Checkpointer {
    /** A job without checkpoints spends at most one part in this many of its time on measuring its state. */
    private static final int MEASURING_PAUSE = 50;

    private final StreamJob job;
    private final StreamGraph graph;
    private final Snapshots snapshots;
    private final Job definition;
    private final @Nullable Checkpoints checkpoints;
    private final Meters meters;
    private final Semaphore requests;
    private final Set<SourceStatus> toldOf = new HashSet<>();
    private final SourceStatus caller = new SourceStatus(Clock.system());
    private long eventsCovered;

    /** Resumes from the latest checkpoint. The graph is open, and has had no rows. */
    Checkpointer(StreamJob job, StreamGraph graph, Job definition, @Nullable Checkpoints checkpoints, Meters meters) {
        this.meters = meters;
        this.job = job;
        this.graph = graph;
        this.definition = definition;
        this.checkpoints = checkpoints;
        requests = checkpoints == null ? new Semaphore(0) : checkpoints.requests();
        snapshots = new Snapshots(graph, definition);
        if (checkpoints != null && checkpoints.asked() != null) {
            snapshots.add("triggers", "", caller);
            resume(checkpoints.folder());
            // The caller feeds these streams, and would wait for ever for one that does not start.
            if (graph.entries().stream()
                    .anyMatch(entry -> entry.isStream() && entry.vertex().isFinished())) {
                throw CheckpointErrors.damaged(checkpoints.folder().path(), "a source has ended before its query");
            }
            checkpoints.asked().onResumed(caller.position().mark());
        } else if (checkpoints != null) {
            resume(checkpoints.folder());
            if (job.isFinished()) {
                Notices.tell(
                        "The checkpoint in %s is of this job after its end, so nothing is left to do.",
                        checkpoints.folder().path());
            }
        } else if (!graph.transactional().isEmpty()) {
            Notices.tell(
                    "This job has no checkpoint folder. Started again, it begins anew without its state, and may"
                            + " write rows twice or miss some. Set %s to have it resume.",
                    Settings.CHECKPOINT_FOLDER);
        }
    }

    /** Whether {@link #run} has anything to do. The default memory limit is left to the heap, as measuring takes time. */
    boolean isNeeded() {
        return checkpoints != null || hasMemoryLimit() || meters.wantsState();
    }

    private boolean hasMemoryLimit() {
        return definition.settings().values().containsKey(Settings.MEMORY_LIMIT);
    }

    /** Returns when the job has its outcome and {@link #wake} was called. */
    void run() throws InterruptedException {
        long interval = definition.settings().checkpointInterval().toNanos();
        long leastPause = definition.settings().checkpointPause().toNanos();
        long pause = checkpoints == null ? TimeUnit.SECONDS.toNanos(1) : interval;
        while (true) {
            if (requests.tryAcquire(pause, TimeUnit.NANOSECONDS)) {
                requests.drainPermits();
            }
            long start = System.nanoTime();
            takeWithSourcesHalted();
            if (job.outcome().isDecided()) {
                return;
            }
            long took = System.nanoTime() - start;
            // However slow checkpoints are, the job keeps half of the time.
            pause = checkpoints == null
                    ? Math.max(pause, MEASURING_PAUSE * took)
                    : Math.max(interval - took, Math.max(took, leastPause));
        }
    }

    /** Takes a checkpoint on the caller's thread, unless the job has stopped. */
    boolean takeAsked(Map<String, Long> mark) {
        return job.whilePaused(() -> {
            caller.seek(new SourcePosition(mark, 0));
            save(requireNonNull(checkpoints).folder());
        });
    }

    void wake() {
        requests.release();
    }

    /** Is called with the job's lock, once it has stopped without a failure and its operators know. */
    void takeLast() {
        if (checkpoints == null || job.events() == 0 || !hasReadItsTables()) {
            return;
        }
        if (!knowsAllPositions()) {
            Notices.tell(
                    "A source could not be halted for a last checkpoint. The job will resume from the one before.");
            return;
        }
        save(checkpoints.folder());
        // The next start may be long after a sink's system has forgotten that commit, so nothing stays prepared.
        if (!graph.transactional().isEmpty()) {
            save(checkpoints.folder());
        }
    }

    /** Brings the graph to the folder's checkpoint, if there is one. */
    private void resume(CheckpointFolder folder) {
        List<StepRecord> records = new ArrayList<>();
        folder.latest()
                .ifPresent(checkpoint -> checkpoint.read(steps -> {
                    records.addAll(steps);
                    return snapshots.restoring(steps);
                }));
        snapshots.resume(records);
    }

    /** Takes a checkpoint, and then commits the output that it covers. */
    private void save(CheckpointFolder folder) {
        long number = folder.latestNumber() + 1;
        long start = System.nanoTime();
        folder.add(snapshots.begin(number), snapshots::write);
        snapshots.commit(number);
        meters.checkpoints().add(Duration.ofNanos(System.nanoTime() - start));
    }

    /** A job that is to stop does so while its sources are halted, so that their state also fits its last checkpoint. */
    private void takeWithSourcesHalted() {
        long number = latestNumber() + 1;
        Runnable take = () -> {
            job.whilePaused(this::takeIfChanged);
            job.outcome().stopIfAsked();
        };
        for (StreamGraph.Entry entry : graph.entries()) {
            StatefulSource source = entry.status().stateful();
            Runnable rest = take;
            if (source != null) {
                take = () -> source.whileHalted(number, state -> keep(entry.status(), state), () -> {
                    rest.run();
                    if (latestNumber() == number) {
                        source.onComplete(number);
                    }
                });
            }
        }
        take.run();
    }

    private void keep(SourceStatus status, List<Batch> state) {
        job.whilePaused(() -> {
            status.keep(state);
            eventsCovered = -1; // Its state may have changed without a row.
        });
    }

    private long latestNumber() {
        return checkpoints == null ? 0 : checkpoints.folder().latestNumber();
    }

    private boolean knowsAllPositions() {
        return graph.entries().stream()
                .allMatch(
                        entry -> entry.vertex().isFinished() || !entry.status().isAheadOfState());
    }

    private void takeIfChanged() {
        if (job.events() == eventsCovered || !hasReadItsTables() || !knowsAllPositions()) {
            return;
        }
        eventsCovered = job.events();
        if (checkpoints == null) {
            if (hasMemoryLimit()) {
                snapshots.write((step, keyGroup, rows) -> {});
            } else {
                snapshots.measure();
            }
            return;
        }
        save(checkpoints.folder());
        for (StreamGraph.Entry entry : graph.entries()) {
            SourceStatus status = entry.status();
            if (!entry.vertex().isFinished() && status.cannotGoBack() && toldOf.add(status)) {
                Notices.tell(
                        "The source %s cannot go back to a checkpoint. After a restart, the job gets what it gives then.",
                        definition.meaning(entry.node()));
            }
        }
    }

    /** An input that is no stream has no position, so a checkpoint holds all of its rows or is not taken. */
    private boolean hasReadItsTables() {
        return job.isFinished()
                || graph.entries().stream()
                        .allMatch(entry -> entry.isStream() || entry.vertex().isFinished());
    }
}
