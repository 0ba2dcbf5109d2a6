package dev.mullion.columns.memory;

import dev.mullion.columns.setting.Settings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one job or cache holds of a {@link MemoryBudget}. Closing it frees all its memory and removes all its files. */
public final class MemoryAccount implements AutoCloseable {
    /** Something that the account frees if its owner does not. */
    interface Holding extends AutoCloseable {
        @Override
        void close();
    }

    /** An operator gets this much even from a budget that is used up, so that every job can finish. */
    private static final long SURE_BYTES = 2 << 20;

    private static final long LEAST_SHARE = 16 << 10;

    final MemoryBudget budget;
    final Settings settings;
    final Set<Holding> holdings;
    final MemoryGauge gauge;
    private final long limit;
    private final long share;

    MemoryAccount(MemoryBudget budget, Settings settings) {
        this.budget = budget;
        this.settings = settings;
        holdings = ConcurrentHashMap.newKeySet();
        gauge = new MemoryGauge(null);
        limit = settings.memoryLimit();
        share = Math.max(LEAST_SHARE, limit / 2 / settings.threads());
    }

    private MemoryAccount(MemoryAccount whole, MemoryGauge gauge) {
        budget = whole.budget;
        settings = whole.settings;
        holdings = whole.holdings;
        limit = whole.limit;
        share = whole.share;
        this.gauge = gauge;
    }

    /** A view of this account, which counts on the gauge what is taken through it. It is not closed itself. */
    public MemoryAccount countingOn(MemoryGauge stepGauge) {
        return new MemoryAccount(this, stepGauge);
    }

    public long limit() {
        return limit;
    }

    /** The working memory that falls to each of a job's threads when stored rows have taken their half. */
    public long share() {
        return share;
    }

    long sureBytes() {
        return Math.min(share, SURE_BYTES);
    }

    /** Working memory, none of it yet. */
    public Reservation reserve() {
        return new Reservation(this, MemoryBudget.Use.WORK);
    }

    public BatchStore newStore() {
        return new BatchStore(this);
    }

    @Override
    public void close() {
        List.copyOf(holdings).forEach(Holding::close);
        budget.accounts.remove(this);
    }
}
