package dev.mullion.stream.window;

import java.io.Serializable;

/** Says for how many milliseconds an element keeps its session open. */
@FunctionalInterface
public interface SessionWindowTimeGapExtractor<T> extends Serializable {
    long extract(T element);
}
