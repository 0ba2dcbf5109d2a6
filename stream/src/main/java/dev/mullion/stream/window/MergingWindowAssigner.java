package dev.mullion.stream.window;

import java.util.Collection;

/** An assigner whose windows can grow together, as sessions do. */
public abstract class MergingWindowAssigner<T, W extends Window> extends WindowAssigner<T, W> {
    private static final long serialVersionUID = 1;

    /** Is given one key's windows, among them the newly assigned one, and reports those that become one. */
    public abstract void mergeWindows(Collection<W> windows, MergeCallback<W> callback);

    /** Takes the decisions of {@link #mergeWindows}. */
    public interface MergeCallback<W> {
        void merge(Collection<W> toBeMerged, W mergeResult);
    }
}
