package dev.mullion.stream.window;

/** A trigger that time does not move. */
public abstract class ElementTrigger<T, W extends Window> extends Trigger<T, W> {
    private static final long serialVersionUID = 1;

    ElementTrigger() {}

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }
}
