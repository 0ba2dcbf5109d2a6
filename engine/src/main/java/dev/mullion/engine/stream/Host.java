package dev.mullion.engine.stream;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Lane;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What runs a {@link StreamGraph}. */
public interface Host {
    /** A share of a step's work. */
    interface Work {
        void run(Consumer<Batch> sink);
    }

    Settings settings();

    Clock clock();

    MemoryAccount memory();

    JobProgress progress();

    Lane lane();

    /** How many instances a parallel step has in this lane. */
    int threads();

    /** Does the work, perhaps on several threads, and gives the sink its output in order. */
    void fork(List<Work> work, Consumer<Batch> sink);

    /** Runs a node that reads no stream. */
    void read(Node table, Consumer<Batch> sink);

    /** The same in every run of a job with checkpoints and in no other job, or null for one without. */
    @Nullable
    String jobId();

    /** The number of the checkpoint that is being taken. */
    long checkpoint();

    /** Any thread may call it. */
    void requestCheckpoint();
}
