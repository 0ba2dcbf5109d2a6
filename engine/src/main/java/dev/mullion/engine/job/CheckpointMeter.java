package dev.mullion.engine.job;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The checkpoints that one run has completed. Any thread may read it. */
public final class CheckpointMeter {
    private final AtomicLong count = new AtomicLong();
    private volatile Duration last = Duration.ZERO;

    public void add(Duration took) {
        last = took;
        count.incrementAndGet();
    }

    public long count() {
        return count.get();
    }

    /** How long the job stood still for the latest one. */
    public Duration last() {
        return last;
    }
}
