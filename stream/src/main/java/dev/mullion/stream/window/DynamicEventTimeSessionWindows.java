package dev.mullion.stream.window;

/** Sessions in event time, in which each element chooses its gap. */
public final class DynamicEventTimeSessionWindows<T> extends SessionWindows<T> {
    private static final long serialVersionUID = 1;

    private DynamicEventTimeSessionWindows(SessionWindowTimeGapExtractor<T> gaps) {
        super(gaps);
    }

    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gaps) {
        return new DynamicEventTimeSessionWindows<>(gaps);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
