package dev.mullion.stream.watermark;

import java.time.Duration;

/** Keeps the watermark a fixed time and one millisecond behind the largest timestamp. */
public class BoundedOutOfOrdernessWatermarks<T> implements WatermarkGenerator<T> {
    private final long lag;
    private long maxTimestamp;

    public BoundedOutOfOrdernessWatermarks(Duration maxOutOfOrderness) {
        if (maxOutOfOrderness.isNegative()) {
            throw new IllegalArgumentException("Out-of-orderness cannot be negative: " + maxOutOfOrderness + ".");
        }
        lag = maxOutOfOrderness.toMillis() + 1;
        maxTimestamp = Long.MIN_VALUE + lag;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        maxTimestamp = Math.max(maxTimestamp, eventTimestamp);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        output.emitWatermark(new Watermark(maxTimestamp - lag));
    }
}
