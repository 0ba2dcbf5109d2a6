package dev.mullion.engine.local;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.BatchJob;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.batch.Lingering;
import dev.mullion.engine.batch.Part;
import dev.mullion.engine.batch.Workers;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.stream.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hosts all of a stream in this process, and lets the instances of its steps work at the same time. */
record LocalHost(Environment environment, @Nullable Checkpoints checkpoints, Workers workers) implements Host {
    /** For each instance: its rows, the rest of them, and the watermark. */
    private static final int MOST_DEFERRED_BATCHES = 3;

    LocalHost(Environment environment, @Nullable Checkpoints checkpoints) {
        this(environment, checkpoints, new Workers(new Lingering(environment.executor()), environment.settings()));
    }

    @Override
    public Settings settings() {
        return environment.settings();
    }

    @Override
    public Clock clock() {
        return environment.clock();
    }

    @Override
    public MemoryAccount memory() {
        return environment.memory();
    }

    @Override
    public JobProgress progress() {
        return environment.progress();
    }

    @Override
    public Lane lane() {
        return Lane.ONLY;
    }

    @Override
    public int threads() {
        return settings().threads();
    }

    @Override
    public void fork(List<Work> work, Consumer<Batch> sink) {
        Deferred deferred = new Deferred(sink, MOST_DEFERRED_BATCHES * work.size());
        try {
            workers.run(
                    work.stream()
                            .<Part>map(share -> out -> share.run(out::accept))
                            .toList(),
                    deferred);
        } finally {
            deferred.passOn(); // Rows that came before a failure still go on, and a failure of theirs is the first.
        }
    }

    /**
     * Holds a step's output until its instances are done. The next step then finds all threads free, and each of its
     * instances tends to stay on the core whose cache has its state. Much output goes on as it comes.
     */
    private static final class Deferred implements Part.Sink {
        private final Consumer<Batch> sink;
        private final int limit;
        private final List<Batch> held = new ArrayList<>();

        Deferred(Consumer<Batch> sink, int limit) {
            this.sink = sink;
            this.limit = limit;
        }

        @Override
        public boolean accept(Batch batch) {
            held.add(batch);
            if (held.size() > limit) {
                passOn();
            }
            return true;
        }

        void passOn() {
            List<Batch> due = List.copyOf(held);
            held.clear();
            due.forEach(sink);
        }
    }

    @Override
    public void read(Node table, Consumer<Batch> sink) {
        new BatchJob(environment).run(table, sink);
    }

    @Override
    public @Nullable String jobId() {
        return checkpoints == null ? null : checkpoints.folder().jobId();
    }

    @Override
    public long checkpoint() {
        return checkpoints == null ? 0 : checkpoints.folder().latestNumber() + 1;
    }

    @Override
    public void requestCheckpoint() {
        if (checkpoints != null) {
            checkpoints.requests().release();
        }
    }
}
