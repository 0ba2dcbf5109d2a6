package dev.mullion.stream.window;

/** Fires each time the window has taken a number of elements. It does not fire at the window's end. */
public final class CountTrigger<W extends Window> extends ElementTrigger<Object, W> {
    private static final long serialVersionUID = 1;

    private final long count;

    private CountTrigger(long count) {
        if (count <= 0) {
            throw new IllegalArgumentException("A window cannot fire after every " + count + " elements.");
        }
        this.count = count;
    }

    public static <W extends Window> CountTrigger<W> of(long count) {
        return new CountTrigger<>(count);
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context) {
        long seen = context.getCounter() + 1;
        context.setCounter(seen < count ? seen : 0);
        return seen < count ? TriggerResult.CONTINUE : TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(W window, OnMergeContext context) {}

    @Override
    public void clear(W window, TriggerContext context) {
        context.setCounter(0);
    }
}
