package dev.mullion.formats.parquet.page;

import dev.mullion.columns.error.Condition;
import dev.mullion.formats.SizeLimit;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;

/**
 * The memory that one reader holds for the open pages of all its columns. Once the readers of the process hold much together,
 * only the one that holds most may take more, and the others wait for it to end.
 */
public final class PageRoom implements AutoCloseable {
    private static final SizeLimit OF_ONE = new SizeLimit(Long.MAX_VALUE, 2);

    /** Up to this much in all, no reader waits. */
    private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 5;

    /** A reader that is not asked for rows may itself depend on one that waits, so it is not waited for without end. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** The rooms that hold something, but for those of abandoned readers. It is also the lock for what they hold. */
    private static final Set<PageRoom> OPEN = Collections.newSetFromMap(new WeakHashMap<>());

    private long held;
    private volatile long lastUse = System.nanoTime();

    /** The part of the room that one array or vector takes. */
    public final class Share {
        private long bytes;

        /** It may wait for other readers. */
        public void resize(long newBytes) {
            if (newBytes != bytes) {
                add(newBytes - bytes);
                bytes = newBytes;
            }
        }
    }

    public Share newShare() {
        return new Share();
    }

    /** Tells those who wait for this reader that it is still at work. */
    public void markUsed() {
        lastUse = System.nanoTime();
    }

    /** Frees all the shares. */
    @Override
    public void close() {
        synchronized (OPEN) {
            held = 0;
            OPEN.remove(this);
            OPEN.notifyAll();
        }
    }

    private void add(long more) {
        synchronized (OPEN) {
            if (held + more > OF_ONE.bytes()) {
                throw ParquetFault.tooLarge("the open pages of the columns that are read take", held + more, OF_ONE);
            }
            while (more > 0
                    && heldByAll() + more > SHARED_BYTES
                    && OPEN.stream().anyMatch(this::yieldsTo)) {
                await();
            }
            if (heldByAll() + more > SHARED_BYTES + OF_ONE.bytes()) {
                throw new ParquetFault(
                        Condition.LIMIT_EXCEEDED,
                        "the open pages of unfinished reads take 7/10 of the heap, which -Xmx sets");
            }
            held += more;
            OPEN.add(this);
            markUsed();
        }
    }

    private static long heldByAll() {
        return OPEN.stream().mapToLong(room -> room.held).sum();
    }

    private boolean yieldsTo(PageRoom other) {
        return other.held > held && System.nanoTime() - other.lastUse < PATIENCE.toNanos();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    private static void await() {
        try {
            OPEN.wait(PATIENCE.toMillis() / 4);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
