package dev.mullion.stream.watermark;

/** Decides the watermark from the elements that it sees. */
public interface WatermarkGenerator<T> {
    void onEvent(T event, long eventTimestamp, WatermarkOutput output);

    /** Is called after each element, and also at the job's watermark interval. */
    void onPeriodicEmit(WatermarkOutput output);
}
