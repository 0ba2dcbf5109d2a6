package dev.mullion.session;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.runner.MasterRunner;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.Write;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.stream.StreamTraits;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Takes analyzed plans the rest of the way: optimizes them and runs them on the session's threads. */
public final class PlanRunner implements AutoCloseable {
    private final Runner runner;
    private final List<JobProgress> running = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    public PlanRunner(Clock clock) {
        runner = new MasterRunner(clock);
    }

    /** Gives rows that are never withdrawn: as they come if they can be, and otherwise when the input has ended. */
    public JobReport rows(Plan plan, Settings given, Consumer<Batch> consumer) {
        Settings settings = given.withoutCheckpoints();
        return watch(
                List.of(plan),
                withRowsOnly(consumer),
                (sink, progress) -> runner.run(
                        JobBuilder.build(withoutUpdates(plan, settings, progress), settings), sink, progress));
    }

    /** Writes what {@link #rows} would give. */
    public JobReport save(Plan plan, TargetTable table, Settings given) {
        Settings settings = given.withoutCheckpoints();
        return watch(List.of(plan), none -> {}, (sink, progress) -> {
            Write write = new Write(withoutUpdates(plan, settings, progress), (WritableTable) table);
            runner.run(JobBuilder.build(List.of(write), settings), sink, progress);
        });
    }

    /** The optimized plan. A stream that has a result only at its end is run here, and the plan reads that result. */
    private Plan withoutUpdates(Plan plan, Settings settings, JobProgress progress) {
        Plan optimized = Optimizer.optimize(plan, settings);
        if (new StreamTraits().isStream(optimized)) {
            Ending ending = new Ending(optimized);
            Job stream = JobBuilder.build(ending.stream(), settings);
            if (stream.updates() || (ending.sorts() && !Endless.isReadBy(optimized))) {
                FinalTable table = ending.newTable(stream.updates());
                runner.run(stream, withRowsOnly(table::apply), progress);
                return ending.rest(table);
            }
        }
        return optimized;
    }

    /** Gives the job's own batches as they come, with a sign for each row if the plan {@link #updates}. */
    public JobReport changes(Plan plan, Settings settings, Consumer<Batch> consumer) {
        return changesAndWatermarks(plan, settings, withRowsOnly(consumer));
    }

    /** As {@link #changes}, with the steps of the watermark, so that a batch may have no rows. */
    public JobReport changesAndWatermarks(Plan plan, Settings settings, Consumer<Batch> consumer) {
        return watch(List.of(plan), consumer, (sink, progress) -> runner.run(job(plan, settings), sink, progress));
    }

    /** Runs a job that has been built from the plans. */
    public void run(Job job, List<Plan> plans, Consumer<Batch> consumer, Consumer<JobProgress> started) {
        watch(plans, withRowsOnly(consumer), (sink, progress) -> {
            started.accept(progress);
            runner.run(job, sink, progress);
        });
    }

    /** The same for a job that takes checkpoints when it is asked to. */
    public void run(
            Job job,
            List<Plan> plans,
            Consumer<Batch> consumer,
            Consumer<JobProgress> started,
            AskedCheckpoints checkpoints) {
        watch(plans, withRowsOnly(consumer), (sink, progress) -> {
            started.accept(progress);
            runner.run(job, sink, progress, checkpoints);
        });
    }

    public boolean updates(Plan plan, Settings settings) {
        return Faults.named(() ->
                DeepPlans.withStackFor(List.of(plan), () -> job(plan, settings).updates()));
    }

    /** Whether the plan reads a table that never ends, and no LIMIT ends it. */
    public boolean isEndless(Plan plan, Settings settings) {
        return Endless.isReadBy(plan) && (Endless.isUnlimitedIn(plan) || updates(plan, settings));
    }

    public JobReport insert(List<Insertion> insertions, Settings settings) {
        List<Write> writes = insertions.stream()
                .filter(insertion -> !insertion.table().isIgnored())
                .map(insertion ->
                        new Write(Optimizer.optimize(insertion.rows(), settings), (WritableTable) insertion.table()))
                .toList();
        return watch(
                insertions.stream().map(Insertion::rows).toList(),
                none -> {},
                (sink, progress) -> runner.run(JobBuilder.build(writes, settings), sink, progress));
    }

    /** The memory that the session's jobs share. What a cache holds of it is freed when the session closes. */
    public MemoryBudget budget() {
        return runner.budget();
    }

    /** What each running statement has to report so far. */
    public List<JobReport> progress() {
        return running.stream().map(JobProgress::report).toList();
    }

    private static Job job(Plan plan, Settings settings) {
        return JobBuilder.build(Optimizer.optimize(plan, settings), settings.withoutCheckpoints());
    }

    private JobReport watch(List<Plan> plans, Consumer<Batch> consumer, BiConsumer<Consumer<Batch>, JobProgress> work) {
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
        JobProgress progress = new JobProgress();
        running.add(progress);
        List<StoredRows> stored = Sources.storedRowsOf(plans);
        stored.forEach(rows -> rows.countReader(1));
        try {
            return Faults.named(() -> DeepPlans.withStackFor(plans, () -> {
                work.accept(sink, progress);
                return progress.report();
            }));
        } catch (MullionException failure) {
            long late = progress.lateRows().sum();
            if (failure.condition().equals(Faults.CANCELED) && late > 0) {
                throw Faults.CANCELED
                        .error("%s Late rows dropped: %d.", failure.reason(), late)
                        .causedBy(failure);
            }
            RuntimeException own = consumerFailure.get();
            throw own == null ? failure : own;
        } finally {
            running.remove(progress);
            stored.forEach(rows -> rows.countReader(-1));
        }
    }

    /** A stream's batch may hold nothing but a step of the watermark. */
    private static Consumer<Batch> withRowsOnly(Consumer<Batch> consumer) {
        return batch -> {
            if (batch.size() > 0) {
                consumer.accept(new Batch(batch.size(), batch.columns()));
            }
        };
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
