package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** As {@link EventTimeTrigger}, and also fires early, once for each interval that the watermark passes. */
public final class ContinuousEventTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private static final long serialVersionUID = 1;

    private ContinuousEventTimeTrigger(Duration interval) {
        super(interval);
    }

    public static <W extends Window> ContinuousEventTimeTrigger<W> of(Duration interval) {
        return new ContinuousEventTimeTrigger<>(interval);
    }

    public static <W extends Window> ContinuousEventTimeTrigger<W> of(Time interval) {
        return of(interval.toDuration());
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context) throws Exception {
        TriggerResult result = EventTimeTrigger.awaitEnd(window, context);
        if (!result.isFire()) {
            WindowTimes.requireTimestamp(timestamp);
            start(timestamp, window, context);
        }
        return result;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception {
        return onTimer(time, window, context);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }

    @Override
    void setTimer(long time, TriggerContext context) {
        context.registerEventTimeTimer(time);
    }

    @Override
    void deleteTimer(long time, TriggerContext context) {
        context.deleteEventTimeTimer(time);
    }
}
