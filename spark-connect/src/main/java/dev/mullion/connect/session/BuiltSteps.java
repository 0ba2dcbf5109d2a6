package dev.mullion.connect.session;

import dev.mullion.DataFrame;
import dev.mullion.StorageLevel;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.connect.proto.Relation;
import org.jspecify.annotations.Nullable;

/**
 * The steps that a session has built lately. A client sends a DataFrame's whole plan with each call, and this spares
 * checking its steps, and inferring its files' columns, again. A persisted step stays, as its rows belong to that very
 * DataFrame.
 */
public final class BuiltSteps {
    private static final int CAPACITY = 256;

    /** Steps hold uploaded rows, outside the memory limit, so they give way when the heap is short. */
    private final Map<Long, Step> recent =
            Recent.atMost(CAPACITY).softValues().<Long, Step>build().asMap();

    private final Map<Long, Step> persisted = new ConcurrentHashMap<>();
    private final AtomicLong changes = new AtomicLong();
    private final AtomicLong sharedChanges;
    private long seenSharedChanges;
    private boolean isClosed;

    /** @param sharedChanges counts, for all of the server's sessions, the changes to what they share */
    BuiltSteps(AtomicLong sharedChanges) {
        this.sharedChanges = sharedChanges;
    }

    /** Two processes can share a session, and each numbers its plans itself, so the whole relation is compared. */
    public @Nullable Step find(Relation relation) {
        long id = relation.getCommon().getPlanId();
        Step known = persisted.containsKey(id) ? persisted.get(id) : recent.get(id);
        return known != null && known.relation().equals(relation) ? known : null;
    }

    /** Counts the changes that outdate steps. */
    public synchronized long version() {
        long shared = sharedChanges.get();
        if (shared != seenSharedChanges) {
            seenSharedChanges = shared;
            forgetNames();
        }
        return changes.get();
    }

    /** Keeps a step unless something has changed since its building began. */
    public synchronized void remember(Step step, long version) {
        if (version == changes.get()
                && !step.isAnswer()
                && step.relation().getCommon().hasPlanId()) {
            recent.put(step.planId(), step);
        }
    }

    /** After a change of tables, views or functions. As in Spark Connect, a name means what it means at each action. */
    public synchronized void forgetNames() {
        changes.incrementAndGet();
        recent.values()
                .removeIf(step -> !step.relation().getRead().hasDataSource()
                        && !step.relation().hasLocalRelation());
    }

    /** After a change of stored tables or global views. Each session forgets its names at its next request. */
    public void forgetSharedNames() {
        sharedChanges.incrementAndGet();
    }

    /** After a view is made of the step. The step stays that view's DataFrame, so that persisting it serves the view too. */
    public synchronized void forgetNamesExcept(Step step) {
        forgetNames();
        remember(step, version());
    }

    /** After a change of settings. */
    public synchronized void forgetAll() {
        changes.incrementAndGet();
        recent.clear();
    }

    public synchronized void persist(Step step, StorageLevel level) {
        if (isClosed) {
            throw new CancellationException();
        }
        step.frame().persist(level);
        Step displaced = persisted.put(step.planId(), step);
        if (displaced != null && displaced.frame() != step.frame()) {
            displaced.frame().unpersist();
        }
        forgetNames();
    }

    public synchronized void unpersist(Step step) {
        step.frame().unpersist();
        persisted.values().removeIf(each -> each == step);
        forgetNames();
    }

    synchronized void close() {
        isClosed = true;
        clear();
    }

    /** Frees the persisted rows. */
    public synchronized void clear() {
        persisted.values().stream().map(Step::frame).forEach(DataFrame::unpersist);
        persisted.clear();
        forgetAll();
    }
}
