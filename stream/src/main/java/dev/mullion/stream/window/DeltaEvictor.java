package dev.mullion.stream.window;

import java.util.stream.StreamSupport;

/** Keeps the elements that are less than a threshold away from the one that came last. */
public final class DeltaEvictor<T, W extends Window> extends OneSidedEvictor<T, W> {
    private static final long serialVersionUID = 1;

    private final double threshold;
    private final DeltaFunction<T> distance;

    private DeltaEvictor(double threshold, DeltaFunction<T> distance, boolean isAfter) {
        super(isAfter);
        this.threshold = threshold;
        this.distance = distance;
    }

    public static <T, W extends Window> DeltaEvictor<T, W> of(double threshold, DeltaFunction<T> distance) {
        return of(threshold, distance, false);
    }

    public static <T, W extends Window> DeltaEvictor<T, W> of(
            double threshold, DeltaFunction<T> distance, boolean evictAfter) {
        return new DeltaEvictor<>(threshold, distance, evictAfter);
    }

    @Override
    void evict(Iterable<TimestampedValue<T>> elements, int size) {
        StreamSupport.stream(elements.spliterator(), false)
                .reduce((earlier, later) -> later)
                .ifPresent(last -> removeIf(
                        elements, element -> distance.getDelta(element.getValue(), last.getValue()) >= threshold));
    }
}
