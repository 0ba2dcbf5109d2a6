package dev.mullion.stream.window;

import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;

/** Fires when an element is more than a threshold away from the one that last fired, or from the window's first. */
public final class DeltaTrigger<T, W extends Window> extends ElementTrigger<T, W> {
    private static final long serialVersionUID = 1;

    private final double threshold;
    private final DeltaFunction<T> distance;
    private final ValueStateDescriptor<T> reference = new ValueStateDescriptor<>("delta-reference");

    private DeltaTrigger(double threshold, DeltaFunction<T> distance) {
        this.threshold = threshold;
        this.distance = distance;
    }

    public static <T, W extends Window> DeltaTrigger<T, W> of(double threshold, DeltaFunction<T> distance) {
        return new DeltaTrigger<>(threshold, distance);
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext context) throws Exception {
        ValueState<T> state = context.getPartitionedState(reference);
        T last = state.value();
        boolean fires = last != null && distance.getDelta(last, element) > threshold;
        if (last == null || fires) {
            state.update(element);
        }
        return fires ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public void clear(W window, TriggerContext context) {
        context.getPartitionedState(reference).clear();
    }
}
