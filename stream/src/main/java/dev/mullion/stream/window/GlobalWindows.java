package dev.mullion.stream.window;

import java.util.Collection;
import java.util.List;

/** Puts all of a key's elements into one window. */
public final class GlobalWindows extends WindowAssigner<Object, GlobalWindow> {
    private static final long serialVersionUID = 1;

    private final boolean firesAtEnd;

    private GlobalWindows(boolean firesAtEnd) {
        this.firesAtEnd = firesAtEnd;
    }

    /** The window fires only if it is given a trigger. */
    public static GlobalWindows create() {
        return new GlobalWindows(false);
    }

    /** The window fires once, when the input ends. */
    public static GlobalWindows createWithEndOfStreamTrigger() {
        return new GlobalWindows(true);
    }

    @Override
    public Collection<GlobalWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        return List.of(GlobalWindow.get());
    }

    @Override
    public Trigger<Object, GlobalWindow> getDefaultTrigger() {
        return firesAtEnd ? new EndOfStreamTrigger() : new NeverTrigger();
    }

    @Override
    public boolean isEventTime() {
        return false;
    }

    private static class NeverTrigger extends ElementTrigger<Object, GlobalWindow> {
        private static final long serialVersionUID = 1;

        @Override
        public TriggerResult onElement(Object element, long timestamp, GlobalWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(GlobalWindow window, TriggerContext context) {}
    }

    private static final class EndOfStreamTrigger extends NeverTrigger {
        private static final long serialVersionUID = 1;

        @Override
        public TriggerResult onElement(Object element, long timestamp, GlobalWindow window, TriggerContext context) {
            context.registerEventTimeTimer(window.maxTimestamp());
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, GlobalWindow window, TriggerContext context) {
            return TriggerResult.FIRE_AND_PURGE;
        }
    }
}
