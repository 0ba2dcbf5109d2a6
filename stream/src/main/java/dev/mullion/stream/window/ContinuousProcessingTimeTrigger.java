package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Fires at each interval of the clock, and when the clock reaches the window's end. */
public final class ContinuousProcessingTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private static final long serialVersionUID = 1;

    private ContinuousProcessingTimeTrigger(Duration interval) {
        super(interval);
    }

    public static <W extends Window> ContinuousProcessingTimeTrigger<W> of(Duration interval) {
        return new ContinuousProcessingTimeTrigger<>(interval);
    }

    public static <W extends Window> ContinuousProcessingTimeTrigger<W> of(Time interval) {
        return of(interval.toDuration());
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context) throws Exception {
        start(context.getCurrentProcessingTime(), window, context);
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception {
        return onTimer(time, window, context);
    }

    @Override
    void setTimer(long time, TriggerContext context) {
        context.registerProcessingTimeTimer(time);
    }

    @Override
    void deleteTimer(long time, TriggerContext context) {
        context.deleteProcessingTimeTimer(time);
    }
}
