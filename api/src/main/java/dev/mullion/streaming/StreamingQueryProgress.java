package dev.mullion.streaming;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one trigger did.
 *
 * @param timestamp when it began
 * @param batchId its number, from 0
 * @param batchDuration how long it took, in milliseconds
 * @param watermark up to which it closed windows and freed state; empty until {@code withWatermark} has seen rows
 * @param numOutputRows the rows that its sink was given
 * @param numRowsDroppedByWatermark the rows that came too late for a step with state
 */
public record StreamingQueryProgress(
        UUID id,
        UUID runId,
        @Nullable String name,
        Instant timestamp,
        long batchId,
        long batchDuration,
        Optional<Instant> watermark,
        List<Source> sources,
        long numOutputRows,
        long numRowsDroppedByWatermark) {
    /** What the trigger read of one source. An offset is null before the source's first rows. */
    public record Source(
            String description,
            @Nullable String startOffset,
            @Nullable String endOffset,
            long numInputRows) {}

    /** The rows read from all sources. */
    public long numInputRows() {
        return sources.stream().mapToLong(Source::numInputRows).sum();
    }

    /** The rows read for each second that the trigger took, which counts as a millisecond at least. */
    public double processedRowsPerSecond() {
        return 1000.0 * numInputRows() / Math.max(1, batchDuration);
    }
}
