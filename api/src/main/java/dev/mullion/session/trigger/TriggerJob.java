package dev.mullion.session.trigger;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.operator.Operator;
import dev.mullion.planner.plan.Plan;
import dev.mullion.session.Background;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.StreamingQueryProgress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query's job, which lasts for all its triggers and keeps their state. Rows pass through it within the call
 * that puts them in, so a trigger's result is whole when its input, its watermark and its end have been put in.
 */
final class TriggerJob implements AutoCloseable {
    /** What a trigger did. Whoever gets the rows closes them. */
    record Outcome(TriggerRows rows, List<StreamingQueryProgress.Source> sources, long lateRows) {}

    private final TriggerPlan plan;
    private final SessionState session;
    private final MemoryAccount memory;
    private final List<Gate> gates;
    private final List<Feed> feeds = new ArrayList<>();
    private final FutureTask<Boolean> run = new FutureTask<>(this::runJob, true);
    private @Nullable Thread thread;
    private volatile JobProgress progress = new JobProgress();
    private long lateBefore;
    private TriggerRows pending;

    TriggerJob(TriggerPlan plan, SessionState session) {
        this.plan = plan;
        this.session = session;
        gates = Stream.concat(plan.gates.values().stream(), Stream.of(plan.triggerEnds))
                .toList();
        memory = session.runner().budget().open(plan.settings);
        pending = new TriggerRows(plan.stream.columns(), memory);
    }

    void start() {
        plan.gates.forEach((table, gate) -> feeds.add(new Feed(table, gate, session, plan.settings)));
        thread = session.background().launch(run);
        plan.triggerEnds.emit(Batch.ofWatermark(Operator.FINAL_WATERMARK));
    }

    private void runJob() {
        try {
            session.runner().run(plan.job, List.of(plan.stream), this::keep, started -> progress = started);
        } finally {
            gates.forEach(Gate::abandon);
        }
    }

    private synchronized void keep(Batch rows) {
        pending.add(rows);
    }

    /** Leaves out whatever input comes from now on. */
    void endAtAvailable() throws InterruptedException {
        for (Feed feed : feeds) {
            feed.source().endAtAvailable();
        }
    }

    /** Fixes the next trigger's input, and says whether there is any. */
    boolean fetch(boolean limited) throws InterruptedException {
        boolean any = false;
        for (Feed feed : feeds) {
            any |= feed.fetch(limited);
        }
        if (!any && feeds.stream().allMatch(feed -> feed.source().hasEnded())) {
            gates.forEach(Gate::end);
            awaitEnd();
        }
        return any;
    }

    /** Whether a trigger without input would do anything. Timers and the end of the input give rows between triggers. */
    synchronized boolean hasWorkLeft() {
        return pending.estimatedRows() > 0 || (plan.followsWatermark && plan.watermark.isBehind() && !run.isDone());
    }

    /** Whether input counts as available although it could not be fetched yet. */
    boolean hasMoreComing() {
        return feeds.stream().anyMatch(feed -> feed.source().hasMoreComing());
    }

    /** Whether the job has given all the rows that it ever will. Throws if it has failed. */
    boolean hasEnded() {
        return run.isDone() && Background.await(run);
    }

    /** Runs a trigger on what was fetched. */
    Outcome trigger() throws InterruptedException {
        long watermark = plan.watermark.catchUp();
        List<StreamingQueryProgress.Source> sources = new ArrayList<>();
        for (Feed feed : feeds) {
            sources.add(feed.deliver());
        }
        feeds.forEach(feed -> feed.advance(watermark));
        plan.triggerEnds.emit(new Batch(1));
        if (gates.stream().anyMatch(Gate::isRefused)) {
            awaitEnd();
        }
        long late = progress.lateRows().sum() - lateBefore;
        lateBefore += late;
        return new Outcome(finished(takePending()), List.copyOf(sources), late);
    }

    private synchronized TriggerRows takePending() {
        TriggerRows rows = pending;
        pending = new TriggerRows(plan.stream.columns(), memory);
        return rows;
    }

    private TriggerRows finished(TriggerRows rows) {
        Plan rest = plan.rest(rows).orElse(null);
        if (rest == null) {
            return rows;
        }
        try (rows) {
            TriggerRows result = new TriggerRows(rest.columns(), memory);
            session.runner().rows(rest, plan.settings, result::add);
            return result;
        }
    }

    private void awaitEnd() throws InterruptedException {
        Objects.requireNonNull(thread).join();
        Background.await(run);
    }

    @Override
    public void close() {
        try (memory) {
            if (thread != null) {
                thread.interrupt();
                Background.join(thread);
            }
            feeds.forEach(Feed::close);
        }
    }
}
