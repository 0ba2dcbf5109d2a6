package dev.mullion.stream.state;

import org.jspecify.annotations.Nullable;

/** An accumulator for each key. */
public interface AggregatingState<IN, OUT> extends State {
    /** The result, or null if nothing was added. */
    @Nullable
    OUT get() throws Exception;

    void add(IN value) throws Exception;
}
