package dev.mullion.stream.state;

import java.util.List;

/** A list for each key, or for one instance of an operator. */
public interface ListState<T> extends State {
    /** The values in the order they were added; empty if there are none. */
    Iterable<T> get() throws Exception;

    void add(T value) throws Exception;

    void addAll(List<T> values) throws Exception;

    /** Replaces all the values. */
    void update(List<T> values) throws Exception;
}
