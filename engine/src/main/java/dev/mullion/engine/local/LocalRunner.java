package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Runner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Runs jobs in this process. Each job uses at most the threads that its settings allow, the caller's among them. */
public final class LocalRunner implements Runner {
    /** Deep expressions and long chains of operators recurse, so workers get the stack that a main thread has. */
    private static final long STACK_BYTES = 8L << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("mullion-worker-", 1)
            .stackSize(STACK_BYTES)
            .daemon()
            .factory());

    @Override
    public JobReport run(Job job, Consumer<Batch> sink) {
        return new LocalJob(job.settings(), threads).run(job.root(), sink);
    }

    @Override
    public void close() {
        threads.close();
    }
}
