package dev.mullion.engine.watch;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.MemoryGauge;
import dev.mullion.columns.setting.Master;
import dev.mullion.engine.job.CheckpointMeter;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.stream.StreamNodes;
import dev.mullion.planner.catalog.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One run of a job as its watchers see it, while it runs and afterwards. Any thread may read it. */
public final class WatchedJob {
    private static final AtomicLong STARTED = new AtomicLong();
    private static final List<String> NAME_SETTINGS = List.of("pipeline.name", "spark.job.description");

    /** How a job stands. */
    public enum State {
        RUNNING,
        FINISHED,
        STOPPED,
        FAILED
    }

    private record End(State state, long nanos, String error) {}

    private final long number = STARTED.incrementAndGet();
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();
    private final List<WatchedStep> steps;
    private final String name;
    private final boolean isStream;
    private final boolean isOnCluster;
    private final TimeUnit watermarkUnit;
    private final LongAdder lateRows;
    private final MemoryGauge memory;
    private final CheckpointMeter checkpoints;
    private volatile @Nullable End end;
    boolean wantsState;

    WatchedJob(Job job, JobProgress progress, String statement) {
        steps = WatchedStep.of(job, progress.meters());
        name = WatchedStep.shortened(NAME_SETTINGS.stream()
                .map(job.settings().values()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> withoutSecret(statement))
                .orElseGet(this::outline));
        isStream = new StreamNodes().contains(job.root());
        isOnCluster = job.settings().master().orElse(null) instanceof Master.Flink;
        watermarkUnit = job.labels().watermarkUnit();
        lateRows = progress.lateRows();
        memory = progress.meters().memory();
        checkpoints = progress.meters().checkpoints();
    }

    /** Asks for the size of a stream's state even without checkpoints, which takes up to a fiftieth of its time. */
    public void measureState() {
        wantsState = true;
    }

    /** Counts the watched jobs of this process, from 1. */
    public long number() {
        return number;
    }

    public String name() {
        return name;
    }

    public Instant start() {
        return start;
    }

    /** Each comes after those that it reads, and the last gives the result. */
    public List<WatchedStep> steps() {
        return steps;
    }

    public boolean isStream() {
        return isStream;
    }

    /** Steps that run on a cluster count nothing here. */
    public boolean isOnCluster() {
        return isOnCluster;
    }

    public State state() {
        End known = end;
        return known == null ? State.RUNNING : known.state;
    }

    /** The message of a job that has failed, or else nothing. */
    public String error() {
        End known = end;
        return known == null ? "" : known.error;
    }

    public Duration elapsed() {
        End known = end;
        return Duration.ofNanos((known == null ? System.nanoTime() : known.nanos) - startNanos);
    }

    public long rowsRead() {
        return steps.stream()
                .filter(WatchedStep::isSource)
                .mapToLong(step -> step.meter().rows().sum())
                .sum();
    }

    public long lateRows() {
        return lateRows.sum();
    }

    /** The earliest watermark of any step, while the job has one. */
    public Optional<Instant> watermark() {
        return steps.stream()
                .map(step -> step.meter().watermark())
                .filter(mark -> mark != Operator.NO_WATERMARK && mark != Operator.FINAL_WATERMARK)
                .min(Long::compare)
                .map(mark -> Instant.ofEpochMilli(watermarkUnit.toMillis(mark)));
    }

    /** Empty until the state has been measured. */
    public OptionalLong stateBytes() {
        return steps.stream()
                .mapToLong(step -> step.meter().stateBytes())
                .filter(bytes -> bytes != Meter.UNKNOWN)
                .reduce(Long::sum);
    }

    public MemoryGauge memory() {
        return memory;
    }

    public CheckpointMeter checkpoints() {
        return checkpoints;
    }

    void end(@Nullable Throwable failure) {
        long now = System.nanoTime();
        end = switch (failure) {
            case null -> new End(State.FINISHED, now, "");
            case CancellationException stopped -> new End(State.STOPPED, now, "");
            case MullionException named ->
                new End(State.FAILED, now, "[" + named.condition().name() + "] " + named.reason());
            default -> new End(State.FAILED, now, failure.toString());
        };
    }

    private static Optional<String> withoutSecret(String statement) {
        String start = statement.substring(0, Math.min(statement.length(), 1000));
        return start.isEmpty() || Secrets.mayBeIn(start)
                ? Optional.empty()
                : Optional.of(start.replaceAll("\\s+", " "));
    }

    /** The first step, and the last that does more than to compute columns. */
    private String outline() {
        List<String> labels = steps.stream()
                .filter(step -> !step.label().isEmpty() && !step.kind().equals("project"))
                .map(WatchedStep::label)
                .toList();
        return labels.size() < 2 ? String.join("", labels) : labels.getFirst() + " → " + labels.getLast();
    }
}
