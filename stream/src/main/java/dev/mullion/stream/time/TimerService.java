package dev.mullion.stream.time;

/** The two times, and the timers of the current key. A key has at most one timer for each time. */
public interface TimerService {
    long currentProcessingTime();

    long currentWatermark();

    /** Fires when the clock reaches {@code time}, unless the input ends first. */
    void registerProcessingTimeTimer(long time);

    /** Fires when the watermark rises to {@code time} or beyond. */
    void registerEventTimeTimer(long time);

    void deleteProcessingTimeTimer(long time);

    void deleteEventTimeTimer(long time);
}
