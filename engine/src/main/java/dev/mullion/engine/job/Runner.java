package dev.mullion.engine.job;

import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import java.util.function.Consumer;

/** Runs jobs, any number at a time. */
public interface Runner extends AutoCloseable {
    /**
     * Runs the job to its end, or throws what stopped it. The sink gets the result in order, one call at a time but
     * perhaps from several threads, and a slow sink slows the job. Interrupting the caller cancels the job. A stream's
     * batch may have no rows, but only steps of the watermark.
     */
    void run(Job job, Consumer<Batch> sink, JobProgress progress);

    /** As {@link #run(Job, Consumer, JobProgress)}, for a stream whose caller says when it takes checkpoints. */
    void run(Job job, Consumer<Batch> sink, JobProgress progress, AskedCheckpoints checkpoints);

    /** As {@link #run(Job, Consumer, JobProgress)}, for a caller that needs the report only at the end. */
    default JobReport run(Job job, Consumer<Batch> sink) {
        JobProgress progress = new JobProgress();
        run(job, sink, progress);
        return progress.report();
    }

    /** The memory that the runner's jobs share in this process. */
    MemoryBudget budget();

    /** Waits for the runner's threads to end, and closes its budget. */
    @Override
    void close();
}
