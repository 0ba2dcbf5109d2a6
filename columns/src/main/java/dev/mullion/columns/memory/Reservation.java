package dev.mullion.columns.memory;

/** Bytes that one holder has taken from the budget. */
public final class Reservation implements MemoryAccount.Holding {
    private final MemoryAccount account;
    private final MemoryBudget.Use use;
    private long bytes;

    Reservation(MemoryAccount account, MemoryBudget.Use use) {
        this.account = account;
        this.use = use;
        account.holdings.add(this);
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Takes more if the limit allows it, and says whether it did. */
    public synchronized boolean tryGrow(long more) {
        boolean granted = account.budget.tryAdd(use, more, account.limit());
        if (granted) {
            took(more);
        }
        return granted;
    }

    /** As {@link #tryGrow}, but a small total is granted whatever the limit, for a holder that is spilling already. */
    public synchronized boolean insist(long more) {
        if (bytes + more > account.sureBytes()) {
            return tryGrow(more);
        }
        grow(more);
        return true;
    }

    /** Takes more even beyond the limit, for what cannot go to disk. Others then spill sooner. */
    public synchronized void grow(long more) {
        account.budget.add(use, more);
        took(more);
    }

    private void took(long more) {
        bytes += more;
        account.gauge.hold(more);
    }

    public synchronized void shrink(long less) {
        grow(-Math.min(less, bytes));
    }

    @Override
    public void close() {
        shrink(Long.MAX_VALUE);
        account.holdings.remove(this);
    }
}
