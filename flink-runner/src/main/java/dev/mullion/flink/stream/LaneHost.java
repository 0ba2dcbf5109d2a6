package dev.mullion.flink.stream;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.stream.Host;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hosts one lane of a stage on the thread of its task. Only tables and files are read on more threads. */
final class LaneHost implements Host, AutoCloseable {
    private final Settings settings;
    private final Lane lane;
    private final JobProgress progress;
    private final Runnable askForCheckpoint;
    private final Clock clock = Clock.system();
    private final LocalRunner reader = new LocalRunner(clock);
    private final MemoryAccount memory;
    private final AtomicLong askedAt = new AtomicLong(Long.MIN_VALUE);
    private final @Nullable String jobId;
    private long checkpoint;

    LaneHost(Settings settings, Lane lane, @Nullable String jobId, JobProgress progress, Runnable askForCheckpoint) {
        this.settings = settings;
        this.lane = lane;
        this.jobId = jobId;
        this.progress = progress;
        this.askForCheckpoint = askForCheckpoint;
        memory = reader.budget().open(settings);
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public MemoryAccount memory() {
        return memory;
    }

    @Override
    public JobProgress progress() {
        return progress;
    }

    @Override
    public Lane lane() {
        return lane;
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public void fork(List<Work> work, Consumer<Batch> sink) {
        work.forEach(share -> share.run(sink));
    }

    @Override
    public void read(Node table, Consumer<Batch> sink) {
        reader.run(new Job(table, settings, false), sink, progress);
    }

    @Override
    public @Nullable String jobId() {
        return jobId;
    }

    @Override
    public long checkpoint() {
        return checkpoint;
    }

    void beginCheckpoint(long number) {
        checkpoint = number;
    }

    /** A sink asks with each batch, and the JobManager hears of it once a second. */
    @Override
    public void requestCheckpoint() {
        long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
        if (jobId != null && askedAt.getAndSet(second) != second) {
            askForCheckpoint.run();
        }
    }

    @Override
    public void close() {
        try (reader) {
            memory.close();
        }
    }
}
