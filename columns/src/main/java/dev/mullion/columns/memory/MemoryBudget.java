package dev.mullion.columns.memory;

import dev.mullion.columns.setting.Settings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that all the jobs and caches of one session share. Each draws on it through an account of its own. Any
 * thread may use a budget and its accounts.
 */
public final class MemoryBudget implements AutoCloseable {
    /** What a reservation is for. */
    enum Use {
        /** Rows that wait. They could as well be on disk, so they get only half of the limit. */
        STORAGE,
        /** What an operator works on. */
        WORK
    }

    /**
     * A budget at one moment.
     *
     * @param spilledBytes all that was ever written to spill files
     */
    public record Usage(long reservedBytes, long openFiles, long spilledBytes) {}

    final Set<MemoryAccount> accounts = ConcurrentHashMap.newKeySet();
    final AtomicLong openFiles = new AtomicLong();
    final AtomicLong spilledBytes = new AtomicLong();
    private long reserved;
    private long stored;

    /** An account under the limit, and with the spill folder, of these settings. */
    public MemoryAccount open(Settings settings) {
        MemoryAccount account = new MemoryAccount(this, settings);
        accounts.add(account);
        return account;
    }

    public synchronized Usage usage() {
        return new Usage(reserved, openFiles.get(), spilledBytes.get());
    }

    /** Closes the accounts that are still open. */
    @Override
    public void close() {
        List.copyOf(accounts).forEach(MemoryAccount::close);
    }

    synchronized boolean tryAdd(Use use, long bytes, long limit) {
        boolean fits = bytes <= limit - reserved && (use == Use.WORK || bytes <= limit / 2 - stored);
        if (fits) {
            add(use, bytes);
        }
        return fits;
    }

    synchronized void add(Use use, long bytes) {
        reserved += bytes;
        stored += use == Use.STORAGE ? bytes : 0;
    }
}
