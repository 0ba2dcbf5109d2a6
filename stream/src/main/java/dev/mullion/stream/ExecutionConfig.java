package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Flink's settings of a job. */
public final class ExecutionConfig {
    private long autoWatermarkInterval = 200;

    ExecutionConfig() {}

    /** How often a program's own watermark generator is called while no elements come, in milliseconds; 0 for never. */
    @CanIgnoreReturnValue
    public ExecutionConfig setAutoWatermarkInterval(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("The watermark interval cannot be negative: " + millis + ".");
        }
        autoWatermarkInterval = millis;
        return this;
    }

    public long getAutoWatermarkInterval() {
        return autoWatermarkInterval;
    }

    /** Changes nothing: a function may always reuse its objects, and those that cannot change are never copied. */
    @CanIgnoreReturnValue
    public ExecutionConfig enableObjectReuse() {
        return this;
    }
}
