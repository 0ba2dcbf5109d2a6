package dev.mullion.session;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.Plan;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Takes analyzed plans the rest of the way: optimizes them and runs them on the session's threads. */
public final class PlanRunner implements AutoCloseable {
    private final Runner runner = new LocalRunner();
    private volatile boolean closed;

    public JobReport run(Plan plan, Settings settings, Consumer<Batch> consumer) {
        checkOpen();
        // What the caller's own code throws is no fault of the statement, so it must not be given a condition.
        AtomicReference<RuntimeException> consumerFailure = new AtomicReference<>();
        Consumer<Batch> sink = batch -> {
            try {
                consumer.accept(batch);
            } catch (RuntimeException failure) {
                consumerFailure.set(failure);
                throw failure;
            }
        };
        try {
            return Faults.named(() -> runner.run(JobBuilder.build(Optimizer.optimize(plan), settings), sink));
        } catch (MullionException failure) {
            RuntimeException own = consumerFailure.get();
            throw own == null ? failure : own;
        }
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The session is closed.");
        }
    }

    @Override
    public void close() {
        closed = true;
        runner.close();
    }
}
