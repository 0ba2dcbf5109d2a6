package dev.mullion.engine.spill;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.setting.ByteSizes;
import dev.mullion.columns.setting.Settings;

/** Memory for rows that can only be worked on all at once. It is refused with a clear error before the heap runs out. */
public final class Unspillable implements AutoCloseable {
    /** So little does no harm, whatever the limit. */
    private static final long ALWAYS_GRANTED = 8 << 20;

    private final MemoryAccount account;
    private final Reservation reservation;
    private final String what;

    /** {@code what} is the subject of the error's sentence. */
    public Unspillable(MemoryAccount account, String what) {
        this.account = account;
        this.what = what;
        reservation = account.reserve();
    }

    public void grow(long bytes) {
        reservation.grow(bytes);
        if (reservation.bytes() > Math.max(ALWAYS_GRANTED, account.limit())) {
            throw Condition.LIMIT_EXCEEDED
                    .sub("MEMORY")
                    .error(
                            "%s must fit in memory, and needs more than the %s of %s.",
                            what, ByteSizes.format(account.limit()), Settings.MEMORY_LIMIT)
                    .hint("Spread the rows over more keys, or raise the setting and the heap.");
        }
    }

    @Override
    public void close() {
        reservation.close();
    }
}
