package dev.mullion.columns.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What one job, or one step of it, has taken of the budget and written to disk. Any thread may use it. */
public final class MemoryGauge {
    private final @Nullable MemoryGauge whole;
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final AtomicLong spilled = new AtomicLong();

    /** @param whole also counts all that this gauge counts */
    public MemoryGauge(@Nullable MemoryGauge whole) {
        this.whole = whole;
    }

    public long peakBytes() {
        return peak.get();
    }

    public long spilledBytes() {
        return spilled.get();
    }

    void hold(long more) {
        peak.accumulateAndGet(held.addAndGet(more), Math::max);
        if (whole != null) {
            whole.hold(more);
        }
    }

    void spill(long bytes) {
        spilled.addAndGet(bytes);
        if (whole != null) {
            whole.spill(bytes);
        }
    }
}
