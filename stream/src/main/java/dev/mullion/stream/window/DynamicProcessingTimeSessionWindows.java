package dev.mullion.stream.window;

/** Sessions in processing time, in which each element chooses its gap. */
public final class DynamicProcessingTimeSessionWindows<T> extends SessionWindows<T> {
    private static final long serialVersionUID = 1;

    private DynamicProcessingTimeSessionWindows(SessionWindowTimeGapExtractor<T> gaps) {
        super(gaps);
    }

    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gaps) {
        return new DynamicProcessingTimeSessionWindows<>(gaps);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
