package dev.mullion.session.trigger;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.source.MarkSections;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.session.Background;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.StreamingQueryProgress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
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
    private final @Nullable TriggerLog log;
    private final UUID queryId;
    private TriggerLog.Start start = TriggerLog.Start.NEW;
    private boolean mustRepeat;
    private @Nullable Thread thread;
    private volatile JobProgress progress = new JobProgress();
    private long lateBefore;
    private TriggerRows pending;

    TriggerJob(TriggerPlan plan, SessionState session) {
        this.plan = plan;
        this.session = session;
        gates = Stream.concat(plan.gates.values().stream(), Stream.of(plan.triggerEnds))
                .toList();
        log = plan.settings.checkpointFolder().map(TriggerLog::new).orElse(null);
        queryId = log == null ? UUID.randomUUID() : log.queryId();
        memory = session.runner().budget().open(plan.settings);
        pending = new TriggerRows(plan.stream.columns(), memory);
    }

    UUID queryId() {
        return queryId;
    }

    /** Starts the job with the state of its last checkpoint, and says where the query stands. */
    TriggerLog.Start resume() {
        Thread running = session.background().launch(run);
        thread = running;
        if (log != null) {
            Map<String, Long> mark = log.checkpoints().awaitResumed().orElse(null);
            if (mark == null) {
                LargeStack.await(running);
                Background.await(run);
            }
            start = log.read(Objects.requireNonNull(mark, "only a failure keeps a job from resuming"));
            plan.watermark.restore(start.watermark());
            mustRepeat = start.stage() == TriggerLog.Stage.IN_A_TRIGGER;
        }
        return start;
    }

    /** Opens the sources. At the first start, a checkpoint fixes where they begin, which may be "at the latest". */
    void openSources() throws InterruptedException {
        plan.gates.forEach((table, gate) -> feeds.add(new Feed(table, gate, session, plan.settings)));
        plan.triggerEnds.emit(Batch.ofWatermark(Operator.FINAL_WATERMARK));
        if (log == null) {
            return;
        }
        feeds.forEach(Feed::tellOfLimits);
        if (start.stage() == TriggerLog.Stage.NEW) {
            checkpoint();
            return;
        }
        for (int i = 0; i < feeds.size(); i++) {
            feeds.get(i).seek(MarkSections.get(start.positions(), i + ":"));
        }
    }

    private void runJob() {
        try {
            Consumer<JobProgress> watch = started -> progress = started;
            if (log == null) {
                session.runner().run(plan.job, List.of(plan.stream), this::keep, watch);
            } else {
                session.runner().run(plan.job, List.of(plan.stream), this::keep, watch, log.checkpoints());
            }
        } finally {
            gates.forEach(Gate::abandon);
            if (log != null) {
                log.checkpoints().abandon();
            }
        }
    }

    private Map<String, Long> positions() {
        Map<String, Long> positions = new LinkedHashMap<>();
        for (int i = 0; i < feeds.size(); i++) {
            MarkSections.put(positions, i + ":", feeds.get(i).position());
        }
        return positions;
    }

    /** Is called before the sink gets a trigger's rows. */
    void declare() {
        if (log != null) {
            log.declare(positions());
        }
    }

    /** Is called when the sink has all the rows so far. */
    void checkpoint() throws InterruptedException {
        if (log != null && !log.checkpoint(positions(), plan.watermark.values())) {
            awaitEnd();
            log.declareEnd();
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
            any |= mustRepeat ? feed.fetchAgain() : feed.fetch(limited);
        }
        if (!any && feeds.stream().allMatch(Feed::hasEnded)) {
            gates.forEach(Gate::end);
            awaitEnd();
        }
        return any;
    }

    /** Whether a trigger without input would do anything. Timers and the end of the input give rows between triggers. */
    synchronized boolean hasWorkLeft(boolean mayCloseWindows) {
        return mustRepeat
                || pending.estimatedRows() > 0
                || (mayCloseWindows && plan.followsWatermark && plan.watermark.isBehind() && !run.isDone());
    }

    /** Whether input counts as available although it could not be fetched yet. */
    boolean hasMoreComing() {
        return feeds.stream().anyMatch(feed -> !feed.hasEnded() && feed.source().hasMoreComing());
    }

    /** Whether the job has given all the rows that it ever will. Throws if it has failed. */
    boolean hasEnded() {
        return run.isDone() && Background.await(run);
    }

    /** Runs a trigger on what was fetched. */
    Outcome trigger() throws InterruptedException {
        mustRepeat = false;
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
        try (log;
                memory) {
            if (thread != null) {
                thread.interrupt();
                LargeStack.await(thread);
            }
            feeds.forEach(Feed::close);
        }
    }
}
